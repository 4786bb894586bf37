package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// trouble is what is wrong with the surface, if it stays as it is.
type trouble uint8

const (
	sound   trouble = iota // the position or a move stands, perhaps half made
	missing                // pieces are off the board
	stray                  // a piece stands where no move would put it
)

func (tr trouble) limit() time.Duration {
	if tr == stray {
		return strayLimit
	}
	return missingLimit
}

// focus is the turn that the players are in: the one after a held reading, once
// its piece stands and something else has changed.
func (t *turn) focus() *turn {
	if h := t.held; h != nil && !h.lapsed && len(t.readings) == 0 && (h.standing && h.next.undisturbed(h) || t.replying()) {
		return h.next.focus()
	}
	return t
}

// undisturbed reports whether the spots of the held move are as it left them.
func (t *turn) undisturbed(h *held) bool {
	return !slices.ContainsFunc(t.gap, func(f flaw) bool { return f.by > 0 && f.spot == h.origin() })
}

func (t *turn) trouble() trouble {
	if len(t.readings) > 0 || len(t.gap) == 0 || len(t.shownGuesses()) > 0 {
		return sound
	}
	if t.spins() {
		switch nearest := t.nearestStage(); {
		case nearest != nil && nearest.loose == 0:
			return sound
		case t.strayPlay():
			return stray
		}
		return missing
	}
	extra, absent := t.gap.size()
	switch {
	case extra == 0 || t.undoing():
		return missing
	case slices.ContainsFunc(t.legal(), func(o option) bool { return t.underway(&o) }):
		return sound
	case extra == 1 && absent > 1 && slices.ContainsFunc(t.legal(), func(o option) bool { return t.explainsLanding(&o) }):
		return missing
	}
	return stray
}

func (t *turn) explainsLanding(o *option) bool {
	return t.gap.lacks(o.origin()) && t.gap.exceeds(o.landing())
}

// undoing reports whether only the last move's pieces are out of place.
func (t *turn) undoing() bool {
	if t.prior == nil {
		return false
	}
	last := option{Move: *t.terms.last}
	return !slices.ContainsFunc(t.gap, func(f flaw) bool {
		return f.spot != last.origin() && f.spot != last.landing() && !last.removes(f.spot)
	})
}

// shownGuesses lists the guesses of which the surface shows some part.
func (t *turn) shownGuesses() []reading {
	if len(t.gap) == 0 {
		return nil
	}
	return t.guesses
}

// repair is the gap to close: from the nearest stage, or else from the position.
func (t *turn) repair() gap {
	if nearest := t.nearestStage(); nearest != nil && nearest.gap.pieces() < t.gap.pieces() {
		return nearest.gap
	}
	return t.gap
}

// watch declares a mismatch when trouble has lasted, and its end when the
// surface has been sound for a moment.
func (r *Referee) watch(now time.Duration) []Verdict {
	switch {
	case r.refused || r.turn.undone != nil:
	case r.mismatch && r.trouble == sound && r.still(now, firm):
		r.mismatch = false
		return r.say(Verdict{Kind: Restored})
	case !r.mismatch && r.trouble != sound && r.still(now, r.trouble.limit()):
		return r.complain(r.turn.focus().repair())
	}
	return nil
}

func (r *Referee) complain(g gap) []Verdict {
	r.mismatch = true
	lift, place := r.blame(g)
	return r.say(Verdict{Kind: Mismatch, Lift: lift, Place: place})
}

// MaxUnseen is how many cells a game can do without.
const MaxUnseen = 2

// Vouch is the players saying, at a mismatch, that the pieces are right. The
// fewest cells that would then be wrong are unseen from now on.
//
// A dead sensor under a piece looks just like that piece moved on to a dead
// sensor. The position is believed first, and the next ok asks about the rest.
func (r *Referee) Vouch(now time.Duration) []Verdict {
	if !r.mismatch {
		return nil
	}
	t := r.turn
	best := []choice{{unseen: r.disputed(t.gap)}}
	if t.spins() && len(t.gap) == 0 {
		return nil
	}
	options := t.legal()
	for i := range options {
		o := &options[i]
		c := choice{reading{option: o, from: t.position}, r.disputed(t.compare(nil, t.want(o)).beyond(t.owed))}
		switch {
		case len(c.unseen) < len(best[0].unseen):
			best = []choice{c}
		case len(c.unseen) == len(best[0].unseen) && !slices.ContainsFunc(best, func(b choice) bool { return b.option != nil && b.After == o.After }):
			best = append(best, c)
		}
	}
	if n := len(best[0].unseen); n == 0 || len(r.unseen)+n > MaxUnseen {
		return nil
	}
	for i := range best {
		best[i].unseen = slices.Concat(r.unseen, best[i].unseen)
	}
	if best[0].option != nil && len(best) > 1 {
		return r.ask(best)
	}
	verdicts := r.overlook(now, best[0].unseen)
	r.doubts, r.askedAt = best[1:], r.snapshot()
	return verdicts
}

// overlook makes cells unseen.
func (r *Referee) overlook(now time.Duration, cells []engine.Cell) []Verdict {
	r.Disbelieve(now, cells)
	return r.say(Verdict{Kind: Vouched, Unseen: cells})
}

// Disbelieve sets the cells whose sensors are not believed.
func (r *Referee) Disbelieve(now time.Duration, cells []engine.Cell) {
	r.unseen, r.refused = cells, false
	r.disbelieve(cells)
	r.read(now)
}
