package touche

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"parlour/engine"
	"parlour/engine/internal/grid"
)

// arrangements counts the ways to lay the strips: in any order, each either way
// round and either side up, and all as ranks or as files.
const arrangements = 120 * 32 * 32 * 2

// unshuffled is the field of a position that names none.
var unshuffled = Strips{}.arrangement(0)

// arrangement is the field of the nth arrangement. The first is the strips as listed.
func (s Strips) arrangement(n int) (field grid.Set) {
	digit := func(base int) int {
		d := n % base
		n /= base
		return d
	}
	asFiles := digit(2) == 1
	rest := s.magnets()
	for row := range size {
		i := digit(len(rest))
		field |= lay(rest[i], digit(4), row, asFiles)
		rest = slices.Delete(rest, i, i+1)
	}
	return field
}

// lay is the cells that a strip sets in one row. Bit 0 of way turns it end for
// end, and bit 1 turns it over.
func lay(strip uint8, way, row int, asFile bool) (set grid.Set) {
	if way&1 != 0 {
		strip = bits.Reverse8(strip) >> (8 - size)
	}
	if way&2 != 0 {
		strip = ^strip
	}
	for i := range size {
		if strip>>(size-1-i)&1 == 0 {
			continue
		}
		if asFile {
			set |= grid.Only(spotAt(row, i))
		} else {
			set |= grid.Only(spotAt(i, row))
		}
	}
	return set
}

func spotAt(file, rank int) engine.Spot { return engine.Spot(file*size + rank) }

func (p position) Shuffle(r *rand.Rand) engine.Position { return Strips{}.Shuffle(p, r) }

func (p position) Public() engine.Position {
	p.field &= p.occupied()
	p.public = true
	return p
}

func (p position) Landings(m engine.Move) []engine.Piece {
	pieces := make([]engine.Piece, len(m.Steps))
	for i, step := range m.Steps {
		pieces[i] = p.shown(p.owner(m.Steps[0].From), step.To)
	}
	return pieces
}

func (p position) Reveal() (string, []engine.Piece) {
	var pieces []engine.Piece
	for s := range board.All() {
		pieces = append(pieces, p.shown(white, s))
	}
	return writeField(p.field), pieces
}
