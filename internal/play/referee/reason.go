package referee

import (
	"cmp"
	"slices"

	"parlour/engine"
)

// This file names the rule that was broken, when pieces are astray or the wrong one is in the hand.

// The reasons that are not a game's own.
const (
	LeadFirst     engine.Reason = "lead-first" // it is nobody's turn yet
	SpinFirst     engine.Reason = "spin-first"
	ComputersMove engine.Reason = "computers-move"
	FarMove       engine.Reason = "far-players-move"
	AskFirst      engine.Reason = "ask-first" // the last move was put back, and the far player has not agreed
	LessonMove    engine.Reason = "lesson-move"
	jumpOn        engine.Reason = "jump-on"
	moveEnded     engine.Reason = "move-ended" // the piece went on after its move was over
	occupied      engine.Reason = "occupied"
	NoTakeBacks   engine.Reason = "no-take-backs"
	arrowLeft     engine.Reason = "arrow-left"
	noMoveOpen    engine.Reason = "no-move" // the piece in the hand has none
	Unreachable   engine.Reason = "unreachable"
	Disturbed     engine.Reason = "disturbed"
)

// progress says whether hands may still be in the middle of something.
type progress bool

const (
	handsAtWork   progress = false // a piece that is nowhere on the board is in the hand
	handsFinished progress = true  // it is missing
)

// refusal is what is wrong with a reading.
type refusal struct {
	reason engine.Reason

	// mayNotMove says that the piece may not move at all, and instead lists where those
	// that may are. That includes Off if one may enter.
	mayNotMove bool
	instead    []engine.Spot
}

// attempt is what one piece has done to leave a reading's gap, if one piece has: a wrong
// move, or only a lift.
func (r *Referee) attempt(rd *reading) (a engine.Attempt, single bool) {
	if w, found := r.wrongMoveIn(rd.gap); found {
		a.From, a.To = w.from, w.to
	} else if rd.gap.pieces() == 1 {
		a.From, a.To = rd.gap[0].spot, engine.Off
	} else {
		return a, false
	}
	if a.To != engine.Off && r.picture[a.To].square() {
		a.Shape = engine.Square
	}
	if !r.board.Shapes { // a piece that enters is taken to be the mover's own
		for _, p := range rd.position.Pieces() {
			if p.Spot == engine.Off && p.Side == rd.position.Turn() {
				a.Shape = p.Shape
			}
		}
	}
	if rd.stage != nil {
		for i, left := range rd.stage.Left {
			a.Arrows = append(a.Arrows, slices.Repeat(r.allowed.Spin[i:i+1], int(left))...)
		}
	}
	return a, true
}

// refuse says what is wrong with a reading.
func (r *Referee) refuse(rd *reading, hands progress) refusal {
	finished := hands == handsFinished
	a, single := r.attempt(rd)
	switch {
	case len(rd.gap) == 0:
		return refusal{reason: arrowLeft}
	case r.pieces.hasDoubt():
		return refusal{reason: occupied}
	case !single && rd.stoppedShort():
		return refusal{reason: cmp.Or(r.allowed.Refusal, jumpOn)}
	case !single:
		return refusal{reason: Disturbed}
	}
	origins := rd.origins()
	f := refusal{mayNotMove: a.From != engine.Off && !slices.Contains(origins, a.From)}
	f.reason = r.reasonFor(rd, a, f.mayNotMove, finished)
	switch {
	case r.allowed.Refusal != "", f.reason == Disturbed, f.reason == moveEnded: // no other piece would do better
	case f.mayNotMove:
		f.instead = origins
	case a.From == engine.Off:
		f.instead = []engine.Spot{engine.Off}
	}
	return f
}

// reasonFor names what is wrong with an attempt. Whose turn it is outranks what the table allows,
// such as only the computer's move, and that outranks the game's other rules.
func (r *Referee) reasonFor(rd *reading, a engine.Attempt, barred, finished bool) engine.Reason {
	broken := r.ruleBrokenBy(rd, a, barred, finished)
	notAllowed := r.allowed.Refusal
	carried := a.From != engine.Off && a.To != engine.Off
	onlyMissing := finished && a.To == engine.Off
	followsAMove := rd.decides() && rd.stage == nil
	switch {
	case notAllowed == LeadFirst:
		return notAllowed
	case onlyMissing && (followsAMove || broken == engine.OutOfTurn):
		// Nobody is blamed for a piece that has only gone, since its sensor may have died.
		return Disturbed
	case carried && rd.moves > 0 && rd.lastJourney.landing() == a.From:
		return moveEnded
	case carried && r.allowed.NoTakeBack != "" && r.undoesLastMove(a):
		return r.allowed.NoTakeBack
	case broken == engine.OutOfTurn:
		return broken
	case notAllowed != "" && (barred || a.To != engine.Off):
		return notAllowed
	case notAllowed == "" && broken != "":
		return broken
	case carried:
		return Unreachable
	case barred && !finished:
		return noMoveOpen
	}
	return Disturbed
}

