package touche

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"parlour/engine"
	"parlour/engine/internal/grid"
)

// arrangements counts the ways to lay the five strips: in any of 120 orders, each either way round (2⁵) and either side
// up (2⁵), and all as ranks or all as files.
const arrangements = 120 * 32 * 32 * 2

// unshuffled is the field of a position that names none.
var unshuffled = Strips{}.arrangement(0)

// arrangement is the field of the nth arrangement. The first is the strips as listed.
func (s Strips) arrangement(n int) (field grid.Set) {
	// Each choice takes the next digit of n, in the base of its number of options.
	digit := func(base int) int {
		d := n % base
		n /= base
		return d
	}
	asFiles := digit(2) == 1
	unused := s.magnets()
	for row := range size {
		i := digit(len(unused))
		field |= lay(unused[i], digit(orientations), row, asFiles)
		unused = slices.Delete(unused, i, i+1)
	}
	return field
}

// A strip can lie in four orientations, which are the combinations of these bits.
const (
	endForEnd  = 1 << iota
	upsideDown // which swaps the poles of all its magnets

	orientations = 4
)

// lay is the cells that a strip adds to the field when it lies in a row, which is a file if asFile and else a rank.
func lay(strip uint8, orientation, row int, asFile bool) (set grid.Set) {
	if orientation&endForEnd != 0 {
		strip = bits.Reverse8(strip) >> (8 - size)
	}
	if orientation&upsideDown != 0 {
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
