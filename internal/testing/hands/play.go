package hands

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
)

// Play makes a move of a position. With the Indicator it waits for the arrows to
// stop first, and leaves ok to the caller. Otherwise it presses ok where a jump
// needs it, or leaves that to the next player if there is to be a reply. It
// reports whether every landing was touched.
func (h *Hands) Play(p engine.Position, spin engine.Spin, move engine.Move, reply *engine.Move) (whole bool) {
	moves := p.Moves(spin)
	if h.played++; spin != (engine.Spin{}) {
		h.Now += 2 * time.Second
	} else if len(move.Steps) == 0 {
		return true
	}
	if reply != nil && len(reply.Steps) == 0 {
		reply = nil
	}
	if h.early == hw.None {
		h.pause(700, 1800)
		h.Noise()
		switch {
		case h.has(SecondThoughts, 0.3):
			h.regret(p, spin, 1)
		case h.has(Rewinding, 0.2) && spin == (engine.Spin{}) && h.played > 1: // back at the start, it would be a new game
			h.regret(p, spin, 2+h.rand.IntN(2))
		}
	}
	if spin != (engine.Spin{}) {
		h.arrows(p, move)
		return true
	}
	whole = h.route(move, h.eager(moves, move, reply))
	if h.last = landing(move); goesOn(moves, move) && (reply == nil || !whole || forfeits(move) || h.rand.IntN(2) == 0) {
		h.Press(hw.OK)
	} else if !whole {
		h.wait(500, 700) // skipped landings leave it to the chores to say which route it was
	}
	if reply == nil {
		h.Finish()
	}
	return whole
}

// eager is where the next player will pick his piece up before a move has ended,
// or Off. Where moves are final he leaves alone a piece that could have made that
// move's landing itself, or that could be jumping on: nobody could tell which it was.
func (h *Hands) eager(moves []engine.Move, move engine.Move, reply *engine.Move) engine.Spot {
	if reply == nil || !h.has(Overlapping, 0.6) {
		return engine.Off
	}
	from := reply.Steps[0].From
	involved := slices.ContainsFunc(move.Steps, func(s engine.Step) bool { return s.From == from || s.To == from })
	rival := func(m engine.Move) bool { return m.Steps[0].From == from && landing(m) == landing(move) }
	if involved || h.mat.Game.Final && (from == h.last || slices.ContainsFunc(moves, rival)) {
		return engine.Off
	}
	return from
}

// arrows plays a turn with the Indicator, perhaps with a piece in each hand.
func (h *Hands) arrows(p engine.Position, move engine.Move) {
	if relieves(p, move) && !h.has(AnyOrder, 0.5) { // or else he is slipped out from under the other
		move.Steps = []engine.Step{move.Steps[1], move.Steps[0]}
	}
	lifted := false
	for i, step := range move.Steps {
		if step.Kind != engine.Play {
			continue
		}
		if !lifted {
			h.lift(step.From)
		}
		h.pause(300, 1200)
		rest := move.Steps[i+1:]
		if lifted = len(rest) > 0 && rest[0].Kind == engine.Play && rest[0].From != step.To && h.has(Overlapping, 0.5); lifted {
			h.lift(rest[0].From)
			h.pause(100, 500)
		}
		landings := []engine.Spot{step.To}
		if len(rest) > 0 && rest[0].Kind != engine.Play {
			h.lift(step.To)
			h.pause(300, 1200)
			if landings = []engine.Spot{rest[0].To, step.To}; h.has(AnyOrder, 0.5) {
				slices.Reverse(landings)
			}
		}
		for _, at := range landings {
			if at != engine.Off {
				h.place(at, hw.Round)
			}
			h.pause(100, 800)
		}
	}
}

// relieves reports whether a play puts one piece on its fellow's spot, and then
// moves the fellow on.
func relieves(p engine.Position, m engine.Move) bool {
	if len(m.Steps) != 2 || m.Steps[1].Kind != engine.Play || m.Steps[0].To != m.Steps[1].From {
		return false
	}
	return slices.ContainsFunc(p.Pieces(), func(fellow engine.Piece) bool {
		return fellow.Spot == m.Steps[0].To && !slices.Contains(m.After.Pieces(), fellow)
	})
}

// route plays one piece's route, and its chores. Before the last landing, the next
// player may pick his piece up from a spot.
func (h *Hands) route(move engine.Move, eager engine.Spot) (whole bool) {
	var landings []engine.Spot
	var captures, others []engine.Step
	for _, step := range move.Steps {
		switch {
		case step.Kind == engine.Play:
			landings = append(landings, step.To)
		case step.Kind == engine.Chore && step.To == engine.Off:
			captures = append(captures, step)
		default:
			others = append(others, step)
		}
	}
	captureFirst := func() {
		if h.has(AnyOrder, 0.3) {
			h.chores(captures)
			captures = nil
			h.pause(200, 600)
		}
	}

	captureFirst()
	magnet := hw.Round
	if h.early != hw.None {
		magnet, h.early = h.early, hw.None
		h.wait(200, 300)
		h.pause(200, 1700)
	} else if from := move.Steps[0].From; from != engine.Off {
		magnet = h.lift(from)
		h.pause(300, 1200)
	} else {
		for _, piece := range h.mat.Lay(move.After) {
			if piece.Spot == landings[len(landings)-1] {
				magnet = piece.Magnet()
			}
		}
	}
	captureFirst()
	whole = len(landings) == 1 || !h.has(AnyOrder, 0.3)
	for _, at := range landings[:len(landings)-1] {
		if whole {
			h.place(at, magnet)
			h.wait(300, 1200)
			if h.has(Fidgety, 0.3) {
				h.wait(1000, 3000)
			}
			h.lift(at)
			h.pause(300, 1200)
		}
	}
	if eager != engine.Off {
		h.Finish()
		h.early = h.take(eager)
		h.wait(30, 400)
	}
	h.place(landings[len(landings)-1], magnet)
	if whole && h.has(AnyOrder, 0.3) && len(captures)+len(others) > 0 {
		h.wait(1000, 3000)
	}
	h.chores(append(captures, others...))
	return whole
}

func (h *Hands) chores(steps []engine.Step) {
	for _, step := range steps {
		if h.pause(130, 600); step.Kind == engine.Forfeit {
			h.wait(120, 200) // nobody gives a piece up as fast as he slides one
		}
		if step.From != engine.Off {
			h.lift(step.From)
		} else {
			h.place(step.To, hw.Round)
		}
	}
}

func landing(m engine.Move) engine.Spot {
	for _, step := range slices.Backward(m.Steps) {
		if step.Kind == engine.Play {
			return step.To
		}
	}
	return engine.Off
}

func forfeits(m engine.Move) bool {
	return slices.ContainsFunc(m.Steps, func(s engine.Step) bool { return s.Kind == engine.Forfeit })
}

// goesOn reports whether some move with the same ends as m is the beginning of a
// longer one. A player who skips landings cannot know which the table has read.
func goesOn(moves []engine.Move, m engine.Move) bool {
	played := func(m engine.Move) []engine.Step {
		return slices.DeleteFunc(slices.Clone(m.Steps), func(s engine.Step) bool { return s.Kind != engine.Play })
	}
	route := played(m)
	return slices.ContainsFunc(moves, func(other engine.Move) bool {
		longer := played(other)
		i := slices.IndexFunc(longer, func(s engine.Step) bool { return s.To == route[len(route)-1].To })
		return 0 <= i && i < len(longer)-1 && longer[0].From == route[0].From
	})
}
