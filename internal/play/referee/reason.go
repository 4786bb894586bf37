package referee

import (
	"cmp"
	"slices"

	"parlour/engine"
)

// This file says why a reading is not sound.

// The reasons that are not a game's own.
const (
	LeadFirst     engine.Reason = "lead-first" // it is nobody's turn yet
	SpinFirst     engine.Reason = "spin-first"
	ComputersMove engine.Reason = "computers-move"
	LessonMove    engine.Reason = "lesson-move"
	jumpOn        engine.Reason = "jump-on"
	arrowLeft     engine.Reason = "arrow-left"
	noMoveOpen    engine.Reason = "no-move" // for the piece in the hand
	Unreachable   engine.Reason = "unreachable"
	Disturbed     engine.Reason = "disturbed"
)

// refusal is what is wrong with a reading.
type refusal struct {
	reason engine.Reason

	// barred says that the piece may not move at all, and instead lists where those
	// that may are. That includes Off if one may enter.
	barred  bool
	instead []engine.Spot
}

// attempt is the one piece that a reading's gap has out of place, if it is one.
// A second that is missing may be one that it jumped.
func (r *Referee) attempt(rd *reading) (a engine.Attempt, ok bool) {
	extra, missing := rd.gap.size()
	if extra > 1 || missing > 1+extra {
		return a, false
	}
	a.From, a.To = engine.Off, engine.Off
	var origins []engine.Spot
	for _, d := range rd.gap {
		switch {
		case d.misshapen:
			return a, false
		case d.by < 0:
			a.From, origins = d.spot, append(origins, d.spot)
		case r.picture[d.spot].square():
			a.To, a.Shape = d.spot, engine.Square
		default:
			a.To = d.spot
		}
	}
	if !r.board.Shapes { // a piece that enters is taken to be the mover's own
		for _, p := range rd.position.Pieces() {
			if p.Spot == engine.Off && p.Side == rd.position.Turn() {
				a.Shape = p.Shape
			}
		}
	}
	switch {
	case missing < 2:
	case len(origins) == 2 && r.between(origins[0], origins[1], a.To):
		a.From = origins[0]
	case len(origins) < 2 || !r.between(origins[1], origins[0], a.To):
		return a, false
	}
	if rd.stage != nil {
		for i, left := range rd.stage.Left {
			a.Arrows = append(a.Arrows, slices.Repeat(r.terms.Spin[i:i+1], int(left))...)
		}
	}
	return a, true
}

// between reports whether over is the neighbour that a jump would pass.
func (r *Referee) between(from, over, to engine.Spot) bool {
	a, b, c := r.board.Spots[from][0], r.board.Spots[over][0], r.board.Spots[to][0]
	files, ranks := b.File-a.File, b.Rank-a.Rank
	return !r.game.Spins() && files*files+ranks*ranks <= 2 && c == engine.Cell{File: b.File + files, Rank: b.Rank + ranks}
}

// refuse explains a reading. A piece that is nowhere on the board is in the hand,
// unless hands have finished.
func (r *Referee) refuse(rd *reading, finished bool) refusal {
	a, single := r.attempt(rd)
	switch {
	case len(rd.gap) == 0:
		return refusal{reason: arrowLeft}
	case !single && rd.stoppedShort():
		return refusal{reason: cmp.Or(r.terms.Otherwise, jumpOn)}
	case !single:
		return refusal{reason: Disturbed}
	}
	position, origins := rd.position, rd.origins()
	if rd.stage != nil { // a whole play has handed the turn on, and ok has not
		position = position.(engine.Spinner).Lead(rd.turn.position.Turn())
	}
	f := refusal{barred: a.From != engine.Off && !slices.Contains(origins, a.From)}
	if rules, ok := position.(engine.Refuser); ok {
		if a.To != engine.Off || finished {
			f.reason = rules.Refuse(a)
		}
		if a.InHand = true; f.reason == "" && f.barred && a.To == engine.Off {
			f.reason = rules.Refuse(a)
		}
	}
	// Whose turn it is outranks the terms, and they outrank the game's other rules.
	switch other, tried := r.terms.Otherwise, f.barred || a.To != engine.Off; {
	case other == LeadFirst:
		f.reason = other
	case f.reason == engine.OutOfTurn:
	case other != "" && tried:
		f.reason = other
	case other == "" && f.reason != "":
	case a.From != engine.Off && a.To != engine.Off:
		f.reason = Unreachable
	case f.barred && !finished:
		f.reason = noMoveOpen
	default:
		f.reason = Disturbed
	}
	switch {
	case r.terms.Otherwise != "":
	case f.barred:
		f.instead = origins
	case a.From == engine.Off && f.reason != Disturbed:
		f.instead = []engine.Spot{engine.Off}
	}
	return f
}

// stoppedShort reports whether a piece rests where no move of its own ends.
func (rd *reading) stoppedShort() bool {
	return rd.resting && rd.stage == nil && !slices.ContainsFunc(rd.turn.legal(), func(m engine.Move) bool {
		route := steps(m.Steps)
		return route.origin() == rd.underway[0].origin() && slices.Contains(rd.gap, difference{spot: route.landing(), by: 1})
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

// wrongPiece explains the best reading if its one fault is a piece that may not
// move. People also lift a piece to capture it, and the last one played to crown it
// or take it back.
func (r *Referee) wrongPiece() refusal {
	best := r.readings[0]
	if best.missing != 1 || best.begun || best.decides() && best.stage == nil || r.returning != nil || r.dark {
		return refusal{}
	}
	f := r.refuse(best, false)
	a, _ := r.attempt(best)
	moves := r.history.Moves
	captured := func(m engine.Move) bool { return steps(m.Steps).removes(a.From) }
	played := len(moves) > 0 && !r.game.Spins() && !r.game.Final && steps(moves[len(moves)-1].Steps).landing() == a.From
	if !f.barred || played || slices.ContainsFunc(best.turn.legal(), captured) {
		return refusal{}
	}
	return f
}

// Reason is that of the mismatch, or else why the piece in the hand may not move.
func (r *Referee) Reason() engine.Reason {
	if r.mismatch {
		return r.called.reason
	}
	return r.lifted.reason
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

// choresOf finds the steps that left some chores undone.
func (r *Referee) choresOf(rd *reading) (chores []engine.Step) {
	recent := slices.Concat(rd.stage.way(), rd.latest.steps)
	for _, m := range slices.Backward(r.history.Moves[max(0, len(r.history.Moves)-2*Depth):]) {
		recent = append(recent, m.Steps...)
	}
	for _, d := range rd.undone {
		left := func(s engine.Step) bool {
			return s.Kind != engine.Play && (d.by > 0 && s.From == d.spot || d.by < 0 && s.To == d.spot)
		}
		if i := slices.IndexFunc(recent, left); i >= 0 && !slices.Contains(chores, recent[i]) {
			chores = append(chores, recent[i])
		}
	}
	return chores
}
