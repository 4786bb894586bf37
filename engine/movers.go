package engine

import "slices"

// Movers lists the piece that makes each of the steps from one position to another. Where a stack has several kinds of
// piece, it picks one that leads to the position after.
func Movers(before Position, steps []Step, after Position) []Piece {
	movers, _ := findMovers(steps, before.Turn(), before.Pieces(), after.Pieces())
	return movers
}

// findMovers tries each piece that could make the first step, and then the remaining steps. It also reports whether its
// choices fit, which is whether they leave the pieces as they are in after. If none fits, it returns the first tried.
func findMovers(steps []Step, turn Side, pieces, after []Piece) (movers []Piece, fits bool) {
	if len(steps) == 0 {
		return nil, !slices.ContainsFunc(after, func(p Piece) bool { return !slices.Contains(pieces, p) })
	}
	step := steps[0]
	// A chore moves an opponent's piece, as in a capture, unless it brings up a reserve.
	movesOwnPiece := step.Kind != Chore || step.From == Off
	// Pieces of the other colour are tried only if the expected colour has none: in Touché a player moves either.
	for _, anySide := range []bool{false, true} {
		for i, piece := range pieces {
			expectedSide := movesOwnPiece == (piece.Side == turn)
			couldMove := piece.Spot == step.From && (anySide || expectedSide)
			twinWasTried := slices.Index(pieces, piece) < i
			if !couldMove || twinWasTried {
				continue
			}
			moved := slices.Clone(pieces)
			moved[i].Spot = step.To
			rest, restFits := findMovers(steps[1:], turn, moved, after)
			if movers == nil || restFits && !fits {
				movers, fits = append([]Piece{piece}, rest...), restFits
			}
		}
		if movers != nil {
			break
		}
	}
	return movers, fits
}
