package referee

// tally is all that tells against a reading.
type tally struct {
	moves, takeBacks, arrows int

	unclaimedCost int // what the touches that it does not claim cost; see touchCost

	skippedLandings, brushedLandings int // landings on the way that were not felt, and barely felt
	swapsFelt                        int // lone pieces that were felt giving way to others
	stopsShort                       int // jumps that cost their piece, ended by a reply and not by ok
	unfeltLifts                      int
	unfeltLandings                   int // at the end of a route, or any at all of the take-backs
	unliftedTakeBacks                int // whose pieces have not been touched, though others may have come in their stead
	unwatchedLandings                int // the same, while no sensor was read

	overlaps                  int // a lift before the landing of the move before
	earlyLifts, earlyLandings int // before those of the move before
	reversals                 int // a move, whole, before the move before was begun
	landingsBeforeLift        int // a landing before its own lift
	earlyRefills              int // a chore that filled the origin before the piece had landed

	choresLeft              int  // left undone
	moveBegun, restsMidMove bool // a further move is under way, and its piece is on a landing
	missing, strays         int  // pieces that no legal move accounts for
	wrongMoves              int  // 1 if those are all one wrong move
}

// The costs. Their sizes matter only as they compare, and each comment gives a
// comparison that must hold.
const (
	moveCost        = 40
	takeBackCost    = 100 // more than two moves, which kings could make instead
	eachFurtherCost = 50
	arrowCost       = 1 // of stages that look alike, the earliest

	skipCost       = 30 // once, so that two routes with no landing felt tie
	eachSkipCost   = 2  // and of those with one result, the shortest
	eachBrushCost  = 1  // a brush is the least of evidence, since noise looks the same
	stopCost       = 60 // more than the same jump going on past a piece in the hand
	swapGain       = 20
	unfeltLiftCost = 20
	unfeltCost     = 120 // more than a missing piece: it may be in a hand
	unwatchedCost  = 30  // one move that leaves no sign loses to a move begun, two do not

	overlapCost           = 30
	earlyLiftCost         = 40 // two moves with it and an overlap tie with two take-backs
	earlyLandingCost      = 70 // more than a move: a jump does not go on round a whole reply
	reversalCost          = 20 // with both of those, more than two take-backs less two moves
	landingBeforeLiftCost = 80
	refillCost            = 40

	choresCost       = 40
	lateChoreCost    = 30 // for each, once a reply has been made
	begunCost        = 60
	restingCost      = 40 // with begunCost, more than a jump that stops here with chores left
	missingCost      = 100
	strayCost        = 200
	lacksTouchesCost = 200 // with a piece in the hand, more than one that was carried astray

	liftCost      = 10
	longLiftCost  = 25 // longer than it takes to straighten a piece
	heldLiftCost  = 70 // through other moves: more than a move away and another into its place
	putBackCost   = 10
	pauseCost     = 20 // a landing that could be a slow slide
	landingCost   = 50
	withdrawnCost = 90  // it rested, and left again
	finalCost     = 200 // the same, where no move may be thought better of
)

// The margins within which a rival is heeded.
const (
	tieMargin    = 9   // no evidence parts the two
	closeMargin  = 50  // what hands have yet to do could part them
	mostDisorder = 200 // with more, pieces are being set up, not played
	farMargin    = 220 // further back than this, a reading is not followed up
)

// cost ranks readings, the lowest first.
func (t *tally) cost() int {
	begun := begunCost
	if t.arrows > 0 && t.strays > 0 { // its piece is the stray, so it speaks for no earlier arrow
		begun = missingCost
	}
	return t.fixedCost() + t.unclaimedCost - t.swapsFelt*swapGain +
		oneIf(t.choresLeft > 0)*choresCost + oneIf(t.moveBegun)*begun + oneIf(t.restsMidMove)*restingCost +
		oneIf(t.moves > 1)*t.choresLeft*lateChoreCost + oneIf(t.wrongMoves == 0)*t.missing*missingCost + t.strays*strayCost + oneIf(t.lacksTouches())*lacksTouchesCost
}

// lacksTouches is true of a story that only the picture speaks for.
func (t *tally) lacksTouches() bool {
	if t.arrows == 0 {
		return t.unliftedTakeBacks > 0
	}
	cameFromNowhere := t.strays > t.missing+oneIf(t.moveBegun)
	hitUnfeltAmongStrays := t.skippedLandings > 0 && t.astray() > 0
	return t.unfeltLifts > 0 || cameFromNowhere || hitUnfeltAmongStrays
}

// fixedCost is the part of the cost that no further move can bring down.
func (t *tally) fixedCost() int {
	return t.moves*moveCost + takeBacksCost(t.takeBacks) + t.arrows*arrowCost +
		oneIf(t.skippedLandings+t.brushedLandings > 0)*skipCost + t.skippedLandings*eachSkipCost + t.brushedLandings*eachBrushCost +
		t.unfeltLifts*unfeltLiftCost + t.unfeltLandings*unfeltCost + t.unwatchedLandings*unwatchedCost +
		t.earlyRefills*refillCost + t.stopsShort*stopCost + t.disorder()
}

// disorder is the cost of touches that came in the wrong order.
func (t *tally) disorder() int {
	return t.overlaps*overlapCost + t.earlyLifts*earlyLiftCost + t.earlyLandings*earlyLandingCost + t.reversals*reversalCost +
		t.landingsBeforeLift*landingBeforeLiftCost
}

func takeBacksCost(n int) int { return oneIf(n > 0)*takeBackCost + max(n-1, 0)*eachFurtherCost }

// touchCost is that of one among the touches that a reading leaves unexplained.
func (s *search) touchCost(i int, unexplained touchSet) int {
	t, next := &s.touches[i], s.undoneBy[i]
	lasted := t.until - t.at
	if t.feel == Empty {
		switch meanwhile := s.landings.after(i).before(next).size(); {
		case meanwhile > oneIf(lasted <= straightenTime):
			return heldLiftCost
		case next != 0 && lasted > straightenTime:
			return longLiftCost
		}
		return liftCost
	}
	switch {
	case unexplained&s.undoes[i] != 0:
		return putBackCost
	case next == 0:
		return landingCost
	case lasted < slideTime && s.touches[next].until-t.until > straightenTime:
		return pauseCost
	case s.game.Final:
		return finalCost
	}
	return withdrawnCost
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
