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

	Shown []engine.Piece // in Touché, once the move is made: the pawn as it showed on each landing
}

// Leg is a step with the piece that makes it.
type Leg struct {
	engine.Step
	Piece   engine.Piece
	Becomes byte // the mark that it earns there, such as a king's, or 0
}

// PlayOf describes a move. In Touché, it gives away no colour that the move has yet to show.
func PlayOf(before engine.Position, spin engine.Spin, m engine.Move) Play {
	p := Play{Side: before.Turn(), Spin: spin, Move: before.Notate(m)}
	after := m.After.Pieces()
	for i, piece := range engine.Movers(before, m.Steps, m.After) {
		p.Legs = append(p.Legs, Leg{Step: m.Steps[i], Piece: piece})
	}
	// Only the last landing can promote a piece. It has if no piece there still has the old mark.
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
