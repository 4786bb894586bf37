package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// This file says when a reading is taken with no button pressed, when the table
// asks, and when it calls a mismatch.

// mostWrong is how many pieces may be astray while a move that has been followed
// is taken. More are a knock.
const mostWrong = 2

// due reports whether the best reading's decision is to be taken now.
func (r *Referee) due(now time.Duration, best *reading) bool {
	rested := now - r.arrivedAt
	doubtful := best.unfeltLandings+best.backwards > 0 && best.moves < Depth-1
	switch {
	case !best.decides(), rested < restTime, doubtful && !r.still(now, patience):
		return false
	case r.hasRival(now, best), r.carriedFrom(best) != engine.Off:
		return false
	case best.moves > 1: // it has been followed
		return best.wrong() == 0 || rested >= glitchTime && r.orderly(best)
	case best.stage != nil && best.move != nil: // a play waits for ok, unless it wins
		_, wins := best.move.After.Result()
		return wins && best.exact() && best.skipped == 0 && r.still(now, r.settle) && r.Moved() && r.returning == nil && !r.mismatch
	case best.mayGoOn(): // until the next player has his piece in hand
		return best.wrong() == 0 && best.begun && now-r.changedAt >= straightenTime && r.picture[best.latest.landing()] != 0
	case r.dark || best.stage != nil:
		return best.wrong() == 0 && r.still(now, r.settle)
	}
	return r.settled(now, best)
}

// carriedFrom is where a piece that seems to have entered may have come from instead: one
// was lifted there before it landed, and has not been felt since. Otherwise it is Off.
func (r *Referee) carriedFrom(rd *reading) engine.Spot {
	if rd.moves != 1 || rd.stage != nil || rd.latest.origin() != engine.Off {
		return engine.Off
	}
	entered := r.cell(r.top(rd.latest.landing())).feel
	for _, t := range r.touches {
		if t.feel == Empty && t.until == forever && t.at < rd.latest.landed && t.cell.lifted == entered && rd.gap.lacks(t.cell.spot) {
			return t.cell.spot
		}
	}
	return engine.Off
}

// wasCarried reports whether that piece has been away for too long to be in the next
// player's hand. That is sooner if it could not move, as beginners often try.
func (r *Referee) wasCarried(now time.Duration, rd *reading) bool {
	from := r.carriedFrom(rd)
	return from != engine.Off && r.still(now, patience) &&
		(r.still(now, holdLimit) || !slices.ContainsFunc(rd.from.legal(), func(m engine.Move) bool { return steps(m.Steps).origin() == from }))
}

// orderly reports whether a reading's moves were made in good order, and the few
// pieces that are astray have nothing to do with them.
func (r *Referee) orderly(rd *reading) bool {
	for i, t := range r.touches {
		if rd.claimed.has(i) && slices.ContainsFunc(rd.gap, func(d difference) bool { return d.spot == t.cell.spot }) {
			return false
		}
	}
	return rd.wrong() <= mostWrong && rd.storyCost() <= rd.moves*(moveCost+overlapCost)+takeBacksCost(rd.takeBacks)
}

// settled reports whether a decision has stood for long enough. Pieces that were
// lifted once it was complete do not hold it up, nor does the next player's.
func (r *Referee) settled(now time.Duration, rd *reading) bool {
	landed := r.landedAt(rd.decided)
	if landed == -forever { // it is all lifts
		return rd.wrong() == 0 && r.still(now, patience)
	}
	if now-landed < r.settle || rd.gap.lacks(rd.latest.landing()) {
		return false
	}
	holdsItUp := func(d difference) bool {
		lifted, _ := r.liftedAt(d.spot)
		return d.by > 0 || lifted-landed <= bounceTime
	}
	return rd.wrong() == 0 || !slices.ContainsFunc(rd.gap, holdsItUp)
}

// hasRival reports whether a rival is as good as a reading, or soon could be.
func (r *Referee) hasRival(now time.Duration, rd *reading) bool {
	return slices.ContainsFunc(r.readings, func(rival *reading) bool {
		if rival.agrees(rd.decision) {
			return false
		}
		margin := tie
		handAtWork := rd.inHand() || rival.inHand() && rival.decides() && !r.still(now, patience)
		if handAtWork && rd.moves < Depth-1 && !slices.Equal(rd.gap, rival.gap) {
			margin = closeCall
		}
		return rival.cost() <= rd.cost()+margin || r.mayOvertake(now, rival, rd)
	})
}

