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

// size is the board's size as the players see it, after any rotation.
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
		file, rank := n%b.Files, n/b.Files
		files, ranks := b.Files, b.Ranks
		if b.Mirror {
			file = files - 1 - file
		}
		for range b.Rotate / 90 {
			// Rotate a quarter of a circle clockwise.
			file, rank = rank, files-1-file
			files, ranks = ranks, files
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
		// Place the LED as if the chain ran along the ranks from the south-west, and then reflect it.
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
	Ring        int     // the index in leds.Frame.Ring that it shows, or -1 if it is not in the ring
	Step        int     // in the ring, how many LEDs clockwise from north
	ColourOrder string
}

// fittedStrip is a strip with its section of the file and its LEDs.
type fittedStrip struct {
	Strip
	section string
	leds    []LED
}

// fittedStrips returns the strips that are fitted, nearest the Pi first.
func (c Config) fittedStrips() (runs []fittedStrip) {
	if c.Ring.Fitted {
		r := fittedStrip{Strip: c.Ring.Strip, section: "ring"}
		for n := range c.Ring.Count {
			if !c.Ring.Clockwise {
				n = c.Ring.Count - n
			}
			step := (c.Ring.First + n) % c.Ring.Count
			place := step * leds.RingSize / c.Ring.Count
			r.leds = append(r.leds, LED{Cell: Unused, Ring: place, Step: step, ColourOrder: r.ColourOrder})
		}
		runs = append(runs, r)
	}
	for _, board := range []hw.Board{hw.Hall, hw.Reed} {
		r := fittedStrip{Strip: c.Board(board).LEDs.Strip, section: board.String() + ".leds"}
		for _, cell := range c.Lights(board) {
			r.leds = append(r.leds, LED{Cell: cell, Ring: -1, Step: -1, ColourOrder: r.ColourOrder})
		}
		if r.leds != nil {
			runs = append(runs, r)
		}
	}
	slices.SortStableFunc(runs, func(a, b fittedStrip) int { return cmp.Compare(a.Position, b.Position) })
	return runs
}

// Chains returns every LED of the table, port by port.
func (c Config) Chains() (chains []Chain) {
	for _, r := range c.fittedStrips() {
		if i := slices.IndexFunc(chains, func(c Chain) bool { return c.SPI == r.SPI }); i >= 0 {
			chains[i].LEDs = append(chains[i].LEDs, r.leds...)
			chains[i].Clock = min(chains[i].Clock, r.Clock)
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
