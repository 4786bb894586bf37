package touche

import (
	"math/rand/v2"

	"parlour/engine"
)

// ParseProblem reads a position that players want to begin from. If it names no field,
// the result is public, and has yet to be given one by [Strips.Hide].
func ParseProblem(text string) (engine.Position, error) {
	p, named, err := parsePawns(text)
	switch {
	case err != nil:
		return nil, err
	case named:
		return parse(text)
	}
	p.field = p.pawns[white] // each pawn shows its owner's colour
	return p.Public(), nil
}

// Hide lays the strips afresh under a position's pawns, so that no four show one colour
// in a row. If the strips allow no such field, it returns one that ends the game.
func (s Strips) Hide(from engine.Position, r *rand.Rand) (p engine.Position) {
	const tries = 1000
	for range tries {
		p = s.Shuffle(from, r)
		if _, over := p.Result(); !over {
			break
		}
	}
	return p
}
