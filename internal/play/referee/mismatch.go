package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// This file says what happens when no reading accounts for the board.

// sound reports whether every piece stands where the position or a move could have it. A piece
// that the players are being asked for is not taken to lie on top of one that it hits.
func (r *Referee) sound() bool {
	return slices.ContainsFunc(r.readings, func(rd *reading) bool {
		allDown := rd.wrong() == 0 && !rd.inHand()
		return allDown && r.credible(rd) && !(r.mismatch && rd.hitsUnfelt())
	})
}

// credible reports whether a reading deserves to be offered. Take-backs need few
// touches, so only the best reading and its ties may have any, and a route must not be
// far behind another.
func (r *Referee) credible(rd *reading) bool {
	best := r.readings[0]
	switch {
	case rd == best, rd.takesBackWhatLooksStraightened(best):
		return true
	case rd.back > 0, rd.farFetched():
		return false
	}
	return rd.stage != nil || !best.decides() || rd.cost() <= best.cost()+closeCall
}

// watchMismatch calls a mismatch when trouble has lasted, and ends it when the surface has
// been sound for a moment.
func (r *Referee) watchMismatch(now time.Duration) Verdict {
	best := r.readings[0]
	goal := r.goal()
	// Two pieces that are only missing may be in two hands, unless more has happened.
	moreHasHappened := goal.decides() || goal.resting || r.mismatch
	misplaced := goal.strays > 0 || goal.missing > 1 && moreHasHappened
	switch {
	case r.refused || r.returning != nil:
	case r.sound():
		if r.mismatch && !r.swapped && r.still(now, restTime) {
			r.endMismatch()
		}
	case r.wasCarried(now, best):
		r.callStrays([]engine.Cell{r.top(best.latest.landing())})
		r.reread()
	case misplaced && r.still(now, r.timeToFinish()), r.still(now, missingLimit):
		return r.judgeTrouble(now)
	}
	return Verdict{}
}

// timeToFinish is how long the board may be still with pieces astray. It is longer if hands may
// yet make sense of it: a player who lifted his piece early may be holding it, or the arrows of
// a play may be being played in another order.
func (r *Referee) timeToFinish() time.Duration {
	best := r.readings[0]
	onePieceMayBeHeld := best.strays == 0 && best.missing <= 1
	playMayBeOutOfOrder := r.game.Spins() && slices.ContainsFunc(r.readings, (*reading).exact)
	if onePieceMayBeHeld || playMayBeOutOfOrder {
		return holdLimit
	}
	return strayLimit
}

func (r *Referee) endMismatch() {
	r.mismatch = false
	if !r.readings[0].decides() && !r.moved() { // the mending is no evidence
		r.touches = r.touches[:0]
	}
	r.reread()
}

// judgeTrouble looks once at each still board that no reading accounts for.
func (r *Referee) judgeTrouble(now time.Duration) Verdict {
	if r.judgedAt != r.revision {
		if v := r.offerPicture(now); v.Kind != Nothing {
			return v
		}
		r.ruleOut(r.goal())
		r.called = r.refuse(r.goal(), true)
		r.revision++
		r.judgedAt = r.revision
	}
	if r.mismatch {
		return Verdict{}
	}
	return r.callMismatch()
}

// offerPicture goes by the picture alone, where the touches make no sense. A board that is
// exactly what a legal move leaves, as after a wrong move has been mended, is that move if
// no other is allowed. Otherwise the players are asked, once.
func (r *Referee) offerPicture(now time.Duration) Verdict {
	if r.game.Spins() || r.swept || slices.Equal(r.declined, r.picture) {
		return Verdict{}
	}
	var fitting []*reading
	moves := r.turn.legal()
	for i := range moves {
		after := r.turnAt(moves[i].After)
		if len(r.compare(nil, after.picture)) == 0 && len(r.carriesTo(after.position, nil)) == 0 {
			all := (^touchSet(0)).before(len(r.touches))
			fitting = append(fitting, &reading{decision: decision{move: &moves[i], from: r.turn}, turn: after, claimed: all, decided: all})
		}
	}
	switch {
	case len(fitting) == 0:
		return Verdict{}
	case r.terms.Only != nil:
		return r.take(now, fitting[0], false)
	}
	r.declined = slices.Clone(r.picture)
	return r.ask(append(tiedWithFirst(fitting), &reading{turn: r.turn})).announce()
}

// wasCarried reports whether a pawn that seemed to enter has outlasted the doubt in
// pawnMayHaveBeenCarried: the one that was lifted has been away for too long to be in the
// next player's hand. That is sooner if it could not move, as beginners often try.
func (r *Referee) wasCarried(now time.Duration, rd *reading) bool {
	from := r.carriedFrom(rd)
	if from == engine.Off || !r.still(now, patience) {
		return false
	}
	couldMove := slices.ContainsFunc(rd.from.legal(), func(m engine.Move) bool { return steps(m.Steps).origin() == from })
	return !couldMove || r.still(now, holdLimit)
}

// ruleOut bars from any move the strays of a reading that the players are being
// asked to restore, and the landings that it had no use for.
func (r *Referee) ruleOut(rd *reading) {
	if isHalfAJump := rd.resting && rd.wrong() == 0; isHalfAJump || r.game.Spins() {
		return
	}
	r.doubtReplacedPiece(rd)
	lift, _ := r.cellsOf(rd.gap)
	r.callStrays(lift)
	if rd.wrong() > 0 && !rd.begun {
		r.forget(0, rd.claimed, len(r.touches))
	}
	r.reread()
}

// forgetIfMended drops the touches of a cell once its spot is as the lights were asking for it.
// They were no move.
func (r *Referee) forgetIfMended(c *cell) {
	if last := r.lastTouch(c); last != noTouch && r.picture[c.spot] == r.turn.picture[c.spot] {
		r.forget(only(last), 0, 0)
	}
}

func (r *Referee) callMismatch() Verdict {
	r.mismatch = true
	r.revision++
	r.called = r.refuse(r.goal(), true)
	return Verdict{Kind: Mismatch}
}
