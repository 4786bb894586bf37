package leds

import (
	"image"
	"math"
	"slices"
	"time"

	"periph.io/x/conn/v3/display"

	"parlour/hw"
)

const (
	refreshEvery = 2 * time.Second // heals a frame that was garbled on the wire
	retryEvery   = 100 * time.Millisecond

	gamma = 2.2
	whole = 1 << 10 // the scale that dims nothing
)

// LED says what one LED of a chain shows. The zero LED stays dark.
type LED struct {
	ring     bool
	cell     hw.Cell // for the ring, File is the place in it
	used     bool
	channels [3]uint8
}

// CellLED is the LED under a cell.
func CellLED(c hw.Cell) LED { return LED{cell: c, used: true, channels: [3]uint8{0, 1, 2}} }

// RingLED is the LED at a place in the ring.
func RingLED(place int) LED {
	l := CellLED(hw.Cell{File: place})
	l.ring = true
	return l
}

// Reordered returns l for an LED whose colours come in another order than its
// driver believes. Both orders are the letters r, g and b, as in "grb".
func (l LED) Reordered(believed, actual string) LED {
	channel := map[byte]uint8{'r': 0, 'g': 1, 'b': 2}
	for i := range l.channels {
		l.channels[channel[believed[i]]] = channel[actual[i]]
	}
	return l
}

func (l *LED) in(f *Frame) *Colour {
	switch {
	case !l.used:
		return new(Colour)
	case l.ring:
		return &f.Ring[l.cell.File]
	}
	return &f.cells[l.cell.Board][l.cell.Rank][l.cell.File]
}

// Chain is a display one pixel high, and what each of its LEDs shows.
type Chain struct {
	Drawer display.Drawer
	LEDs   []LED
}

// Output sends frames to chains, with gamma, brightness and one current limit.
//
// An LED draws 1 mA dark, and 20 mA more for each colour at full. A load is a
// sum of duty cycles, in which 255 is those 20 mA.
type Output struct {
	chains []*chain
	order  []*chain // in which to send
	frame  Frame
	duty   [256]uint8 // of each sRGB level
	budget int        // the load that the limit allows
	scale  int        // by which the limit dims the frame
}

// NewOutput darkens the chains, and returns their output. Brightness is in per
// cent, and the limit in milliamps must leave each LED 2 or more.
func NewOutput(chains []Chain, brightness, milliamps int) *Output {
	o := &Output{scale: whole}
	for level := range o.duty {
		o.duty[level] = uint8(math.Round(math.Pow(float64(level)/255, gamma) * 255 * float64(brightness) / 100))
	}
	for _, each := range chains {
		c := &chain{Chain: each, colours: make([]Colour, len(each.LEDs)), image: image.NewNRGBA(image.Rect(0, 0, len(each.LEDs), 1))}
		for i := range c.LEDs {
			c.sources = append(c.sources, c.LEDs[i].in(&o.frame))
		}
		c.err = c.Drawer.Halt()
		o.chains = append(o.chains, c)
		milliamps -= len(c.LEDs)
	}
	o.order, o.budget = slices.Clone(o.chains), milliamps*255/20
	return o
}

// Show sends the chains that a frame changes, and does the work of Refresh.
func (o *Output) Show(now time.Duration, f *Frame) {
	if *f != o.frame {
		o.frame = *f
		for _, c := range o.chains {
			c.take(&o.duty)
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
	o.fit()
	// The cells answer a hand, so they go first. A chain that would break the
	// limit waits for the second round, when the others have dimmed.
	slices.SortStableFunc(o.order, func(a, b *chain) int { return int(b.change) - int(a.change) })
	for range 2 {
		for _, c := range o.order {
			if !c.due(now) {
				continue
			}
			if load := c.render(&o.duty, o.scale); o.load()-c.load+load <= o.budget || load <= c.load {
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

// fit dims all chains alike until they are within the limit. It goes in steps,
// so that a breathing ring does not make the whole table breathe.
func (o *Output) fit() {
	room, wanted := o.budget, 0
	for _, c := range o.chains {
		wanted += c.wanted
		room -= 3 * len(c.LEDs) // for the glimmers of dimmed
		if c.err != nil {
			room -= c.load // it goes on showing what it has
		}
	}
	scale := whole
	for scale > 0 && wanted*scale/whole > room {
		scale = scale * 7 / 8
	}
	if scale != o.scale {
		o.scale = scale
		for _, c := range o.chains {
			c.change = max(c.change, otherChange)
		}
	}
}

// Err returns the error of the last sending to a chain.
func (o *Output) Err(chain int) error { return o.chains[chain].err }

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

	load int // of what it shows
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
	}
}
