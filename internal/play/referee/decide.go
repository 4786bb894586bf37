package referee

// This file says when the best reading is taken with no button pressed.
//
// After every touch the readings are ranked by cost. At every scan, the best one's
// decision (its take-backs and its first move) is put to the rules below, in their order.
// Each rule is a reason to wait. The decision is taken at the first scan at which none
// holds. Only that first move is taken: the touches of any later one are kept, and read
// again from the new position.
//
// For example, in Checkers, where TestTheExample checks these times:
//
//	1.0 lift g6    Black picks up 15
//	1.3 lift d3    White picks up 25, early
//	1.6 place e4   Black lands on 22, having jumped 18
//	1.9 lift f5    White's 18 comes off
//	2.2 place f5   White lands on 18, having jumped 22
//	2.5 lift e4    Black's man comes off
//
// From 1.6 s the best reading begins with 15x22. pieceIsLanding holds it until 1.72 s.
// Then moveHasNotSettled holds it until 2.0 s, which is 0.4 s after its landing. White's
// early piece does not hold it up, because the reading explains that as his reply, begun.
// No other first move is nearly as cheap, so 15x22 is taken at 2.0 s. In the same way,
// 25x18 is taken 0.4 s after its own landing, at 2.6 s.

import (
	"slices"
	"time"

	"parlour/engine"
)

// reasonToWait is one rule. It reports whether a reading's decision must not be taken yet.
type reasonToWait struct {
	name  string
	holds func(r *Referee, now time.Duration, best *reading) bool
}

var reasonsToWait = []reasonToWait{
	// These are for every reading.
	{"nothingIsDecided", nothingIsDecided},
	{"pieceIsLanding", pieceIsLanding},
	{"landingIsInDoubt", landingIsInDoubt},
	{"rivalIsAsGood", rivalIsAsGood},
	{"rivalMayOvertake", rivalMayOvertake},
	{"pawnMayHaveBeenCarried", pawnMayHaveBeenCarried},
	{"anotherPieceLanded", anotherPieceLanded},

	// Each of these is for one kind of reading.
	{"replyIsInDisorder", replyIsInDisorder},
	{"playNeedsOK", playNeedsOK},
	{"jumpMayGoOn", jumpMayGoOn},
	{"boardIsNotStill", boardIsNotStill},
	{"moveHasNotSettled", moveHasNotSettled},
}

// waitingFor names the first rule that holds, or is empty if the decision is to be taken now.
func (r *Referee) waitingFor(now time.Duration, best *reading) string {
	for _, rule := range reasonsToWait {
		if rule.holds(r, now, best) {
			return rule.name
		}
	}
	return ""
}

// kind is what sort of evidence a reading's decision rests on.
type kind uint8

const (
	plainMove kind = iota // a move or a take-back whose touches were felt in their order
	repliedTo             // the next move has been made too
	wholePlay             // all the arrows of a turn with the Indicator
	openJump              // a jump that could stop here, or go on
	unwatched             // only the picture speaks for it, as after a power cut
)

func (r *Referee) kindOf(rd *reading) kind {
	switch {
	case rd.moves > 1:
		return repliedTo
	case rd.stage != nil && rd.move != nil:
		return wholePlay
	case rd.mayGoOn():
		return openJump
	case r.dark || rd.stage != nil:
		return unwatched
	}
	return plainMove
}

// nothingIsDecided: the best reading has no whole move and no take-back.
func nothingIsDecided(_ *Referee, _ time.Duration, best *reading) bool { return !best.decides() }

// pieceIsLanding: a piece has only just been felt, and may be sliding past.
func pieceIsLanding(r *Referee, now time.Duration, _ *reading) bool {
	return now-r.arrivedAt < restTime
}

// landingIsInDoubt: a landing was not felt, or did not follow its own lift. A piece that is
// only being held looks the same, so hands get time to put it down. A reading that is
// nearly as long as readings get cannot wait, or the next move would not fit in it.
func landingIsInDoubt(r *Referee, now time.Duration, best *reading) bool {
	doubtful := best.unfeltLandings+best.backwards+best.unliftedTakeBacks > 0
	return doubtful && best.moves < Depth-1 && !r.still(now, patience)
}

