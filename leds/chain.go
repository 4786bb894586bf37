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

// change is what has happened to a chain since it was sent. A higher value is more urgent.
type change uint8

const (
	noChange change = iota
	otherChange
	cellChange
)

// chain is a Chain with the state of its sending.
type chain struct {
	Chain
	sources    []*Colour // where each LED's colour is in the output's frame
	colours    []Colour  // as last copied from there
	wantedLoad int       // the load of colours, undimmed
	change     change
	changedEnd int // one past the last LED that has changed
	image      *image.NRGBA

	load      int           // of what it shows or, after an error, the most that it may show
	sent      time.Duration // when it was last sent
	sentWhole time.Duration // when it was last sent to its end
	err       error
}

// changeAll has the whole chain sent again.
func (c *chain) changeAll() {
	c.change = max(c.change, otherChange)
	c.changedEnd = len(c.LEDs)
}

// copyFrame copies the chain's colours from the frame.
func (c *chain) copyFrame(duty *[256]uint8) {
	load := func(c Colour) int { return int(duty[c.R]) + int(duty[c.G]) + int(duty[c.B]) }
	for i, source := range c.sources {
		if *source == c.colours[i] {
			continue
		}
		c.wantedLoad += load(*source) - load(c.colours[i])
		c.colours[i] = *source
		c.change = max(c.change, otherChange)
		c.changedEnd = max(c.changedEnd, i+1)
		if !c.LEDs[i].ring {
			c.change = cellChange
		}
	}
}

// due reports whether the chain should be sent: to show a change, as a refresh, or to try again after an error.
func (c *chain) due(now time.Duration) bool {
	if c.err != nil {
		return now-c.sent >= retryEvery
	}
	return c.change != noChange || now-c.sentWhole >= refreshEvery
}

// render fills the image, and returns its load.
func (c *chain) render(duty *[256]uint8, scale int) (load int) {
	for i, colour := range c.colours {
		pixel := [4]uint8{3: 0xff} // opaque black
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

// dimmed returns the duty cycles of a colour that is not dark. If they would all round to 0, it gives the strongest
// channels a duty of 1, so that the light still shows.
func dimmed(c Colour, duty *[256]uint8, scale int) (levels [3]uint8) {
	channels := [3]uint8{c.R, c.G, c.B}
	for i, level := range channels {
		levels[i] = uint8(int(duty[level]) * scale / fullScale)
	}
	if levels == [3]uint8{} {
		for i, level := range channels {
			if 4*int(level) >= 3*int(max(c.R, c.G, c.B)) { // at least three quarters of the strongest
				levels[i] = 1
			}
		}
	}
	return levels
}

// send draws the image, which has the given load, up to the last LED that has changed. After an error, and for a
// refresh, it draws all of it.
func (c *chain) send(now time.Duration, load int) {
	refreshDue := now-c.sentWhole >= refreshEvery
	if c.err != nil || refreshDue {
		c.changedEnd = len(c.LEDs)
	}
	if c.changedEnd == len(c.LEDs) {
		c.sentWhole = now
	}
	c.sent = now
	c.err = c.Drawer.Draw(image.Rect(0, 0, c.changedEnd, 1), c.image, image.Point{})
	if c.err != nil {
		c.load = max(c.load, load) // the frame may have arrived all the same
		return
	}
	c.load = load
	c.change = noChange
	c.changedEnd = 0
}
