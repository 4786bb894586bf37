package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// This file forgets what time has made stale.

// mostKnocked is how many pieces a knock may displace. With more, the board is being cleared.
const mostKnocked = 8

// mostInHands is how many pieces two players may be holding in the course of play.
const mostInHands = 4

func (r *Referee) isBare() bool {
	return !slices.ContainsFunc(r.picture, func(felt pile) bool { return felt != 0 })
}

// staleTouches reports whether pairs of touches that undo each other should now be forgotten, and
// which to spare. Say that a player lifts a man from f7, tries him on g6, and puts him back. Once
// the position stands again, the touches of g6 go, so that they cannot count towards his real move.
// Those of f7 stay until missingLimit. In Military Checkers, what looks like the man coming home
// may be a Reserve filling his square while he is still in the hand. So the earlier touches of any
// square that could be filled in that way stay too.
func (r *Referee) staleTouches(now time.Duration) (spared touchSet, due bool) {
	best, last := r.readings[0], len(r.touches)-1
	switch {
	case r.game.Spins() || last < 1 || !r.stillFor(now, glitchTime):
		return 0, false
	case best.decides() || len(best.gap) > 0:
		return 0, best.astray() > mostKnocked && r.stillFor(now, missingLimit)
	case r.stillFor(now, missingLimit):
		return 0, true
	}
	landing := r.touches[last]
	lift := slices.IndexFunc(r.touches, func(t touch) bool { return t.cell == landing.cell && t.until == landing.at })
	spared = setOf(lift) | setOf(last)
	for i, t := range r.touches[:lift+1] {
		if r.turn.mayFillFromBeside(t.cell.spot) {
			spared |= setOf(i)
		}
	}
	return spared, lift != noTouch && landing.feel != Empty
}

// expire drops what time has made stale.
func (r *Referee) expire(now time.Duration) {
	if len(r.owedChores) > 0 && r.readings[0].movesBack == 0 && r.dropDoneChores(now) {
		r.reread()
	}
	if spared, due := r.staleTouches(now); due && r.forget(0, spared, len(r.touches)) {
		r.reread()
	}
	if r.revocableTurn != nil && now-r.takenAt >= missingLimit {
		r.revocableTurn = nil
		r.reread()
	}
	if len(r.unfelt.Played)+len(r.unfelt.Lift)+len(r.unfelt.Place) > 0 && now-r.takenAt >= unfeltTime {
		r.unfelt = Unfelt{}
		r.revision++
	}
	if !r.handsStopped && r.stillFor(now, strayLimit) {
		r.handsStopped = true
		r.lookAgain()
	}
	if !r.longStill && r.stillFor(now, heldPieceWait) {
		r.longStill = true
		r.lookAgain()
	}
}

// dropDoneChores forgets the owed chores whose spots have been right for longer than a glitch.
// It reports whether there were any.
func (r *Referee) dropDoneChores(now time.Duration) bool {
	var buffer [16]difference
	g, before := r.compare(buffer[:0], r.turn.picture), len(r.owedChores)
	hasJustChanged := func(c engine.Cell) bool { return now-max(r.cell(c).changedAt, r.takenAt) < glitchTime }
	r.owedChores = slices.DeleteFunc(r.owedChores, func(d difference) bool {
		return d.excused(g) == 0 && !slices.ContainsFunc(r.board.Spots[d.spot], hasJustChanged)
	})
	return len(r.owedChores) < before
}

// lookAgain reads an unchanged surface again, because some readings, such as a wrong move, are
// only considered once hands have stopped.
func (r *Referee) lookAgain() {
	if r.piecesHaveMoved() || r.beingTakenBack != nil || r.piecesAreSwapped {
		r.reread()
	}
}
