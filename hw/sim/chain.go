package sim

import (
	"bytes"
	"image/color"
	"strings"

	"periph.io/x/conn/v3/physic"
)

// chain is the LEDs on one port. Colours are kept in the order of the wire.
type chain struct {
	Chain
	table   *Table
	shown   [][3]byte
	pending [][3]byte // received and not yet latched
	load    int       // the sum of shown
}

func newChain(t *Table, w Chain) *chain {
	return &chain{Chain: w, table: t, shown: make([][3]byte, len(w.LEDs)), pending: make([][3]byte, 0, len(w.LEDs))}
}

func (l LED) colour(wire [3]byte) color.RGBA {
	level := func(letter byte) byte { return wire[strings.IndexByte(l.Order, letter)] }
	return color.RGBA{level('r'), level('g'), level('b'), 0xff}
}

func (c *chain) powerCut() {
	clear(c.shown)
	c.pending = c.pending[:0]
	c.load = 0
}

func (c *chain) limits() (string, physic.Frequency, physic.Frequency) {
	if c.WS2812B {
		return "WS2812B", 2200 * physic.KiloHertz, 3200 * physic.KiloHertz
	}
	return "SK9822", 0, 8 * physic.MegaHertz
}

func (c *chain) frame(out, _ []byte) {
	// WS2812B can be driven with three or four SPI bits for each bit of data. The first byte shows which.
	pulses := bytes.TrimLeft(out, "\x00")
	fourBitPulses := len(pulses) > 0 && isTwoPulses(pulses[0])
	switch {
	case !c.WS2812B:
		c.sk9822(out)
	case c.RGBW || fourBitPulses:
		c.oneWire(pulses)
	default:
		c.ws2812b(out)
	}
}

// isTwoPulses reports whether each half of a byte is 1000 or 1100.
func isTwoPulses(b byte) bool { return b&0xbb == 0x88 }

func beginsWithZeros(data []byte, n int) bool {
	return len(data)-len(bytes.TrimLeft(data, "\x00")) >= n
}

// sk9822 decodes a frame for SK9822, which show it only once 32 zero bits have followed it through the chain.
func (c *chain) sk9822(out []byte) {
	if !beginsWithZeros(out, 4) {
		c.table.complain("SK9822", "no start frame")
		return
	}
	c.latch() // the start frame shows whatever an earlier frame left waiting
	count := 0
	// Each LED takes four bytes: 111 and five bits of brightness, and then its three colours.
	for out = bytes.TrimLeft(out, "\x00"); len(out) >= 4 && out[0]&0xe0 == 0xe0; out = out[4:] {
		colour := [3]byte(out[1:])
		if brightness := int(out[0] & 31); brightness < 31 {
			for i, level := range colour {
				colour[i] = byte((int(level)*brightness + 30) / 31)
			}
		}
		c.receive(colour)
		count++
	}
	if !beginsWithZeros(out, 4+(count+15)/16) { // each LED delays the data by half a clock
		c.table.complain("SK9822", "too few zeros after the frame, so it shows late")
		return
	}
	c.latch()
}

// ws2812b takes 100 for a 0 and 110 for a 1, and shows them after 280 µs of zeros.
func (c *chain) ws2812b(out []byte) {
	for out = bytes.TrimLeft(out, "\x00"); len(out) >= 9 && out[0] != 0; out = out[9:] {
		var colour [3]byte
		for i := range colour {
			pulses := int(out[3*i])<<16 | int(out[3*i+1])<<8 | int(out[3*i+2])
			if pulses&0o55555555 != 0o44444444 { // each octal digit is one bit, and must be 1x0
				c.table.complain("WS2812B", "a bit is neither 100 nor 110")
			}
			for bit := range 8 {
				colour[i] |= byte(pulses>>(3*bit+1)&1) << bit
			}
		}
		c.receive(colour)
	}
	if !beginsWithZeros(out, 84) { // at 2.4 MHz
		c.table.complain("WS2812B", "less than 280 µs of zeros after the frame")
	}
	c.latch()
}

// oneWire takes 1000 for a 0 and 1100 for a 1, at 3 MHz. An SK6812's white is not shown.
func (c *chain) oneWire(out []byte) {
	size := 12 // bytes for each LED
	if c.RGBW {
		size = 16
	}
	for ; len(out) >= size && out[0] != 0; out = out[size:] {
		var levels [4]byte
		for i, pulses := range out[:size] {
			if !isTwoPulses(pulses) {
				c.table.complain("WS2812B", "a bit is neither 1000 nor 1100")
			}
			// A byte on the wire carries two bits of a level, a and b, as 1a001b00.
			levels[i/4] = levels[i/4]<<2 | pulses>>5&2 | pulses>>2&1
		}
		c.receive([3]byte(levels[:]))
	}
	if !beginsWithZeros(out, 105) { // at 3 MHz
		c.table.complain("WS2812B", "less than 280 µs of zeros after the frame")
	}
	c.latch()
}

// receive gives a colour to the next LED. Past the last it is lost.
func (c *chain) receive(colour [3]byte) {
	if len(c.pending) < len(c.shown) {
		c.pending = append(c.pending, colour)
	}
}

// latch shows what was received, and notes the peak current. An LED draws 1 mA when dark, and 20 mA more for each
// colour at full.
func (c *chain) latch() {
	if len(c.pending) == 0 {
		return
	}
	copy(c.shown, c.pending)
	c.pending = c.pending[:0]
	c.load = 0
	for i := range c.shown {
		colour := &c.shown[i]
		c.load += int(colour[0]) + int(colour[1]) + int(colour[2])
	}
	leds, load := 0, 0
	for _, each := range c.table.chains {
		leds += len(each.shown)
		load += each.load
	}
	c.table.peakMilliamps = max(c.table.peakMilliamps, leds+20*load/255)
}
