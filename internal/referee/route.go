package referee

import (
	"iter"
	"slices"

	"parlour/engine"
)

// This file matches touches to routes, in which one piece goes from landing to landing.

// landingsOf yields the touches that could end a move: the first and the last on
// its landing. It yields noTouch if there are none, and none need be felt.
func (s *search) landingsOf(from *reading, move *engine.Move) iter.Seq[int] {
	return func(yield func(int) bool) {
		end := steps(move.Steps).landing()
		if end == engine.Off {
			return
		}
		switch felt := s.touchesOf(end, from) & s.landings; {
		case felt != 0:
			_ = yield(felt.first()) && (felt.first() == felt.last() || yield(felt.last()))
		case s.dark || s.spots[end].unseen > 0 || s.doubting && from.move == nil || from.leftStanding(end):
			yield(noTouch)
		}
	}
}

// leftStanding reports whether the piece of a move just taken back never left its
// landing, as when the table had mistaken the route.
func (rd *reading) leftStanding(at engine.Spot) bool {
	return rd.back > 0 && rd.move == nil && rd.latest.origin() == at && rd.latest.lifted == forever
}

// goesOnFrom reports whether the piece of a move just taken back never reached its
// origin, as when it is carried straight to another landing.
func (rd *reading) goesOnFrom(at engine.Spot) bool {
	return rd.back > 0 && rd.move == nil && rd.latest.landing() == at && rd.latest.landed == forever
}

// follow adds a move that ends with a touch to a reading, if the other touches allow it.
func (s *search) follow(from *reading, move *engine.Move, landing int) (rd reading, ok bool) {
	route := steps(move.Steps)
	origin, end := route.origin(), route.landing()
	rd = reading{tally: from.tally, decision: from.decision, claimed: from.claimed, decided: from.decided,
		chores: from.chores, position: move.After}
	rd.begun, rd.resting = false, false

	lift, ok := s.liftFor(&rd, from, route, landing)
	switch {
	case !ok:
		return rd, false
	case lift != noTouch || origin == engine.Off:
	case from.goesOnFrom(origin):
		rd.unfeltLandings -= once(!s.dark)
		rd.darkLandings -= once(s.dark)
	case s.dark || s.spots[origin].unseen > 0:
	case s.picture[origin] == 0 || s.returning != nil || s.doubting && from.move == nil:
		rd.unfeltLifts++
	default:
		return rd, false
	}
	if landing == noTouch && !from.leftStanding(end) {
		s.missLanding(&rd)
	}
	s.claim(&rd, from, route, lift, landing)
	if rd.claimed == from.claimed && (s.dark || from.decides()) && !s.doubting {
		return rd, false // nothing speaks for it
	}

	if rd.moves++; rd.moves == 1 {
		rd.move, rd.from, rd.decided = move, from.turn, rd.claimed
	}
	rd.untouched = s.costOf(^rd.claimed)
	return rd, true
}

// liftFor finds the lift that begins a route, if it was felt. It fails if the
// landing was that of another piece.
func (s *search) liftFor(rd, from *reading, route steps, landing int) (lift int, ok bool) {
	origin := route.origin()
	lifts := s.touchesOf(origin, from) & s.lifts
	if landing == noTouch {
		return lifts.last(), true
	}
	landed := &s.touches[landing]
	lift = lifts.before(landing).last()
	switch {
	case route.passes(origin):
		return lifts.first(), true
	case lift == noTouch:
	case s.touches[lift].until >= landed.at:
		return lift, true
	case route.refills(origin):
		rd.refilled++
		return lift, true
	}
	// Two hands may put a fresh piece down, and then take the old one away.
	if lift = lifts.after(landing).first(); lift == noTouch || s.touches[lift].at-landed.at <= bounceTime {
		return lift, true
	}
	rd.backwards++
	return lift, !landed.undoes && landed.until > s.touches[lift].at
}

// takeBack adds to a reading the return of a move's pieces. Hands may take any
// short cut, so none of it need be felt.
func (s *search) takeBack(from *reading, undone steps) *reading {
	route := undone.reversed()
	rd := &reading{tally: from.tally, claimed: from.claimed}
	rd.takeBacks++
	rd.chores = slices.DeleteFunc(slices.Clone(from.chores), func(d difference) bool {
		return undone.removes(d.spot) || undone.refills(d.spot)
	})
	lift := (s.touchesOf(route.origin(), from) & s.lifts).first()
	landings := s.touchesOf(route.landing(), from) & s.landings
	if undone.refills(route.landing()) && !s.dark { // or it could be the chore, done late
		landings = landings.after(lift)
	}
	if rd.unfeltLifts += once(lift == noTouch && !s.dark); landings == 0 {
		s.missLanding(rd)
	}
	s.claim(rd, from, route, lift, landings.first())
	return rd
}

func (s *search) missLanding(rd *reading) {
	rd.darkLandings += once(s.dark)
	rd.unfeltLandings += once(!s.dark)
}

// claim gives a reading the touches of a route, and notes what is amiss with them.
func (s *search) claim(rd, from *reading, route steps, lift, landing int) {
	rd.claimed |= only(lift) | only(landing)
	rd.latest = carry{route, forever, forever}
	next := len(s.touches)
	if landing != noTouch {
		rd.latest.landed, next = s.touches[landing].at, landing
	}
	if lift != noTouch {
		rd.latest.lifted = s.touches[lift].at
	}

	// The landings on the way, last first: each ends before the next begins.
	for _, step := range slices.Backward(route[:route.lastPlay()]) {
		if step.Kind != engine.Play {
			continue
		}
		touches := s.touchesOf(step.To, from).after(lift)
		switch i := (touches & s.landings).before(next).last(); {
		case i != noTouch && s.leftBefore(i, next):
			rd.claimed, next = rd.claimed|only(i)|only(touches.after(i).first()), i
		case s.spots[step.To].brushedAt > rd.latest.lifted:
			rd.brushed++
		default:
			rd.skipped++
		}
	}
	if route.origin() == engine.Off && next < len(s.touches) {
		rd.latest.lifted = s.touches[next].at
	}

	for _, step := range route {
		if step.Kind != engine.Play {
			rd.claimed |= only((s.touchesOf(step.From, rd) & s.lifts).first()) | only((s.touchesOf(step.To, rd) & s.landings).first())
		}
	}

	rd.order(from.latest, rd.latest)
}

// leftBefore reports whether one piece could have made two landings in turn.
func (s *search) leftBefore(i, next int) bool {
	return next == len(s.touches) || s.touches[i].feel == s.touches[next].feel && s.touches[i].until-s.touches[next].at <= bounceTime
}

// beginRoutes lets the moves of a reading's turn account for its gap, as under way.
func (s *search) beginRoutes(rd *reading) {
	if len(rd.gap) == 0 {
		return
	}
	plain := *rd
	for _, move := range rd.turn.legal() {
		route := steps(move.Steps)
		if len(route) > 0 && (route.origin() == engine.Off || rd.gap.lacks(route.origin())) {
			s.begin(&plain, rd, route, func() bool { return s.turnAt(move.After).picture[route.landing()].square() })
		}
	}
}
