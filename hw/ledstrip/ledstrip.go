// Package ledstrip drives chains of SK9822, APA102, WS2812B or SK6812 LEDs over SPI.
//
// A chain is a display one pixel high. Colours go out as they are given: gamma
// and the current limit are the caller's.
package ledstrip

import (
	"image"
	"image/color"

	"periph.io/x/conn/v3"
	"periph.io/x/conn/v3/display"
	"periph.io/x/conn/v3/physic"
)

// The SPI clocks, all in mode 0.
const (
	APA102Clock  = 4 * physic.MegaHertz
	WS2812BClock = 2400 * physic.KiloHertz
	OneWireClock = 3 * physic.MegaHertz
)

// Strip is one chain.
type Strip struct {
	conn   conn.Conn
	length int
	frame  []byte
	set    func(led int, r, g, b byte) // writes into frame

	stride  int    // the bytes of frame for each LED
	tail    int    // the bytes of frame after the last LED
	dirty   int    // how many LEDs, from the first, may not show what frame holds
	message []byte // a buffer for frame without the LEDs that need not be sent
}

var _ display.Drawer = (*Strip)(nil)

// NewAPA102 returns a chain of SK9822 or APA102. Its frame suits both: four zero
// bytes; FF, blue, green and red for each LED; four zero bytes, on which an
// SK9822 latches; and one more for every 16 LEDs, as each delays the data by
// half a clock.
func NewAPA102(c conn.Conn, length int) *Strip {
	frame := make([]byte, 4+4*length+4+(length+15)/16)
	return newStrip(c, length, frame, 4, 4, func(led int, r, g, b byte) {
		*(*[4]byte)(frame[4+4*led:]) = [4]byte{0xff, b, g, r}
	})
}

// NewWS2812B returns a chain of WS2812B. Each takes green, red and blue, a bit
// being 100 or 110 on the wire, and 280 µs of zeros end the frame.
func NewWS2812B(c conn.Conn, length int) *Strip {
	const lead, rest = 1, 90 // a zero byte first, in case the line idled high; then 300 µs
	frame := make([]byte, lead+9*length+rest)
	return newStrip(c, length, frame, lead, 9, func(led int, r, g, b byte) {
		for i, level := range [3]byte{g, r, b} {
			pulses := uint32(0o44444444) // eight times 100; each bit of the level sets a middle digit
			for bit := range 8 {
				pulses |= uint32(level>>bit&1) << (3*bit + 1)
			}
			*(*[3]byte)(frame[lead+9*led+3*i:]) = [3]byte{byte(pulses >> 16), byte(pulses >> 8), byte(pulses)}
		}
	})
}

// NewOneWire returns a chain of WS2812B or, with white, of SK6812 RGBW, whose white it leaves dark. A bit is 1000 or
// 1100 on the wire. Every byte therefore ends low, so a gap between bytes does no harm. Such a gap would garble
// NewWS2812B's shorter frame.
func NewOneWire(c conn.Conn, length int, white bool) *Strip {
	const lead, rest = 1, 113 // a zero byte first, in case the line idled high; then 300 µs
	channels := 3
	if white {
		channels = 4
	}
	frame := make([]byte, lead+4*channels*length+rest)
	return newStrip(c, length, frame, lead, 4*channels, func(led int, r, g, b byte) {
		levels := [4]byte{g, r, b}
		for i := range 4 * channels {
			// A byte on the wire carries two bits of a level, a and b, as 1a001b00.
			bits := levels[i/4] >> (6 - 2*(i%4))
			frame[lead+4*channels*led+i] = 0x88 | bits&2<<5 | bits&1<<2
		}
	})
}

// newStrip returns a dark strip whose frame has lead bytes before the first LED, and stride bytes for each.
func newStrip(c conn.Conn, length int, frame []byte, lead, stride int, set func(led int, r, g, b byte)) *Strip {
	s := &Strip{
		conn:    c,
		length:  length,
		frame:   frame,
		set:     set,
		stride:  stride,
		tail:    len(frame) - lead - stride*length,
		message: make([]byte, 0, len(frame)),
	}
	s.clear()
	return s
}

func (s *Strip) clear() {
	for led := range s.length {
		s.set(led, 0, 0, 0)
	}
	s.dirty = s.length
}

// FrameSize is the most bytes that Draw sends, in one message.
func (s *Strip) FrameSize() int { return len(s.frame) }

func (s *Strip) String() string { return "LEDs on " + s.conn.String() }

// Halt darkens the chain.
func (s *Strip) Halt() error {
	s.clear()
	return s.send()
}

// send sends the frame up to the last dirty LED, and then its tail. The LEDs beyond keep their colours.
func (s *Strip) send() error {
	tailStart := len(s.frame) - s.tail
	dirtyEnd := tailStart - s.stride*(s.length-s.dirty)
	s.message = append(s.message[:0], s.frame[:dirtyEnd]...)
	s.message = append(s.message, s.frame[tailStart:]...)
	if err := s.conn.Tx(s.message, nil); err != nil {
		s.dirty = s.length // any of them may have been garbled
		return err
	}
	s.dirty = 0
	return nil
}

// ColorModel implements display.Drawer. Alpha is ignored.
func (s *Strip) ColorModel() color.Model { return color.NRGBAModel }

// Bounds implements display.Drawer.
func (s *Strip) Bounds() image.Rectangle { return image.Rect(0, 0, s.length, 1) }

// Draw implements display.Drawer. It sends the chain only up to the end of r, so a change near the first LED is quick.
// From an *image.NRGBA it does not allocate.
func (s *Strip) Draw(r image.Rectangle, src image.Image, from image.Point) error {
	shift := from.Sub(r.Min)
	r = r.Intersect(s.Bounds()).Intersect(src.Bounds().Sub(shift))
	direct, _ := src.(*image.NRGBA)
	for led := r.Min.X; led < r.Max.X; led++ {
		if direct != nil {
			pixel := direct.Pix[direct.PixOffset(led+shift.X, shift.Y):]
			s.set(led, pixel[0], pixel[1], pixel[2])
		} else {
			c := color.NRGBAModel.Convert(src.At(led+shift.X, shift.Y)).(color.NRGBA)
			s.set(led, c.R, c.G, c.B)
		}
	}
	s.dirty = max(s.dirty, r.Max.X)
	return s.send()
}
