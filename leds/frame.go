package leds

import "parlour/hw"

// RingSize is the number of LEDs in the ring. They run clockwise from north.
const RingSize = 24

// Colour is a light as it should look, in sRGB. The zero Colour is dark.
type Colour struct{ R, G, B uint8 }

// Frame is a colour for every LED at one moment.
type Frame struct {
	Ring  [RingSize]Colour
	cells [2][hw.MaxSide][hw.MaxSide]Colour
}

// At is the colour under a cell.
func (f *Frame) At(c hw.Cell) Colour { return f.cells[c.Board][c.Rank][c.File] }

// Set colours a cell.
func (f *Frame) Set(c hw.Cell, colour Colour) { f.cells[c.Board][c.Rank][c.File] = colour }
