package leds

import (
	"image"
	"math"
	"slices"
	"time"
)

const (
	refreshEvery = 2 * time.Second // heals a frame that was garbled on the wire
	retryEvery   = 100 * time.Millisecond

	gamma     = 2.2
	fullScale = 1 << 10 // the scale that dims nothing
)

// Output sends frames to chains, with gamma, brightness and one current limit.
//
// An LED draws 1 mA dark, and 20 mA more for each colour at full. A load is a
// sum of duty cycles, in which 255 is those 20 mA.
type Output struct {
	chains []*chain
	order  []*chain // the same chains, the most urgent first
	frame  Frame
	duty   [256]uint8 // the duty cycle for each sRGB level, with gamma and brightness
	budget int        // the load that the limit allows
	scale  int        // out of fullScale, by which the limit dims the frame
}

// NewOutput darkens the chains, and returns their output. Brightness is in per
// cent, and the limit in milliamps must leave each LED 2 or more.
func NewOutput(chains []Chain, brightness, milliamps int) *Output {
	o := &Output{scale: fullScale}
	o.SetBrightness(brightness)
	for _, each := range chains {
		c := &chain{
			Chain:   each,
			colours: make([]Colour, len(each.LEDs)),
			image:   image.NewNRGBA(image.Rect(0, 0, len(each.LEDs), 1)),
		}
		for i := range c.LEDs {
			c.sources = append(c.sources, c.LEDs[i].colourIn(&o.frame))
		}
		c.err = c.Drawer.Halt()
		o.chains = append(o.chains, c)
		milliamps -= len(c.LEDs) // what they draw when dark
	}
	o.order = slices.Clone(o.chains)
	o.budget = milliamps * 255 / 20
	return o
}

// SetBrightness takes effect with the next Show.
func (o *Output) SetBrightness(percent int) {
	for level := range o.duty {
		o.duty[level] = uint8(math.Round(math.Pow(float64(level)/255, gamma) * 255 * float64(percent) / 100))
	}
	// The loads were summed with the old duty cycles, so start again from a dark frame.
	o.frame = Frame{}
	for _, c := range o.chains {
		clear(c.colours)
		c.wantedLoad = 0
		c.changeAll()
	}
}

// Show sends the chains that a frame changes, and does the work of Refresh.
func (o *Output) Show(now time.Duration, f *Frame) {
	if *f != o.frame {
		o.frame = *f
		for _, c := range o.chains {
			c.copyFrame(&o.duty)
		}
	}
	o.Refresh(now)
}

// Refresh sends the last frame again to chains that failed, or have had nothing
// for a while.
func (o *Output) Refresh(now time.Duration) {
	if !slices.ContainsFunc(o.chains, func(c *chain) bool { return c.due(now) }) {
		return
	}
	o.fitLimit()
	// Chains on which a cell has changed go first, because a player is waiting for that light. A chain that would break
	// the limit waits for the second round, when the others have dimmed.
	slices.SortStableFunc(o.order, func(a, b *chain) int { return int(b.change) - int(a.change) })
	for range 2 {
		for _, c := range o.order {
			if !c.due(now) {
				continue
			}
			load := c.render(&o.duty, o.scale)
			withinLimit := o.load()-c.load+load <= o.budget
			if withinLimit || load <= c.load {
				c.send(now, load)
			}
		}
	}
}

func (o *Output) load() (load int) {
	for _, c := range o.chains {
		load += c.load
	}
	return load
}

// fitLimit chooses the scale that dims all chains alike to within the limit. The scale falls in steps of an eighth, so
// that a breathing ring does not make the whole table breathe.
func (o *Output) fitLimit() {
	room, wanted := o.budget, 0
	for _, c := range o.chains {
		wanted += c.wantedLoad
		room -= 3 * len(c.LEDs) // dimmed may round each channel up to 1
		if c.err != nil {
			room -= c.load // it goes on showing what it has
		}
	}
	scale := fullScale
	for scale > 0 && wanted*scale/fullScale > room {
		scale = scale * 7 / 8
	}
	if scale != o.scale {
		o.scale = scale
		for _, c := range o.chains {
			c.changeAll()
		}
	}
}

// Err returns the error of the last sending to a chain.
func (o *Output) Err(chain int) error { return o.chains[chain].err }
