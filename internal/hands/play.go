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
func (h *Hands) Play(p engine.Position, spin engine.Spin, move engine.Move, reply bool) (whole bool) {
	moves := p.Moves(spin)
	if spin != (engine.Spin{}) {
		h.Now += 2 * time.Second
	} else if len(move.Steps) == 0 {
		return true
	}
	h.pause(700, 1800)
	h.Noise()
	if other := moves[h.rand.IntN(len(moves))]; h.has(SecondThoughts, 0.3) && h.canRegret(spin, other) {
		h.make(spin, other)
		h.wait(800, 3000)
		h.unmake(other)
		h.pause(600, 2000)
	}
	whole = h.make(spin, move)
	if spin == (engine.Spin{}) && goesOn(moves, move) && (!reply || !whole || forfeits(move) || h.rand.IntN(2) == 0) {
		h.Press(hw.OK)
	} else if !whole {
		h.wait(500, 700) // skipped landings leave it to the chores to say which route it was
	}
	return whole
}

func (h *Hands) canRegret(spin engine.Spin, m engine.Move) bool {
	_, over := m.After.Result()
	return !h.mat.Game.Final && !over && len(m.Steps) > 0 && !forfeits(m) && (spin != engine.Spin{} || m.Progress)
}

func (h *Hands) make(spin engine.Spin, move engine.Move) (whole bool) {
	if spin == (engine.Spin{}) {
		return h.route(move)
	}
	for i, step := range move.Steps {
		if step.Kind != engine.Play {
			continue
		}
		h.lift(step.From)
		h.pause(300, 1200)
		landings := []engine.Spot{step.To}
		if i+1 < len(move.Steps) && move.Steps[i+1].Kind != engine.Play {
			h.lift(step.To)
			h.pause(300, 1200)
			if landings = []engine.Spot{move.Steps[i+1].To, step.To}; h.has(AnyOrder, 0.5) {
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
	return true
}

// route plays one piece's route, and its chores.
func (h *Hands) route(move engine.Move) (whole bool) {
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
	if from := move.Steps[0].From; from != engine.Off {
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
	h.place(landings[len(landings)-1], magnet)
	if whole && h.has(AnyOrder, 0.3) && len(captures)+len(others) > 0 {
		h.wait(1000, 3000)
	}
	h.chores(append(captures, others...))
	return whole
}

func (h *Hands) chores(steps []engine.Step) {
	for _, step := range steps {
		h.pause(130, 600)
		if step.From != engine.Off {
			h.lift(step.From)
		} else {
			h.place(step.To, hw.Round)
		}
	}
}

// unmake puts a move's pieces back, last first.
func (h *Hands) unmake(move engine.Move) {
	steps := slices.Clone(move.Steps)
	if !h.mat.Game.Spins() {
		// The piece goes straight home, once any Reserve is out of its way.
		home := engine.Step{From: steps[0].From}
		var reserves, captures []engine.Step
		for _, step := range steps {
			switch {
			case step.Kind == engine.Play:
				home.To = step.To
			case step.From == engine.Off:
				reserves = append(reserves, step)
			default:
				captures = append(captures, step)
			}
		}
		steps = slices.Concat(captures, []engine.Step{home}, reserves)
	} else {
		for i := 1; i < len(steps); i++ {
			if steps[i].Kind != engine.Play { // the piece that hit leaves first
				steps[i-1], steps[i] = steps[i], steps[i-1]
			}
		}
	}
	for _, step := range slices.Backward(steps) {
		if step.To != engine.Off {
			h.lift(step.To)
			h.pause(300, 1000)
		}
		if step.From != engine.Off {
			h.place(step.From, hw.Round)
			h.pause(200, 600)
		}
	}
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
