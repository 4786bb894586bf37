package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// Status is all that the table needs to know of the referee between two verdicts. Most of
// it is about the best reading.
type Status struct {
	Cost   int // of two referees, the one with the lower has the better story
	Wrong  int // the pieces that it cannot account for
	Strays int // those of them that stand where it has none

	Moved       bool // the pieces differ from the position, chores from earlier moves apart
	Exact       bool // it has every piece where it stands, and none in a hand
	Begun       bool // a legal move has been begun or made
	Undisturbed bool // the position stands, but for a piece that may be being set straight

	// OwnPieces says that the board, though wrong, still has this game's pieces on it: one has
	// been carried where it may not go, or those that are left stand in their places.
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

// Status is worked out once for each revision. Do not change it.
func (r *Referee) Status() *Status {
	if r.statusAt == r.revision {
		return &r.status
	}
	best, moved := r.readings[0], r.moved()
	straightened := !r.longStill && !best.decides() && best.gap.pieces() == 1 && best.missing == 1
	r.statusAt, r.status = r.revision, Status{
		Cost: best.cost(), Wrong: best.wrong(), Strays: best.strays,
		Moved:       moved || slices.ContainsFunc(r.readings, r.playedInPlace),
		Exact:       best.wrong() == 0 && !best.inHand(),
		Begun:       best.wrong() == 0 && (best.begun || best.move != nil),
		Undisturbed: !moved || straightened,
		Pending:     best.wrong() == 0 && best.needsNoOK(),
		MadeAt:      r.madeAt(best),
		Mismatch:    r.mismatch,
		Reason:      r.lifted.reason,
		Returning:   r.returning != nil,
		Asking:      r.question != nil,
		WantsOK:     r.wantsOK(),
		CanVouch:    len(r.explanations()) > 0,
	}
	if w, found := r.wrongMoveIn(best.gap); found && !r.swept {
		r.status.OwnPieces = w.from != engine.Off && r.carried(best.gap)
	} else if best.strays == 0 && best.missing > 0 {
		r.status.OwnPieces = slices.ContainsFunc(r.picture, func(felt pile) bool { return felt != 0 }) && best.missing <= mostAstray
	}
	if r.mismatch {
		r.status.Reason = r.called.reason
	}
	if tied := tiedWithFirst(r.wholeReadings()); len(tied) == 1 {
		r.status.TakesBack = tied[0].back > 0 && tied[0].move == nil
	}
	return &r.status
}

// moved reports whether the surface differs from the position, owed chores apart.
func (r *Referee) moved() bool {
	var buffer [16]difference
	return slices.ContainsFunc(r.compare(buffer[:0], r.turn.picture), func(d difference) bool { return d.excused(r.owed) != d.by })
}

// playedInPlace reports whether hands have been felt to make a play that leaves the picture as
// it was, as when a man enters with a hit.
func (r *Referee) playedInPlace(rd *reading) bool {
	asGoodAsAny := rd.exact() && rd.cost() <= r.readings[0].cost()+tie
	return asGoodAsAny && rd.arrows > 0 && rd.skipped == 0 && r.allTouched(rd)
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
