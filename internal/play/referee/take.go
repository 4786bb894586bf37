package referee

import (
	"time"

	"parlour/engine"
)

// take makes a reading's decision the referee's, and keeps the touches that could
// belong to what follows.
func (r *Referee) take(now time.Duration, rd *reading) Verdict {
	v := Verdict{Kind: Played, Back: rd.movesBack, Move: rd.move, MadeAt: now}
	if rd.needsNoOK() {
		v.MadeAt = r.madeAt(rd)
	}
	chores, after := r.owedChores, rd.turn.position
	if rd.movesBack > 0 {
		chores = rd.possibleChores
	}
	r.unfelt, r.revocableTurn, r.playedAgain = Unfelt{}, nil, engine.Off
	if rd.movesBack > 0 && rd.move != nil {
		r.playedAgain = steps(rd.move.Steps).landing()
	}
	if rd.move != nil {
		chores, after = chores.withChores(rd.move.Steps), rd.move.After
		r.unfelt = r.unfeltOf(rd)
		v.Unfelt = r.unfelt.Cells()
		if _, wins := rd.move.After.Result(); wins && len(v.Unfelt) > 0 {
			r.revocableTurn = rd.turn
		}
	}
	r.owedChores, _ = r.compare(nil, pictureOf(r.board, after)).split(chores)
	r.trustPieces(after)

	if rd.stage == nil && !rd.restsMidMove { // pieces that stand astray now are not part of a later move
		strays, _ := r.cellsOf(rd.gap)
		r.markStrays(strays)
	}
	r.lastTaken = unfeltJourney
	if rd.move != nil && rd.stage == nil {
		r.lastTaken.liftedAt = rd.liftedAt
	}
	r.forget(rd.decisionTouches, rd.claimed, rd.decisionTouches.last()+1)
	if endsAPlay := rd.stage != nil && rd.move != nil; endsAPlay { // the next cannot begin before its spin
		r.touches = r.touches[:0]
	}
	r.blame.confirm()
	r.takenAt = now
	r.beingTakenBack, r.mismatch, r.question = nil, false, nil
	r.unwatched = r.unwatched && rd.moves > 1
	clear(r.turns)
	r.revision++
	return v
}
