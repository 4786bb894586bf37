package engine

import "slices"

// History is a game so far. It adds the draws that no single position shows.
type History struct {
	Game  *Game
	Start Position
	Moves []Move
}

// At is the position after the first n moves.
func (h *History) At(n int) Position {
	if n == 0 {
		return h.Start
	}
	return h.Moves[n-1].After
}

// Position is the position now.
func (h *History) Position() Position { return h.At(len(h.Moves)) }

// Result reports how the game ended, if it has.
func (h *History) Result() (Result, bool) {
	now := h.Position()
	if r, over := now.Result(); over {
		return r, true
	}
	if limit := h.Game.Repetitions; limit > 0 {
		times := 0
		for n := range len(h.Moves) + 1 {
			if h.At(n) == now {
				times++
			}
		}
		if times >= limit {
			return Result{Nobody, "repetition"}, true
		}
	}
	if limit := h.Game.QuietMoves; limit > 0 && len(h.Moves) >= limit {
		if !slices.ContainsFunc(h.Moves[len(h.Moves)-limit:], func(m Move) bool { return m.Progress }) {
			return Result{Nobody, "no progress"}, true
		}
	}
	return Result{}, false
}

// Ask makes the question that puts the current position to the computer player. It holds what a person at the table has
// seen, and no more.
func (h *History) Ask(spin Spin, level int, seed uint64) Question {
	q := Question{Position: Public(h.Position()), Spin: spin, Level: level, Seed: seed}
	for n, m := range h.Moves {
		q.Earlier = append(q.Earlier, Public(h.At(n)))
		if s, ok := h.At(n).(Secret); ok {
			q.Seen = append(q.Seen, s.Landings(m)...)
		}
	}
	return q
}

// Public is as much of a position as anybody may be shown.
func Public(p Position) Position {
	if s, ok := p.(Secret); ok {
		return s.Public()
	}
	return p
}
