package leds

import (
	"image"
	"time"

	"periph.io/x/conn/v3/display"
)

// Chain is a display one pixel high, and what each of its LEDs shows.
type Chain struct {
	Drawer display.Drawer
	LEDs   []LED
}

// change is what has happened to a chain since it was sent, by urgency.
type change uint8

const (
	noChange change = iota
	otherChange
	cellChange
)

// chain is a Chain at work.
type chain struct {
	Chain
	sources []*Colour // in the output's frame
	colours []Colour
	wanted  int // the load of colours, undimmed
	change  change
	image   *image.NRGBA

	load int // of what it shows, or may
	sent time.Duration
	err  error
}

// take copies the chain's colours from the frame.
func (c *chain) take(duty *[256]uint8) {
	load := func(c Colour) int { return int(duty[c.R]) + int(duty[c.G]) + int(duty[c.B]) }
	for i, source := range c.sources {
		if *source == c.colours[i] {
			continue
		}
		c.wanted += load(*source) - load(c.colours[i])
		c.colours[i], c.change = *source, max(c.change, otherChange)
		if !c.LEDs[i].ring {
			c.change = cellChange
		}
	}
}

func (c *chain) due(now time.Duration) bool {
	if c.err != nil {
		return now-c.sent >= retryEvery
	}
	return c.change != noChange || now-c.sent >= refreshEvery
}

// render fills the image, and returns its load.
func (c *chain) render(duty *[256]uint8, scale int) (load int) {
	for i, colour := range c.colours {
		pixel := [4]uint8{3: 0xff}
		if colour != (Colour{}) {
			levels := dimmed(colour, duty, scale)
			for j, channel := range c.LEDs[i].channels {
				pixel[j] = levels[channel]
				load += int(pixel[j])
			}
		}
		*(*[4]uint8)(c.image.Pix[4*i:]) = pixel
	}
	return load
}

// dimmed returns the duty cycles of a colour that is not dark. If they would all
// be nothing, its strongest channels are left a glimmer.
func dimmed(c Colour, duty *[256]uint8, scale int) (levels [3]uint8) {
	channels := [3]uint8{c.R, c.G, c.B}
	for i, level := range channels {
		levels[i] = uint8(int(duty[level]) * scale / whole)
	}
	if levels == [3]uint8{} {
		for i, level := range channels {
			if 4*int(level) >= 3*int(max(c.R, c.G, c.B)) {
				levels[i] = 1
			}
		}
	}
	return levels
}

func (c *chain) send(now time.Duration, load int) {
	c.sent, c.err = now, c.Drawer.Draw(c.image.Rect, c.image, image.Point{})
	if c.err == nil {
		c.load, c.change = load, noChange
	} else {
		c.load = max(c.load, load) // the frame may have arrived all the same
	}
}