// mayOvertake reports whether a rival lacks only what a hand may be about to do:
// put down a piece that it has just lifted, or finish the chores.
func (r *Referee) mayOvertake(now time.Duration, rival, rd *reading) bool {
	lacksOnlyChores := rival.wrong() == 0 && !rival.inHand() && rival.chores > 0
	if lacksOnlyChores && rd.moves <= 1 && rd.stage == nil && rival.storyCost()+rival.untouched <= rd.cost()+closeCall {
		return !r.still(now, straightenTime)
	}
	switch {
	case rival.strays > rd.strays, rd.moves > 2:
		return false
	case rival.storyCost() > rd.storyCost()+takeBackCost-moveCost+tie:
		return false
	case rival.back > rd.back && r.okUntil != 0: // ok is for a move, not a take-back
		return false
	}
	// With no piece out of its place, it may be that nothing has happened at all.
	unmoved := !rival.decides() && !rival.resting && rival.arrows == 0
	mayBeHeld := unmoved && max(rd.moves, rd.takeBacks) < 2 && r.okUntil == 0 && !r.still(now, patience)
	return slices.ContainsFunc(rival.gap, func(d difference) bool {
		lifted, felt := r.liftedAt(d.spot)
		justLifted := felt && now-lifted < straightenTime
		resting := rival.resting && rival.underway[0].origin() == d.spot
		return d.by < 0 && !resting && !rd.gap.lacks(d.spot) && (justLifted || mayBeHeld)
	})
}

// deadlock lists the best readings, if they differ and nothing that hands have yet
// to do will part them.
func (r *Referee) deadlock(now time.Duration) []*reading {
	best := r.readings[0]
	handsDone := r.still(now, strayLimit) && (best.exact() || r.still(now, patience))
	if r.game.Spins() || r.returning != nil || !handsDone {
		return nil
	}
	tiedExact := func(rd *reading) bool { return rd.exact() && rd.cost() <= best.cost()+tie }
	tiedRival := func(rd *reading) bool { return !rd.agrees(best.decision) && rd.cost() <= best.cost()+tie }
	if !slices.ContainsFunc(r.readings, tiedExact) || !slices.ContainsFunc(r.readings, tiedRival) {
		return nil
	}
	return tiedWithFirst(r.readings)
}

// tiedWithFirst lists the first of some ranked readings and those that tie with it, one
// for each decision.
func tiedWithFirst(readings []*reading) (tied []*reading) {
	for _, rd := range readings {
		if rd.cost() <= readings[0].cost()+tie && !slices.ContainsFunc(tied, func(t *reading) bool { return t.agrees(rd.decision) }) {
			tied = append(tied, rd)
		}
	}
	return tied
}

// sound reports whether every piece stands where the position or a move could have it.
func (r *Referee) sound() bool {
	return slices.ContainsFunc(r.readings, func(rd *reading) bool { return r.credible(rd) && rd.wrong() == 0 && !rd.inHand() })
}

// credible reports whether a reading deserves to be offered. Take-backs need few
// touches, so only the best reading may have any, and a route must not be far
// behind another.
func (r *Referee) credible(rd *reading) bool {
	best := r.readings[0]
	return rd == best || rd.back == 0 && (rd.stage != nil || !best.decides() || rd.cost() <= best.cost()+closeCall)
}

// watchMismatch calls a mismatch when trouble has lasted, and ends it when the surface has
// been sound for a moment.
func (r *Referee) watchMismatch(now time.Duration) Verdict {
	best := r.readings[0]
	misplaced := best.strays > 0 || best.decides() && best.missing > 1
	switch {
	case r.refused || r.returning != nil:
	case r.sound():
		if r.mismatch && r.still(now, restTime) {
			if r.mismatch = false; !best.decides() && !r.Moved() { // the mending is no evidence
				r.touches = r.touches[:0]
			}
			r.reread()
		}
	case r.wasCarried(now, best):
		r.callStrays([]engine.Cell{r.top(best.latest.landing())})
		r.reread()
	case misplaced && r.still(now, strayLimit), r.still(now, missingLimit):
		if r.calledAt != r.revision {
			r.ruleOut(best)
			r.calledAt, r.called = r.revision, r.refuse(r.readings[0], true)
		}
		if !r.mismatch {
			return r.callMismatch()
		}
	}
	return Verdict{}
}

// ruleOut bars from any move the strays of a reading that the players are being
// asked to restore, and the landings that it had no use for.
func (r *Referee) ruleOut(rd *reading) {
	if lift, _ := r.cellsOf(rd.gap); !rd.resting && !r.game.Spins() {
		r.callStrays(lift)
		if rd.wrong() > 0 && !rd.begun {
			r.forget(0, rd.claimed, len(r.touches))
		}
		r.reread()
	}
}

func (r *Referee) callMismatch() Verdict {
	r.mismatch, r.called = true, r.refuse(r.nearest(), true)
	r.revision++
	return Verdict{Kind: Mismatch}
}
