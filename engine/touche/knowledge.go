package touche

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/search"
)

// knowledge is what follows about the hidden field from the colours that have been seen.
type knowledge struct {
	known  grid.Set           // the cells that have been seen or deduced
	field  grid.Set           // those of them that are in the field
	chance [size * size]int32 // for each other cell, that it is in the field, out of search.Certain
}

// deduce works out each cell's chance by counting the arrangements that fit the sightings. A cell on which they all
// agree counts as known. If none fits, as when the set has other strips than we were told, every unseen cell has an
// even chance.
func (strips Strips) deduce(sightings []engine.Piece) *knowledge {
	k := new(knowledge)
	for _, piece := range sightings {
		k.known |= grid.Only(piece.Spot)
		if showsOwnersColour := piece.Side == engine.Side(piece.Shape); showsOwnersColour {
			k.field |= grid.Only(piece.Spot)
		}
	}
	var c arrangementCount
	for _, asFiles := range []bool{false, true} {
		c.add(strips, k, asFiles)
	}
	for s := range (board &^ k.known).All() {
		switch count := c.counts[s]; {
		case c.total == 0:
			k.chance[s] = search.Certain / 2
		case count == c.total:
			k.field |= grid.Only(s)
			k.known |= grid.Only(s)
		case count == 0:
			k.known |= grid.Only(s)
		default:
			k.chance[s] = min(max(count*search.Certain/c.total, 1), search.Certain-1)
		}
	}
	return k
}

// arrangementCount counts arrangements: in total, and for each cell those whose field includes it.
type arrangementCount struct {
	total  int32
	counts [size * size]int32
}

// add counts the arrangements that fit what is known, with the strips all laid as files or all as ranks.
func (c *arrangementCount) add(strips Strips, k *knowledge, asFiles bool) {
	// By row and strip, the fields of the orientations that agree with what is known of that row.
	var fits [size][size][]grid.Set
	for row := range size {
		seen := k.known & lay(0b11111, 0, row, asFiles)
		for i, strip := range strips.magnets() {
			for orientation := range orientations {
				if set := lay(strip, orientation, row, asFiles); (set^k.field)&seen == 0 {
					fits[row][i] = append(fits[row][i], set)
				}
			}
		}
	}
	// fill returns the number of ways to lay the strips that are not in the set used, from a row on. There are before
	// ways to have laid the earlier rows, so each choice here is part of before*after arrangements.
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
