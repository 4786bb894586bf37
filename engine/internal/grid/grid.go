// Package grid numbers the cells of a board on which every spot is one cell.
package grid

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"parlour/engine"
)

// Grid lists a board's cells by spot.
type Grid []engine.Cell

// New numbers the cells for which on is true by file and then rank, which is the
// order of a list in a position's notation.
func New(files, ranks int, on func(engine.Cell) bool) Grid {
	var g Grid
	for file := range files {
		for rank := range ranks {
			if c := (engine.Cell{File: file, Rank: rank}); on(c) {
				g = append(g, c)
			}
		}
	}
	return g
}

// Spots lists the cells in the form of engine.Board.Spots.
func (g Grid) Spots() [][]engine.Cell { return slices.Collect(slices.Chunk([]engine.Cell(g), 1)) }

// At is the spot of a cell, or Off.
func (g Grid) At(c engine.Cell) engine.Spot {
	if i := slices.Index(g, c); i >= 0 {
		return engine.Spot(i)
	}
	return engine.Off
}

// Name is the name of a spot's cell.
func (g Grid) Name(s engine.Spot) string { return g[s].String() }

// Find is the spot of the cell with a name such as "c3".
func (g Grid) Find(name string) (engine.Spot, error) {
	i := slices.IndexFunc(g, func(c engine.Cell) bool { return c.String() == name })
	if i < 0 {
		return engine.Off, fmt.Errorf("%.20q is not on this game's board: name one of its cells, such as %v", name, g[len(g)/2])
	}
	return engine.Spot(i), nil
}

// Direction is a step to one of a cell's eight neighbours.
type Direction struct{ East, North int }

// Compass lists the directions anticlockwise from east. The odd ones are
// diagonal, and opposite ones are four apart.
var Compass = [8]Direction{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// Neighbours gives each spot's neighbours by Compass, with Off where there is none.
func (g Grid) Neighbours() [][8]engine.Spot {
	table := make([][8]engine.Spot, len(g))
	for s, c := range g {
		for i, d := range Compass {
			table[s][i] = g.At(engine.Cell{File: c.File + d.East, Rank: c.Rank + d.North})
		}
	}
	return table
}

// Adjacent turns a table of neighbours into a set for each spot.
func Adjacent(neighbours [][8]engine.Spot) []Set {
	sets := make([]Set, len(neighbours))
	for s := range sets {
		for _, n := range neighbours[s] {
			sets[s] |= Only(n)
		}
	}
	return sets
}

// Where is the set of the cells for which in is true.
func (g Grid) Where(in func(engine.Cell) bool) Set {
	var set Set
	for s, c := range g {
		if in(c) {
			set |= Only(engine.Spot(s))
		}
	}
	return set
}

// Set is a set of spots on a board that has at most 64. Off is in no set.
type Set uint64

// Only is the set of one spot. For Off the shift overflows, and the set is empty.
func Only(s engine.Spot) Set { return 1 << s }

// Has reports whether a spot is in the set.
func (s Set) Has(spot engine.Spot) bool { return s&Only(spot) != 0 }

// Len counts the spots.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// First is the lowest spot of a set that is not empty.
func (s Set) First() engine.Spot { return engine.Spot(bits.TrailingZeros64(uint64(s))) }

// All yields the spots in ascending order.
func (s Set) All() iter.Seq[engine.Spot] {
	return func(yield func(engine.Spot) bool) {
		for rest := s; rest != 0 && yield(rest.First()); rest &= rest - 1 {
			// Each pass yields the lowest bit, and then clears it.
		}
	}
}
