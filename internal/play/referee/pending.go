package referee

import "time"

// This file tells the table what the referee is about to do.

// Pending reports whether a move stands that will be taken with no button pressed, and
// when hands finished it. Only the referee's own wait is left.
func (r *Referee) Pending() (madeAt time.Duration, pending bool) {
	best := r.readings[0]
	if best.wrong() > 0 || !best.needsNoOK() {
		return 0, false
	}
	return r.madeAt(best), true
}

// needsNoOK reports whether a reading begins with a move that is whole without ok. A play
// with the Indicator needs it unless it wins, and so does a jump that could go on.
func (rd *reading) needsNoOK() bool {
	if rd.move == nil {
		return false
	}
	if rd.stage != nil {
		_, wins := rd.move.After.Result()
		return wins
	}
	return !rd.mayGoOn()
}

// madeAt is when a reading's first move landed or, with no landing felt, when hands last
// touched the board.
func (r *Referee) madeAt(rd *reading) time.Duration {
	if landed := r.landedAt(rd.decided &^ rd.choreTouches); landed != -forever {
		return landed
	}
	return r.changedAt
}

// WouldTakeBack reports whether ok would take a move back, because its pieces stand where
// they did before it.
func (r *Referee) WouldTakeBack() bool {
	tied := tiedWithFirst(r.wholeReadings())
	return len(tied) == 1 && tied[0].back > 0 && tied[0].move == nil
}
