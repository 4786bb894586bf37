package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// Status is all that the table needs to know of the referee between two verdicts. Most of
// it is about the best reading.
type Status struct {
	Cost   int // of two referees, the one with the lower explains the board better
	Wrong  int // the pieces that it cannot account for
	Strays int // those of them that stand where it has none

	Moved       bool // the pieces differ from the position, chores from earlier moves apart
	Exact       bool // it has every piece where it stands, and none in a hand
	Begun       bool // a legal move has been begun or made
	Undisturbed bool // the position stands, but for a piece that may be being set straight

	// OwnPieces says that the board is wrong in a way that is this game's to mend, though it may
	// look like a new set-up.
	OwnPieces bool

	// Pending says that a move stands which will be taken with no button pressed. Hands
	// finished it at MadeAt, and only the referee's own wait is left.
	Pending bool
	MadeAt  time.Duration

	Mismatch  bool          // one has been called, and not yet mended
	Reason    engine.Reason // of that, or else why the piece in the hand may not move
	Returning bool          // pieces are being guided home
	Asking    bool          // a question is open

	WantsOK   bool // ok would take a move, or ask about one
	TakesBack bool // ok would take a move back, whose pieces stand where they did before it
	CanVouch  bool // a sensor or two could be what the table is blinking at
}

// Status returns the referee's own copy, which is worked out once for each revision. Do not change it.
func (r *Referee) Status() *Status {
	if r.statusAt == r.revision {
		return &r.status
	}
	best, moved := r.readings[0], r.piecesHaveMoved()
	onePieceIsUp := best.gap.pieces() == 1 && best.missing == 1
	straightened := onePieceIsUp && !r.longStill && !best.decides()
	r.statusAt, r.status = r.revision, Status{
		Cost: best.cost(), Wrong: best.astray(), Strays: best.strays,
		Moved:       moved || slices.ContainsFunc(r.readings, r.playedInPlace),
		Exact:       best.astray() == 0 && !best.holdsAPiece(),
		Begun:       best.astray() == 0 && (best.moveBegun || best.move != nil),
		Undisturbed: !moved || straightened,
		Pending:     best.astray() == 0 && best.needsNoOK(),
		MadeAt:      r.madeAt(best),
		Mismatch:    r.mismatch,
		Reason:      r.heldPieceRefusal.reason,
		Returning:   r.beingTakenBack != nil,
		Asking:      r.question != nil,
		WantsOK:     r.wantsOK(),
		OwnPieces:   r.hasOwnPieces(best),
		CanVouch:    len(r.waysToBlame()) > 0,
	}
	if r.mismatch {
		r.status.Reason = r.mismatchRefusal.reason
	}
	if tied := tiedWithFirst(r.readingsForOK()); len(tied) == 1 {
		r.status.TakesBack = tied[0].movesBack > 0 && tied[0].move == nil
	}
	return &r.status
}

// piecesHaveMoved reports whether the surface differs from the position, owed chores apart.
func (r *Referee) piecesHaveMoved() bool {
	var buffer [16]difference
	return slices.ContainsFunc(r.compare(buffer[:0], r.turn.picture), func(d difference) bool { return d.excused(r.owedChores) != d.extra })
}

// hasOwnPieces is true if one piece has been carried off its place in a game with no take-backs,
// or if some are being asked for and the rest stand right.
func (r *Referee) hasOwnPieces(best *reading) bool {
	if r.wasCleared || r.wasBare {
		return false
	}
	if best.strays == 0 && best.changesNothing() {
		return r.mismatch && len(best.gap) > 0 && !r.isBare()
	}
	w, found := r.wrongMoveIn(best.gap)
	hasTakeBacks := r.allowed.NoTakeBack == "" && !r.game.Final
	if !found || w.from == engine.Off || hasTakeBacks {
		return false
	}
	liftedAt, felt := r.liftedAt(w.from)
	return felt && r.cell(r.top(w.to)).changedAt-liftedAt <= heldPieceWait
}

// playedInPlace reports whether hands have been felt to make a play that leaves the picture as
// it was, as when a man enters with a hit.
func (r *Referee) playedInPlace(rd *reading) bool {
	asGoodAsAny := rd.isExact() && rd.cost() <= r.readings[0].cost()+tieMargin
	wasFelt := rd.skippedLandings == 0 && rd.arrows > 0
	return asGoodAsAny && wasFelt && r.allTouched(rd)
}

// needsNoOK reports whether a reading begins with a move that counts without ok. A play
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
	if landed := r.landedAt(rd.decisionTouches &^ rd.choreTouches); landed != -forever {
		return landed
	}
	return r.changedAt
}
