package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// This file takes moves back: by hand, by the button, and for a win that never was.

// readSecondThoughts looks for the last move's pieces put back, or for another
// move standing in its place.
func (t *turn) readSecondThoughts() {
	last, prior := t.last, t.prior
	from, to := last.origin(), last.landing()
	prior.since, prior.dark = t.since, true // its piece has departed, felt or not
	prior.gap = t.compare(prior.gap[:0], prior.picture)

	if extra, _ := t.gap.size(); len(prior.gap) == 0 {
		// With a Reserve on the origin, a piece in the hand looks like one put back.
		returned := from != engine.Off && t.spots[from].landed > max(t.since, t.spots[to].lifted)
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
	t.readings = readings
	if len(t.guesses) == 0 {
		t.guesses = guesses
	}
}

// undoing reports whether the last move's piece has left its landing, and no piece
// is out of place that the move did not touch.
func (t *turn) undoing() bool {
	if t.prior == nil {
		return false
	}
	last := t.last
	return t.spots[last.landing()].count == 0 && !slices.ContainsFunc(t.gap, func(f flaw) bool {
		return f.spot != last.origin() && f.spot != last.landing() && !last.removes(f.spot)
	})
}

// Return tells the referee that the back button has shortened the history, down
// to and including a move, and that the pieces are to be guided home.
func (r *Referee) Return(undone engine.Move) {
	r.upcoming, r.recant = r.newTurn(r.history.Position(), r.latest.serial), nil
	r.upcoming.undone, r.upcoming.dark = &option{Move: undone}, true
}

// Returning reports whether pieces are being guided home after the back button.
func (r *Referee) Returning() bool { return r.turn.undone != nil }

// reconsider reports whether a blind win is to be taken back, because its piece
// has come to rest where the turn had a use for it.
func (r *Referee) reconsider(now time.Duration) bool {
	t := r.recant
	extra, absent := r.turn.gap.size()
	if now >= r.recantBy {
		r.recant = nil
		return false
	}
	if extra != 1 || absent != 0 || !r.still(now, r.settle) {
		return false
	}
	r.recant = nil
	t.read(now)
	if t.trouble() != sound {
		return false
	}
	r.upcoming = t
	return true
}

// barred reports whether a reading is just the move that was taken back.
func (t *turn) barred(r reading) bool {
	if t.undone == nil || r.second {
		return false
	}
	undone := t.undone
	return r.After == undone.After || !t.spins() && r.origin() == undone.origin() && r.landing() == undone.landing()
}
