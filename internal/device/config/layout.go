package config

import (
	"cmp"
	"slices"
	"strings"

	"periph.io/x/conn/v3/physic"

	"parlour/hw"
	"parlour/leds"
)

// corners run clockwise.
var corners = []string{"south-west", "north-west", "north-east", "south-east"}

func (b *Board) size() hw.Size {
	if b.Rotate%180 != 0 {
		return hw.Size{Files: b.Ranks, Ranks: b.Files}
	}
	return hw.Size{Files: b.Files, Ranks: b.Ranks}
}

// Sensors says where each of a board's sensors lies, rank by rank as wired.
func (c Config) Sensors(board hw.Board) []hw.Cell {
	b := c.Board(board)
	if !b.Fitted {
		return nil
	}
	cells := make([]hw.Cell, b.Files*b.Ranks)
	for n := range cells {
		file, rank, files, ranks := n%b.Files, n/b.Files, b.Files, b.Ranks
		if b.Mirror {
			file = files - 1 - file
		}
		for range b.Rotate / 90 {
			file, rank, files, ranks = rank, files-1-file, ranks, files
		}
		cells[n] = hw.Cell{Board: board, File: file, Rank: rank}
		if moved, ok := b.Map[cells[n]]; ok {
			cells[n] = moved
		}
	}
	return cells
}

// Lights says where each of a board's LEDs lies, in the order of the chain. It
// may hold Unused.
func (c Config) Lights(board hw.Board) []hw.Cell {
	b := c.Board(board)
	if !b.Fitted || !b.LEDs.Fitted {
		return nil
	}
	if len(b.LEDs.Order) > 0 {
		return slices.Clone(b.LEDs.Order)
	}
	size := b.size()
	length := size.Files
	if b.LEDs.Along == "files" {
		length = size.Ranks
	}
	cells := make([]hw.Cell, size.Files*size.Ranks)
	for n := range cells {
		file, rank := n%length, n/length
		if b.LEDs.Serpentine && rank%2 == 1 {
			file = length - 1 - file
		}
		if b.LEDs.Along == "files" {
			file, rank = rank, file
		}
		if strings.HasSuffix(b.LEDs.Corner, "east") {
			file = size.Files - 1 - file
		}
		if strings.HasPrefix(b.LEDs.Corner, "north") {
			rank = size.Ranks - 1 - rank
		}
		cells[n] = hw.Cell{Board: board, File: file, Rank: rank}
	}
	return cells
}

// Chain is the LEDs on one port.
type Chain struct {
	SPI   string
	Chip  string
	Clock physic.Frequency // the slowest that its strips ask for
	LEDs  []LED
}

// LED is one LED of a chain.
type LED struct {
	Cell        hw.Cell // Unused if it is under no cell
	Ring        int     // which of the frame's places it shows, or -1
	Step        int     // in the ring, how many LEDs clockwise from north
	ColourOrder string
}

// run is a strip with its LEDs.
type run struct {
	Strip
	section string
	leds    []LED
}

// runs returns the strips that are fitted, nearest the Pi first.
func (c Config) runs() (runs []run) {
	if c.Ring.Fitted {
		r := run{Strip: c.Ring.Strip, section: "ring"}
		for n := range c.Ring.Count {
			if !c.Ring.Clockwise {
				n = c.Ring.Count - n
			}
			step := (c.Ring.First + n) % c.Ring.Count
			r.leds = append(r.leds, LED{Unused, step * leds.RingSize / c.Ring.Count, step, r.ColourOrder})
		}
		runs = append(runs, r)
	}
	for _, board := range []hw.Board{hw.Hall, hw.Reed} {
		r := run{Strip: c.Board(board).LEDs.Strip, section: board.String() + ".leds"}
		for _, cell := range c.Lights(board) {
			r.leds = append(r.leds, LED{cell, -1, -1, r.ColourOrder})
		}
		if r.leds != nil {
			runs = append(runs, r)
		}
	}
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(a.Position, b.Position) })
	return runs
}

// Chains returns every LED of the table, port by port.
func (c Config) Chains() (chains []Chain) {
	for _, r := range c.runs() {
		if i := slices.IndexFunc(chains, func(c Chain) bool { return c.SPI == r.SPI }); i >= 0 {
			chains[i].LEDs, chains[i].Clock = append(chains[i].LEDs, r.leds...), min(chains[i].Clock, r.Clock)
		} else {
			chains = append(chains, Chain{r.SPI, r.Chip, r.Clock, r.leds})
		}
	}
	return chains
}

// UsualOrder is the colour order in the datasheet of a kind of LED.
func UsualOrder(chip string) string {
	if OneWire(chip) {
		return "grb"
	}
	return "bgr"
}