// ruleBrokenBy asks the game's own rules about an attempt. It is empty if they have nothing to say.
func (r *Referee) ruleBrokenBy(rd *reading, a engine.Attempt, barred, finished bool) (broken engine.Reason) {
	position := rd.position
	if rd.stage != nil { // after the last arrow the position is the next side's, but until ok the turn is not
		position = position.(engine.Spinner).Lead(rd.turn.position.Turn())
	}
	rules, explains := position.(engine.Refuser)
	if !explains {
		return ""
	}
	if a.To != engine.Off || finished {
		broken = rules.Refuse(a)
	}
	if broken == "" && barred && a.To == engine.Off {
		a.InHand = true
		broken = rules.Refuse(a)
	}
	return broken
}

// undoesLastMove reports whether an attempt carries a piece back along the last move.
func (r *Referee) undoesLastMove(a engine.Attempt) bool {
	if len(r.history.Moves) == 0 {
		return false
	}
	last := steps(r.history.Moves[len(r.history.Moves)-1].Steps)
	return slices.ContainsFunc(last.byPiece(), func(way steps) bool { return way.landing() == a.From && way.origin() == a.To })
}

// stoppedShort reports whether a piece rests where no move of its own ends.
func (rd *reading) stoppedShort() bool {
	return rd.restsMidMove && rd.stage == nil && !slices.ContainsFunc(rd.turn.legal(), func(m engine.Move) bool {
		route := steps(m.Steps)
		return route.origin() == rd.underway[0].origin() && slices.Contains(rd.gap, difference{spot: route.landing(), extra: 1})
	})
}

// origins lists where a reading's next move or arrow could begin.
func (rd *reading) origins() (spots []engine.Spot) {
	if rd.stage == nil {
		for _, m := range rd.turn.legal() {
			spots = append(spots, steps(m.Steps).origin())
		}
	} else {
		for _, b := range rd.stage.Next {
			if rd.turn.stages[b.Stage].allowed {
				spots = append(spots, b.Steps[0].From)
			}
		}
	}
	slices.Sort(spots)
	return slices.Compact(spots)
}

// refuseHeldPiece explains the best reading if its one fault is a piece that may not
// move. People also lift a piece to capture it, and the last one played to crown it
// or take it back.
func (r *Referee) refuseHeldPiece() refusal {
	best := r.readings[0]
	holdsOneWithNoMove := best.missing == 1 && !best.moveBegun
	followsAMove := best.decides() && best.stage == nil
	piecesMayBePutRight := r.beingTakenBack != nil || r.unwatched
	if !holdsOneWithNoMove || followsAMove || piecesMayBePutRight {
		return refusal{}
	}
	f := r.refuse(best, handsAtWork)
	a, _ := r.attempt(best)
	moves := r.history.Moves
	captured := func(m engine.Move) bool { return steps(m.Steps).removes(a.From) }
	handsMayTakeBack := len(moves) > 0 && !r.game.Spins() && !r.game.Final
	wasPlayedLast := handsMayTakeBack && steps(moves[len(moves)-1].Steps).landing() == a.From
	if !f.mayNotMove || wasPlayedLast || slices.ContainsFunc(best.turn.legal(), captured) {
		return refusal{}
	}
	return f
}

// guideRefusal points at what may be played instead.
func (r *Referee) guideRefusal(g *Guide, rd *reading, f refusal) {
	g.Reason = f.reason
	for _, at := range f.instead {
		if at != engine.Off {
			g.MayMove = append(g.MayMove, r.top(at))
			continue
		}
		var entries []engine.Spot
		for _, m := range rd.turn.legal() {
			if steps(m.Steps).origin() == engine.Off && len(m.Steps) > 0 {
				entries = append(entries, m.Steps[0].To)
			}
		}
		g.MayLand = append(g.MayLand, r.vacancies(entries)...)
	}
}
