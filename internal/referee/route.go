package referee

import (
	"cmp"
	"slices"

	"parlour/engine"
)

// This file reads turns without the Indicator, in which one piece takes a route.

// mayGoOn reports whether a reading is a jump that could stop or go on.
func (t *turn) mayGoOn(r reading) bool {
	if r.second {
		t = t.prior
	}
	return !r.back && slices.ContainsFunc(t.legal(), func(o option) bool { return o.extends(r.option) })
}

// readRoutes finds the best readings among the options that pass a filter.
func (t *turn) readRoutes(filter func(*option) bool) (readings, guesses []reading) {
	options := t.legal()
	for i := range options {
		o := &options[i]
		if len(o.Steps) == 0 || filter != nil && !filter(o) {
			continue
		}
		switch r, ok := t.readRoute(o); {
		case !ok:
		case t.spots[o.landing()].unseen > 0:
			guesses = append(guesses, r)
		default:
			readings = append(readings, r)
		}
	}
	return t.bestRoutes(readings), t.bestRoutes(guesses)
}

func (t *turn) readRoute(o *option) (reading, bool) {
	from, to := o.origin(), o.landing()
	end := t.spots[to]
	if !t.departed(from) || end.landed <= t.since && end.unseen == 0 && !t.dark {
		return reading{}, false
	}
	left := t.compare(nil, t.want(o))
	if !left.within(t.owed, o.Steps) || t.poaches(o) {
		return reading{}, false
	}
	r := reading{option: o, from: t.position, left: left}
	var arrived bool
	r.touched, r.skipped, arrived = t.retrace(o)
	if h := t.held; h != nil && h.option == o {
		// Pieces knocked over and put back have muddled the trail since.
		r.touched, r.skipped = max(r.touched, h.touched), min(r.skipped, h.skipped)
	}
	switch {
	case end.unseen > 0:
		return r, true
	case from == to: // putting a piece back is no move
		r.blind = r.skipped > 0 || end.count == 0
		return r, r.skipped == 0 && arrived || len(left) == 0 && (arrived || t.dark)
	case end.count == 0: // it was seen to land, and then lifted as a forfeit
		r.blind = true
		return r, arrived
	case t.owed.exceeds(to) && from != engine.Off: // what stands there may be a captured piece, left over
		lifted := t.spots[from].lifted
		r.blind = t.dark && lifted <= t.since
		return r, r.blind || end.landed > max(lifted, t.since)
	}
	return r, true
}

// departed reports whether a piece may have left a spot this turn.
func (t *turn) departed(from engine.Spot) bool {
	return from == engine.Off || t.dark || t.spots[from].count == 0 || t.spots[from].lifted > t.since
}

// poaches reports whether an option claims the held piece for one that was only
// lifted after it had landed.
func (t *turn) poaches(o *option) bool {
	h := t.held
	if h == nil || h.lapsed || h.second || !h.standing && !h.firm {
		return false
	}
	from := h.origin()
	left := from == engine.Off || t.spots[from].count == 0 || h.refills(from)
	return left && o.landing() == h.landing() && o.origin() != from
}

// retrace follows an option's route backwards along the trail. It counts the
// landings on the way that were touched and skipped, and says whether the last
// one was reached.
func (t *turn) retrace(o *option) (touched, skipped int, arrived bool) {
	from, trail := o.origin(), t.trail
	since := t.since
	if from != engine.Off && !o.landsOn(from) && !o.refills(from) {
		since = max(since, t.spots[from].lifted)
	}
	for i, l := range slices.Backward(trail) {
		// A piece that enters has no lift to begin at, but it began after any
		// other was put back.
		if l.serial <= since || from == engine.Off && t.picture[l.spot].count > 0 {
			trail = trail[i+1:]
			break
		}
	}
	last := true
	for _, step := range slices.Backward(o.Steps) {
		if step.Kind != engine.Play {
			continue
		}
		i := len(trail) - 1
		for i >= 0 && trail[i].spot != step.To {
			i--
		}
		switch {
		case last:
			arrived, last = i >= 0, false
		case i >= 0:
			touched++
		default:
			skipped++
		}
		if i >= 0 {
			trail = trail[:i]
		}
	}
	return touched, skipped, arrived
}

// bestRoutes keeps the readings with the most evidence. Of those with the same
// result, it keeps the shortest.
func (t *turn) bestRoutes(readings []reading) []reading {
	// Where a Reserve fills the origin, only the lift tells which piece it was.
	if !slices.ContainsFunc(readings, func(r reading) bool { return r.origin() == engine.Off }) {
		readings = prefer(readings, func(r reading) int64 { return int64(t.spots[r.origin()].lifted) })
	}
	readings = prefer(readings, func(r reading) int64 { return int64(r.touched) })
	readings = preferring(readings, func(r reading) bool { return r.left.within(t.owed, nil) })
	readings = preferring(readings, func(r reading) bool { return r.skipped == 0 })
	slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Compare(a.skipped, b.skipped) })
	var distinct []reading
	for _, r := range readings {
		if !slices.ContainsFunc(distinct, func(d reading) bool { return d.After == r.After }) {
			distinct = append(distinct, r)
		}
	}
	return distinct
}

// underway reports whether the surface could be an option in the making: its
// piece in the hand or on one of its landings, and some of its chores done.
func (t *turn) underway(o *option) bool {
	from := o.origin()
	if len(o.Steps) == 0 || from != engine.Off && !t.gap.lacks(from) {
		return false
	}
	resting := 0
	for _, f := range t.gap {
		switch {
		case f.by < 0 && (f.spot == from || o.removes(f.spot)):
		case f.by > 0 && o.landsOn(f.spot) && resting == 0 && t.spots[f.spot].square == t.want(o)[o.landing()].square:
			resting++
		default:
			return false
		}
	}
	return from != engine.Off || resting > 0
}
