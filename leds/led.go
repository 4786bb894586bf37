package leds

import "parlour/hw"

// LED says what one LED of a chain shows. The zero LED stays dark.
type LED struct {
	ring     bool
	cell     hw.Cell // for the ring, File is the place in it
	used     bool
	channels [3]uint8 // which of red, green and blue to send in the place of each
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

// colourIn points to the LED's colour in a frame. An unused LED gets a dark colour of its own.
func (l *LED) colourIn(f *Frame) *Colour {
	switch {
	case !l.used:
		return new(Colour)
	case l.ring:
		return &f.Ring[l.cell.File]
	}
	return &f.cells[l.cell.Board][l.cell.Rank][l.cell.File]
}
