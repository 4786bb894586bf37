package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// This file lets a game go on over a dead or stuck sensor.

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

// shownGuesses lists the guesses of which the surface shows some part.
func (t *turn) shownGuesses() []reading {
	if len(t.gap) == 0 {
		return nil
	}
	return t.guesses
}
