package referee

import (
	"slices"

	"parlour/engine"
)

// This file takes moves back: by hand, by the button, and for a win that never was.

// readSecondThoughts looks for the last move's pieces put back, or for another
// move standing in its place.
func (t *turn) readSecondThoughts() {
	last, prior := &option{Move: *t.terms.last}, t.prior
	from, to := last.origin(), last.landing()
	prior.since, prior.dark = t.since, true // its piece has departed, felt or not
	prior.gap = t.compare(prior.gap[:0], prior.picture)

	if extra, _ := t.gap.size(); len(prior.gap) == 0 {
		// With a Reserve on the origin, a piece in the hand looks like one put back.
		returned := t.spots[from].landed > max(t.since, t.spots[to].lifted)
		if len(t.gap) > 0 && (returned || extra > 0) {
			home := &option{Move: engine.Move{Steps: []engine.Step{{From: to, To: from}}, After: prior.position}}
			t.readings = []reading{{option: home, from: t.position, second: true, back: true, blind: extra == 0}}
		}
		return
	}
	readings, guesses := prior.readRoutes(func(o *option) bool {
		landed := t.dark || t.spots[o.landing()].landed > t.since || t.spots[o.landing()].unseen > 0
		departed := o.origin() == from && o.landing() != to || o.origin() != from && t.gap.lacks(o.origin())
		return departed && landed && o.After != last.After
	})
	for _, list := range [][]reading{readings, guesses} {
		for i := range list {
			list[i].second = true
		}
	}
	if t.readings = readings; len(t.guesses) == 0 {
		t.guesses = guesses
	}
}

// undoing reports whether the last move's piece has left its landing, and no piece
// is out of place that the move did not touch.
func (t *turn) undoing() bool {
	if t.prior == nil {
		return false
	}
	last := option{Move: *t.terms.last}
	return t.spots[last.landing()].count == 0 && !slices.ContainsFunc(t.gap, func(f flaw) bool {
		return f.spot != last.origin() && f.spot != last.landing() && !last.removes(f.spot)
	})
}

// Return tells the referee that the back button has shortened the history, down
// to and including a move, and that the pieces are to be guided home.
func (r *Referee) Return(undone engine.Move) {
	r.taken, r.recant = r.newTurn(r.history.Position(), r.latest.serial), nil
	r.taken.undone, r.taken.dark = &undone, true
}

// Returning reports whether pieces are being guided home after the back button.
func (r *Referee) Returning() bool { return r.turn.undone != nil }

// reconsider takes a blind win back if the next thing felt is a piece coming down.
func (r *Referee) reconsider() []Verdict {
	t := r.recant
	if r.recant = nil; r.latest.to == Empty || r.changedAt-r.stillBefore > missingLimit {
		return nil
	}
	r.taken = t
	return r.say(Verdict{Kind: TakenBack})
}

// lastPlayed is the index of the last move that was not a pass, or -1.
func (r *Referee) lastPlayed() int {
	n := len(r.history.Moves) - 1
	for n >= 0 && len(r.history.Moves[n].Steps) == 0 {
		n--
	}
	return n
}

// barred reports whether a reading is just the move that was taken back.
func (t *turn) barred(r reading) bool {
	if t.undone == nil || r.second {
		return false
	}
	undone := option{Move: *t.undone}
	return r.After == undone.After || !t.spins() && r.origin() == undone.origin() && r.landing() == undone.landing()
}