// rivalIsAsGood: a reading with another decision explains the touches as well. While a
// hand is at work, it need only be nearly as good.
func rivalIsAsGood(r *Referee, now time.Duration, best *reading) bool {
	for _, rival := range r.readings {
		if rival.agrees(best.decision) {
			continue
		}
		rivalHoldsAPiece := rival.inHand() && rival.decides() && !r.still(now, patience)
		handMayPartThem := (best.inHand() || rivalHoldsAPiece) && !slices.Equal(best.gap, rival.gap)
		isClose := rival.cost() <= best.cost()+closeCall && best.moves < Depth-1
		if rival.tiesWith(best) || handMayPartThem && isClose {
			return true
		}
	}
	return false
}

// rivalMayOvertake: a reading with another decision lacks only what a hand may be about
// to do. See rivals.go.
func rivalMayOvertake(r *Referee, now time.Duration, best *reading) bool {
	return slices.ContainsFunc(r.readings, func(rival *reading) bool {
		return !rival.agrees(best.decision) && r.mayOvertake(now, rival, best)
	})
}

// pawnMayHaveBeenCarried: in Touché a pawn seems to have entered, but one of the same shape
// was lifted before it and has not come down. They may be the same pawn.
func pawnMayHaveBeenCarried(r *Referee, _ time.Duration, best *reading) bool {
	return r.carriedFrom(best) != engine.Off
}

// anotherPieceLanded: a take-back, or a landing before its own lift, leaves a piece in a hand,
// and the touches say that this is the very piece that has landed. See goal.go.
func anotherPieceLanded(r *Referee, _ time.Duration, best *reading) bool {
	isUnusual := best.back > 0 || best.backwards > 0
	return isUnusual && best.inHand() && r.isContradicted(best)
}

// mostWrong is how many pieces may be astray while a move that has been replied to is
// taken. More are a knock.
const mostWrong = 2

// replyIsInDisorder: a reply shows that the move before it was finished, so that needs no
// settling. But if pieces are astray, both moves must have been made in good order, and
// those pieces must have nothing to do with them.
func replyIsInDisorder(r *Referee, now time.Duration, best *reading) bool {
	if r.kindOf(best) != repliedTo || best.wrong() == 0 {
		return false
	}
	for i, t := range r.touches {
		if best.claimed.has(i) && best.gap.has(t.cell.spot) {
			return true
		}
	}
	orderlyCost := best.moves*(moveCost+overlapCost) + takeBacksCost(best.takeBacks)
	return now-r.arrivedAt < glitchTime || best.wrong() > mostWrong || best.storyCost() > orderlyCost
}

// playNeedsOK: arrows may be played again in another way until ok is pressed. Only a play
// that wins is taken without it, once it has been felt and has settled.
func playNeedsOK(r *Referee, now time.Duration, best *reading) bool {
	if r.kindOf(best) != wholePlay {
		return false
	}
	felt := best.exact() && best.skipped == 0 && r.moved()
	beingMended := r.returning != nil || r.mismatch
	return !best.needsNoOK() || !felt || beingMended || !r.still(now, r.settle)
}

// jumpMayGoOn: the jump is over only at ok, or once the next player has had his piece in
// hand for longer than it takes to set one straight.
func jumpMayGoOn(r *Referee, now time.Duration, best *reading) bool {
	if r.kindOf(best) != openJump {
		return false
	}
	jumperStands := r.picture[best.latest.landing()] != 0
	replyIsInHand := best.wrong() == 0 && best.begun && now-r.changedAt >= straightenTime
	return !jumperStands || !replyIsInHand
}

// boardIsNotStill: with no touches to go by, every piece must be accounted for, and the
// whole board must have settled.
func boardIsNotStill(r *Referee, now time.Duration, best *reading) bool {
	return r.kindOf(best) == unwatched && (best.wrong() > 0 || !r.still(now, r.settle))
}

// moveHasNotSettled: the piece must have stood for the settling time, 0.4 s by default.
// Nothing may be unexplained, but for pieces that were lifted after it landed.
func moveHasNotSettled(r *Referee, now time.Duration, best *reading) bool {
	if r.kindOf(best) != plainMove {
		return false
	}
	landedAt := r.landedAt(best.decided)
	if allLifts := landedAt == -forever; allLifts { // which pieces that are being held are too
		return best.wrong() > 0 || !r.still(now, patience)
	}
	if now-landedAt < r.settle || best.gap.lacks(best.latest.landing()) {
		return true
	}
	cameFirst := func(d difference) bool {
		liftedAt, _ := r.liftedAt(d.spot)
		return d.by > 0 || liftedAt-landedAt <= bounceTime
	}
	return best.wrong() > 0 && slices.ContainsFunc(best.gap, cameFirst)
}
