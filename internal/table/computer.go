package table

import (
	"slices"

	"parlour/engine"
	"parlour/internal/stored"
)

// computers reports whether the move with index n is the computer's.
func (g *game) computers(n int) bool { return slices.Contains(g.Computer, g.At(n).Turn()) }

// computerSides lists the sides that the computer takes in a new game: with the
// Indicator all but the first seat, and otherwise the second side unless it is
// to begin.
func (g *game) computerSides(first bool) []engine.Side {
	if spinner, ok := g.Start.(engine.Spinner); ok {
		return spinner.Seated()[1:]
	}
	if first {
		return []engine.Side{g.Start.Turn()}
	}
	return []engine.Side{1 - g.Start.Turn()}
}

// canPlay reports whether the side to move has all that it needs to.
func (g *game) canPlay() bool { return g.spun || !g.Game.Spins() }

func (t *Table) tickComputer() {
	g := t.game
	computers := g.computers(len(g.Moves))
	if computers && g.canPlay() && g.advice == nil && !g.thinking {
		t.think(g.Ask(g.Spin(len(g.Moves)), g.Level, t.Chance.seed(len(g.Moves))))
	}
	if !g.thinking {
		return
	}
	answer, ok := t.Thinker.Answer()
	if !ok {
		return
	}
	// The answer is a move of the public position, which may not know its result.
	moves := g.Position().Moves(g.Spin(len(g.Moves)))
	i := slices.IndexFunc(moves, func(m engine.Move) bool { return slices.Equal(m.Steps, answer.Steps) })
	if i < 0 {
		i = slices.IndexFunc(moves, func(m engine.Move) bool { return m.After == answer.After })
	}
	g.thinking, g.advice = false, &moves[i]
	kind := "hint"
	if computers {
		kind = "computer"
		t.open(g)
	}
	t.tell(Event{Event: kind, Move: g.Position().Notate(moves[i])}, nil)
}

// hint asks what the computer would play for a person. Remembering is part of a
// secret game, so a hint is told only what is showing.
func (t *Table) hint() {
	g := t.game
	if g.computers(len(g.Moves)) || !g.canPlay() || g.thinking || g.advice != nil {
		return
	}
	q := g.Ask(g.Spin(len(g.Moves)), stored.MaxLevel, t.Chance.seed(len(g.Moves)))
	if _, secret := q.Position.(engine.Secret); secret {
		q.Earlier, q.Seen = nil, nil
	}
	t.think(q)
}

func (t *Table) think(q engine.Question) {
	t.game.thinking = true
	t.Thinker.Think(t.game.Game, q)
	t.changed()
}
