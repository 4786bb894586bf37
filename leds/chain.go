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
	reach   int // one past the last LED that has changed
	image   *image.NRGBA

	load  int // of what it shows, or may
	sent  time.Duration
	whole time.Duration // when it was last sent to its end
	err   error
}

// changeAll has the whole chain sent again.
func (c *chain) changeAll() { c.change, c.reach = max(c.change, otherChange), len(c.LEDs) }

// take copies the chain's colours from the frame.
func (c *chain) take(duty *[256]uint8) {
	load := func(c Colour) int { return int(duty[c.R]) + int(duty[c.G]) + int(duty[c.B]) }
	for i, source := range c.sources {
		if *source == c.colours[i] {
			continue
		}
		c.wanted += load(*source) - load(c.colours[i])
		c.colours[i], c.change, c.reach = *source, max(c.change, otherChange), max(c.reach, i+1)
		if !c.LEDs[i].ring {
			c.change = cellChange
		}
	}
}

func (c *chain) due(now time.Duration) bool {
	if c.err != nil {
		return now-c.sent >= retryEvery
	}
	return c.change != noChange || now-c.whole >= refreshEvery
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
	if c.err != nil || c.reach == len(c.LEDs) || now-c.whole >= refreshEvery {
		c.reach, c.whole = len(c.LEDs), now
	}
	c.sent, c.err = now, c.Drawer.Draw(image.Rect(0, 0, c.reach, 1), c.image, image.Point{})
	if c.err == nil {
		c.load, c.change, c.reach = load, noChange, 0
	} else {
		c.load = max(c.load, load) // the frame may have arrived all the same
	}
}
