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
		case s.dark || s.spots[end].unseen > 0 || s.doubtSensors && from.move == nil || from.leftStanding(end):
			yield(noTouch)
		}
	}
}

// leftStanding reports whether the piece of a move just taken back never left its
// landing, as when the table had mistaken the route.
func (rd *reading) leftStanding(at engine.Spot) bool {
	return rd.onlyTakesBack() && rd.latest.origin() == at && rd.latest.lifted == forever
}

// goesOnFrom reports whether the piece of a move just taken back never reached its
// origin, as when it is carried straight to another landing.
func (rd *reading) goesOnFrom(at engine.Spot) bool {
	isStillInHand := rd.latest.lifted != forever && rd.latest.landed == forever
	return rd.onlyTakesBack() && rd.latest.landing() == at && isStillInHand
}

// follow adds a move that ends with a touch to a reading, if the other touches allow it.
func (s *search) follow(from *reading, move *engine.Move, landing int) (rd reading, ok bool) {
	route := steps(move.Steps)
	origin, end := route.origin(), route.landing()
	rd = reading{tally: from.story, decision: from.decision, claimed: from.claimed, choreTouches: from.choreTouches, decided: from.decided,
		pending: from.pending, position: move.After, before: from.position}
	rd.stopsShort += oneIf(from.move != nil && from.latest.forfeit() > 1)
	if from.goesOnFrom(origin) && landing != noTouch { // then this landing is the take-back's too
		rd.unfeltLandings, rd.darkLandings = 0, 0
	}

	lift, ok := s.liftFor(&rd, from, route, landing)
	switch {
	case !ok:
		return rd, false
	case lift != noTouch || origin == engine.Off || from.goesOnFrom(origin):
	case s.dark || s.spots[origin].unseen > 0:
	case s.picture[origin] == 0 || s.returning != nil || s.doubtSensors && from.move == nil:
		rd.unfeltLifts++
	default:
		return rd, false
	}
	if isOtherRoute := from.leftStanding(end) && from.latest.landing() == origin; isOtherRoute {
		rd.unliftedTakeBacks = max(rd.unliftedTakeBacks-1, 0) // that piece had no need to be lifted
	}
	if landing == noTouch && !from.leftStanding(end) {
		s.missLanding(&rd)
	}
	s.claim(&rd, from, route, lift, landing)
	if rd.disorder() > mostDisorder {
		return rd, false
	}
	if rd.claimed == from.claimed && (s.dark || from.decides()) && !s.doubtSensors {
		return rd, false // nothing speaks for it
	}

	if rd.moves++; rd.moves == 1 {
		rd.move, rd.lifted, rd.from, rd.decided = move, rd.latest.lifted, from.turn, rd.claimed
	}
	rd.untouched = s.costOf(&rd, 0)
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
		// A piece that stood there before this one was lifted has likelier been put back.
		if earlier := (s.touchesOf(route.landing(), from) & s.landings).before(lift).last(); earlier != noTouch && s.touches[earlier].until > s.touches[lift].at {
			rd.backwards++
		}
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
// short cut, so one landing is all that need be felt of the take-backs together.
func (s *search) takeBack(from *reading, undone steps) *reading {
	route := undone.reversed()
	rd := &reading{tally: from.tally, claimed: from.claimed}
	rd.takeBacks++
	rd.pending = slices.DeleteFunc(slices.Clone(from.pending), func(d difference) bool {
		return undone.removes(d.spot) || undone.refills(d.spot)
	})
	lifts, landings := s.touchesOf(route.origin(), from)&s.lifts, s.touchesOf(route.landing(), from)&s.landings
	lift := max(lifts.first(), lifts.before(max(landings.first(), 0)).last())
	if undone.refills(route.landing()) && !s.dark { // or it could be the chore, done late
		landings = landings.after(lift)
	}
	s.claim(rd, from, route, lift, landings.first())
	rd.backwards += oneIf(rd.latest.lifted != forever && rd.latest.lifted-rd.latest.landed > bounceTime)
	rd.unliftedTakeBacks += oneIf(s.standsUntouched(route.origin()))
	rd.overlaps = 0 // pieces are put back together
	if rd.unfeltLandings, rd.darkLandings = 0, 0; rd.claimed&s.landings == 0 {
		s.missLanding(rd)
	}
	return rd
}

// standsUntouched reports whether a piece of the position is known not to have left a spot.
func (s *search) standsUntouched(at engine.Spot) bool {
	if at == engine.Off || at == s.playedAgain || s.dark || s.spots[at].unseen > 0 {
		return false
	}
	return s.turn.picture[at] != 0 && s.picture[at] != 0 && s.bySpot[at] == 0
}

func (s *search) missLanding(rd *reading) {
	rd.darkLandings += oneIf(s.dark)
	rd.unfeltLandings += oneIf(!s.dark)
}

// claim gives a reading the touches of a route, and notes what is amiss with them.
func (s *search) claim(rd, from *reading, route steps, lift, landing int) {
	rd.claimed |= only(lift) | only(landing)
	rd.latest = journey{route, forever, forever}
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
			next = s.arrival(i, touches)
			rd.claimed |= only(next) | only(touches.after(i).first())
		case s.spots[step.To].brushedAt > rd.latest.lifted:
			rd.brushed++
		default:
			rd.skipped++
		}
	}

	for _, step := range route {
		if step.Kind != engine.Play {
			chore := only(s.choreLift(rd, from, step, landing)) | only((s.touchesOf(step.To, rd) & s.landings).first())
			rd.claimed, rd.choreTouches = rd.claimed|chore, rd.choreTouches|chore
		}
	}
	rd.order(from.latest, rd.latest)
}

// choreLift is the lift with which a chore took its piece away, and not one after
// which that piece was put back before the route's landing.
func (s *search) choreLift(rd, from *reading, chore engine.Step, landing int) int {
	if chore.Kind == engine.Chore && chore.From == rd.latest.landing() { // a Reserve makes way for a take-back
		return (s.touchesOf(chore.From, from) & s.lifts).before(max(landing, 0)).last()
	}
	lifts := s.touchesOf(chore.From, rd) & s.lifts
	for lifts.size() > 1 && s.touches[lifts.first()].until < rd.latest.landed {
		lifts &= lifts - 1
	}
	return lifts.first()
}

// arrival is the landing with which a piece came to a cell, among some touches. It
// may have been set straight since, and landed there again.
func (s *search) arrival(landing int, among touchSet) int {
	for {
		lift := (s.undone[landing] & among).last()
		if lift == noTouch || s.undone[lift]&among&s.landings == 0 || s.touches[lift].until-s.touches[lift].at > straightenTime {
			return landing
		}
		landing = s.undone[lift].last()
	}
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
