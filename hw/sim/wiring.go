package sim

import "parlour/hw"

// Wiring says how a table is really built. To model a miswired table, give the software a configuration that differs
// from it. Pins are GPIO numbers, and -1 is no pin.
type Wiring struct {
	Hall    *HallBoard // nil if left out
	Reed    *ReedBoard // nil if left out
	Chains  []Chain
	Buttons [3]int // by hw.Button
	Buzzer  int
}

// HallBoard is Hall sensors behind multiplexers and an MCP3008.
type HallBoard struct {
	SPI    string
	Select [4]int

	// Cells says where each sensor lies. Sensor n is input n mod 13 of the
	// multiplexer that feeds channel n div 13.
	Cells []hw.Cell

	Reversed []hw.Cell // sensors that lie face down

	Magnets *Magnets // nil for ideal sensors, which feel only Table.Place
}

// ReedBoard is a matrix of reeds, each with a diode.
type ReedBoard struct {
	// Bus is an SPI port with two MCP23S17, an I²C bus with two MCP23017, or
	// empty for a matrix straight on the header.
	Bus                      string
	RankAddress, FileAddress int
	Reset                    int

	RankPins, FilePins []int     // on the expanders, 0 to 15, or on the header
	Cells              []hw.Cell // where each reed lies, rank by rank as wired

	// At most one of these stands in for the expanders.
	HC165 *HC165
	HC595 *HC595

	Magnets *Magnets // nil for ideal sensors, which feel only Table.Place
}

// Chain is the LEDs on one SPI port.
type Chain struct {
	SPI     string
	WS2812B bool // else SK9822
	RGBW    bool // with WS2812B: they are SK6812, and take a fourth byte
	LEDs    []LED
}

// LED is one LED of a chain.
type LED struct {
	Name  string // such as "reed:c4" or "ring:3"; empty if it is hidden
	Order string // the colours that it takes its three bytes for, such as "bgr"
}
