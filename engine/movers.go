package engine

import "slices"

// Movers lists the piece that makes each of some steps, which lead from one position to
// another. Where a stack leaves a choice, it is one that gives that result.
func Movers(before Position, steps []Step, after Position) []Piece {
	movers, _ := findMovers(steps, before.Turn(), before.Pieces(), after.Pieces())
	return movers
}

// findMovers also reports whether its choices lead to the pieces as they are afterwards.
func findMovers(steps []Step, turn Side, pieces, after []Piece) (movers []Piece, fits bool) {
	if len(steps) == 0 {
		return nil, !slices.ContainsFunc(after, func(p Piece) bool { return !slices.Contains(pieces, p) })
	}
	step := steps[0]
	isOwn := step.Kind != Chore || step.From == Off
	for _, anySide := range []bool{false, true} { // in Touché a player moves pawns of either colour
		for i, piece := range pieces {
			couldMove := piece.Spot == step.From && (anySide || isOwn == (piece.Side == turn))
			if !couldMove || slices.Index(pieces, piece) < i {
				continue
			}
			moved := slices.Clone(pieces)
			moved[i].Spot = step.To
			if rest, ok := findMovers(steps[1:], turn, moved, after); movers == nil || ok && !fits {
				movers, fits = append([]Piece{piece}, rest...), ok
			}
		}
		if movers != nil {
			break
		}
	}
	return movers, fits
}
