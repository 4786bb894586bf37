package web

import (
	"slices"

	"parlour/engine"
	"parlour/internal/play/situation"
)

// This file lets a far player build his move one play at a time, in the same way for every game. The page knows no
// rule: it is told the plays that may come next, and names those that it has chosen by a path of their indexes.

// partTurn is a turn as far as it has been played.
type partTurn struct {
	legs []situation.Leg // so far, without any forfeit, which comes only when the turn ends
	left [2]uint8        // the plays left of each arrow

	ending func() *engine.Move // the move that is made by ending the turn here, or nil if it may not end
	next   func() []partTurn   // the turn after each play that may come next
}

// beginTurn is the turn of the side to move, before any play.
func beginTurn(p engine.Position, spin engine.Spin) partTurn {
	if spinner, hasSpins := p.(engine.Spinner); hasSpins {
		return spinTurn{p, spin, spinner.Stages(spin)}.at(0, nil)
	}
	return routeTurn(p, p.Moves(spin), 0)
}

// follow goes on from a turn along a path. It fails if there is no such play.
func (t partTurn) follow(path []int) (_ partTurn, ok bool) {
	for _, i := range path {
		next := t.next()
		if i < 0 || i >= len(next) {
			return t, false
		}
		t = next[i]
	}
	return t, true
}

// spinTurn is a turn with the Indicator.
type spinTurn struct {
	before engine.Position
	spin   engine.Spin
	stages []engine.Stage
}

// at is the turn at one of its stages, which some legs have led to.
func (t spinTurn) at(index int, legs []situation.Leg) partTurn {
	stage := t.stages[index]
	ending := func() *engine.Move {
		if len(stage.Next) > 0 {
			return nil
		}
		moves := t.before.Moves(t.spin)
		return &moves[slices.IndexFunc(moves, func(m engine.Move) bool { return m.After == stage.Position })]
	}
	next := func() (turns []partTurn) {
		for _, branch := range stage.Next {
			play := situation.PlayOf(stage.Position, t.spin, engine.Move{Steps: branch.Steps, After: t.stages[branch.Stage].Position})
			turn := t.at(branch.Stage, slices.Concat(legs, play.Legs))
			// If either arrow could bear a man off, it makes no difference which does.
			if !slices.ContainsFunc(turns, func(other partTurn) bool { return slices.Equal(other.legs, turn.legs) }) {
				turns = append(turns, turn)
			}
		}
		return turns
	}
	return partTurn{legs: legs, left: stage.Left, ending: ending, next: next}
}

// routeTurn is a turn without the Indicator, once a piece has made some landings. The moves are all those that begin so.
func routeTurn(before engine.Position, moves []engine.Move, landings int) partTurn {
	ending := func() *engine.Move {
		if i := slices.IndexFunc(moves, func(m engine.Move) bool { return len(routeOf(m)) == landings }); i >= 0 {
			return &moves[i]
		}
		return nil
	}
	next := func() (turns []partTurn) {
		var steps []engine.Step
		goOnWith := map[engine.Step][]engine.Move{}
		for _, m := range moves {
			route := routeOf(m)
			if len(route) == landings {
				continue
			}
			step := route[landings]
			if goOnWith[step] == nil {
				steps = append(steps, step)
			}
			goOnWith[step] = append(goOnWith[step], m)
		}
		for _, step := range steps {
			turns = append(turns, routeTurn(before, goOnWith[step], landings+1))
		}
		return turns
	}
	legs := situation.PlayOf(before, engine.Spin{}, moves[0]).Legs
	return partTurn{legs: firstLandings(legs, landings), ending: ending, next: next}
}

// routeOf is a move's steps without its chores.
func routeOf(m engine.Move) []engine.Step {
	return slices.DeleteFunc(slices.Clone(m.Steps), func(s engine.Step) bool { return s.Kind != engine.Play })
}

// firstLandings is the legs of a move's first landings, with their chores but no forfeit.
func firstLandings(legs []situation.Leg, landings int) []situation.Leg {
	for i, leg := range legs {
		if leg.Kind == engine.Play {
			landings--
		}
		if landings < 0 || leg.Kind == engine.Forfeit {
			return legs[:i]
		}
	}
	return legs
}

func forfeits(m *engine.Move) bool {
	return m != nil && slices.ContainsFunc(m.Steps, func(s engine.Step) bool { return s.Kind == engine.Forfeit })
}
