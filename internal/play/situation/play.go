package situation

import (
	"slices"

	"parlour/engine"
)

// Play is a move as anybody in the room can see it made.
type Play struct {
	Side engine.Side
	Spin engine.Spin
	Move string // its notation
	Legs []Leg  // none in a pass
}

// Leg is a step with the piece that makes it.
type Leg struct {
	engine.Step
	Piece   engine.Piece
	Becomes byte // the mark that it earns there, if any
}

// PlayOf describes a move. Of a secret position it keeps no colour that the move
// has yet to show.
func PlayOf(before engine.Position, spin engine.Spin, m engine.Move) Play {
	p := Play{Side: before.Turn(), Spin: spin, Move: before.Notate(m)}
	after := m.After.Pieces()
	p.Legs, _ = follow(m.Steps, p.Side, before.Pieces(), after)
	for i, leg := range slices.Backward(p.Legs) {
		if leg.Kind != engine.Play {
			continue
		}
		there := func(piece engine.Piece) bool { return piece.Spot == leg.To }
		kept := func(piece engine.Piece) bool { return there(piece) && piece.Mark == leg.Piece.Mark }
		if j := slices.IndexFunc(after, there); j >= 0 && !slices.ContainsFunc(after, kept) {
			p.Legs[i].Becomes = after[j].Mark
		}
		break
	}
	return p
}

// follow finds the piece that makes each step. Where a stack leaves a choice, it
// takes one that leads to the pieces after the move, and reports whether one does.
func follow(steps []engine.Step, mover engine.Side, pieces, after []engine.Piece) (legs []Leg, fits bool) {
	if len(steps) == 0 {
		return nil, !slices.ContainsFunc(after, func(p engine.Piece) bool { return !slices.Contains(pieces, p) })
	}
	step := steps[0]
	own := step.Kind != engine.Chore || step.From == engine.Off
	for _, anySide := range []bool{false, true} {
		for i, piece := range pieces {
			if piece.Spot != step.From || !anySide && own != (piece.Side == mover) || slices.Index(pieces, piece) < i {
				continue
			}
			moved := slices.Clone(pieces)
			moved[i].Spot = step.To
			if rest, ok := follow(steps[1:], mover, moved, after); legs == nil || ok && !fits {
				legs, fits = append([]Leg{{Step: step, Piece: piece}}, rest...), ok
			}
		}
		if legs != nil {
			break
		}
	}
	return legs, fits
}
