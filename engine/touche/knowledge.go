package touche

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/search"
)

// knowledge is what follows from the colours that have been seen.
type knowledge struct {
	known, field grid.Set
	chance       [size * size]int32 // that a cell which is not known is in the field
}

// deduce counts the arrangements that fit some sightings. A cell on which they all
// agree is as good as seen. If none fits, as with other strips, each cell is an even chance.
func (strips Strips) deduce(sightings []engine.Piece) *knowledge {
	k := new(knowledge)
	for _, piece := range sightings {
		k.known |= grid.Only(piece.Spot)
		if piece.Side == engine.Side(piece.Shape) {
			k.field |= grid.Only(piece.Spot)
		}
	}
	var c census
	for _, asFiles := range []bool{false, true} {
		c.add(strips, k, asFiles)
	}
	for s := range (board &^ k.known).All() {
		switch count := c.counts[s]; {
		case c.total == 0:
			k.chance[s] = search.Certain / 2
		case count == c.total:
			k.field |= grid.Only(s)
			fallthrough
		case count == 0:
			k.known |= grid.Only(s)
		default:
			k.chance[s] = min(max(count*search.Certain/c.total, 1), search.Certain-1)
		}
	}
	return k
}

// census counts arrangements, in all and by the cells that are in their fields.
type census struct {
	total  int32
	counts [size * size]int32
}

// add counts the arrangements of one direction that fit what is known.
func (c *census) add(strips Strips, k *knowledge, asFiles bool) {
	var fits [size][size][]grid.Set // by row and strip
	for row := range size {
		seen := k.known & lay(0b11111, 0, row, asFiles)
		for i, strip := range strips.magnets() {
			for way := range 4 {
				if set := lay(strip, way, row, asFiles); (set^k.field)&seen == 0 {
					fits[row][i] = append(fits[row][i], set)
				}
			}
		}
	}
	// fill returns the number of ways to lay the unused strips from a row on.
	var fill func(row int, used uint, before int32) int32
	fill = func(row int, used uint, before int32) (ways int32) {
		if row == size {
			return 1
		}
		for i, sets := range fits[row] {
			if used>>i&1 == 1 || len(sets) == 0 {
				continue
			}
			after := fill(row+1, used|1<<i, before*int32(len(sets)))
			for _, set := range sets {
				for s := range set.All() {
					c.counts[s] += before * after
				}
				ways += after
			}
		}
		return ways
	}
	c.total += fill(0, 0, 1)
}
