package touche

import (
	"slices"

	"parlour/engine"
	"parlour/engine/internal/grid"
)

// This file is for a program that follows a game whose field is elsewhere. It plays on a guess, and corrects that.

// Learn corrects a position's field, so that each of some pawns would show its colour where it was seen. It fails
// if two of them cannot both have been seen.
func Learn(from engine.Position, seen []engine.Piece) (_ engine.Position, possible bool) {
	p, ok := from.(position)
	if !ok {
		return from, len(seen) == 0
	}
	isWrong := func(pawn engine.Piece) bool { return p.shown(engine.Side(pawn.Shape), pawn.Spot) != pawn }
	for _, pawn := range seen {
		if pawn.Spot != engine.Off && isWrong(pawn) {
			p.field ^= grid.Only(pawn.Spot)
		}
	}
	return p, !slices.ContainsFunc(seen, isWrong)
}

// WithField is a position's pawns on a field, written as [engine.Secret.Reveal] writes it.
func WithField(from engine.Position, field string) (_ engine.Position, err error) {
	p, ok := from.(position)
	if !ok {
		return from, nil
	}
	p.public = false
	p.field, err = readField(field)
	return p, err
}
