package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// This file lets a game go on over a dead or stuck sensor.

// MaxUnseen is how many cells a game can do without.
const MaxUnseen = 2

// Disputing reports whether the table is blinking at something that could be a
// sensor's fault: a mismatch, a piece to put back, or a chore left over.
func (r *Referee) Disputing() bool { return r.mismatch || r.Returning() || len(r.turn.owedNow()) > 0 }

// Vouch is the players saying that the pieces are right. The fewest cells that
// would then be wrong are unseen from now on.
//
// A dead sensor under a piece looks just like that piece moved on to a dead
// sensor. The position is believed first, and the next ok asks about the rest.
func (r *Referee) Vouch(now time.Duration) []Verdict {
	var stay choice
	if r.mismatch || r.Returning() {
		stay.unseen = r.disputed(r.turn.gap)
	} else {
		stay.unseen = r.disputed(r.turn.owedNow())
	}
	if len(stay.unseen) == 0 {
		return nil
	}
	best := []choice{stay}
	if r.mismatch {
		best = append(best, r.nearMoves()...)
	}
	// A sensor that is known to be broken is no coincidence.
	cost := func(c choice) int { return len(c.unseen) + MaxUnseen*len(without(c.unseen, r.broken)) }
	least := cost(slices.MinFunc(best, func(a, b choice) int { return cost(a) - cost(b) }))
	best = slices.DeleteFunc(best, func(c choice) bool { return cost(c) > least || len(r.unseen)+len(c.unseen) > MaxUnseen })
	for i := range best {
		best[i].unseen = slices.Concat(r.unseen, best[i].unseen)
	}
	switch {
	case len(best) == 0:
		return nil
	case len(best) > 1 && best[0].option != nil:
		return r.ask(best)
	}
	verdicts := r.overlook(now, best[0].unseen)
	r.doubts, r.askedAt = best[1:], r.snapshot()
	return verdicts
}

// nearMoves lists the results that would stand but for a cell or two, with those cells.
func (r *Referee) nearMoves() (near []choice) {
	t := r.turn
	options := t.legal()
	for i := range options {
		o := &options[i]
		wrong := r.disputed(t.compare(nil, t.want(o)).beyond(t.owed))
		if len(wrong) == 0 || len(wrong) > MaxUnseen {
			continue
		}
		c := choice{reading{option: o, from: t.position}, wrong}
		if i := slices.IndexFunc(near, func(n choice) bool { return n.After == o.After }); i < 0 {
			near = append(near, c)
		} else if len(o.Steps) < len(near[i].Steps) {
			near[i] = c
		}
	}
	return near
}

// overBroken lists the moves that would stand but for sensors known to be broken.
func (r *Referee) overBroken() (choices []choice) {
	if len(r.broken) == 0 {
		return nil
	}
	for _, c := range r.nearMoves() {
		if len(without(c.unseen, r.broken)) == 0 && len(r.unseen)+len(c.unseen) <= MaxUnseen {
			choices = append(choices, choice{c.reading, slices.Concat(r.unseen, c.unseen)})
		}
	}
	return choices
}

func without(cells, these []engine.Cell) []engine.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c engine.Cell) bool { return slices.Contains(these, c) })
}

// overlook makes cells unseen.
func (r *Referee) overlook(now time.Duration, cells []engine.Cell) []Verdict {
	r.SetUnseen(now, cells)
	return r.say(Verdict{Kind: Vouched, Unseen: cells})
}

// SetUnseen sets the cells that the players have said are wrong.
func (r *Referee) SetUnseen(now time.Duration, cells []engine.Cell) {
	r.unseen, r.refused = cells, false
	r.mask(slices.Concat(r.unseen, r.noisy))
	r.read(now)
}

// Suspect sets the cells whose sensors report their own faults. A noisy one says
// nothing either way, so it is unseen while that lasts. A broken one reads as
// empty, and is the first to be blamed.
func (r *Referee) Suspect(now time.Duration, noisy, broken []engine.Cell) {
	r.noisy, r.broken = noisy, broken
	r.SetUnseen(now, r.unseen)
}

// shownGuesses lists the guesses of which the surface shows some part.
func (t *turn) shownGuesses() []reading {
	if len(t.gap) == 0 {
		return nil
	}
	return t.guesses
}
