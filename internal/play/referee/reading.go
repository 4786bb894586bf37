package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// reading is one story of what hands have done since the position.
type reading struct {
	tally
	decision
	story tally // without any move under way, for a further move to build on

	position engine.Position // where it leaves the game
	before   engine.Position // its last move
	turn     *turn           // the same, without the Indicator
	stage    *stage          // the same, with it

	claimed, decided touchSet // by all of it, and by its decision
	choreTouches     touchSet
	latest           journey // its last move or take-back

	pending gap // the chores that could still be undone
	undone  gap // the chores that are
	gap     gap // the rest of the surface's gap

	underway []steps // the moves or arrows that the gap could be the beginning of
}

// decision is what a reading begins with.
type decision struct {
	back   int           // moves of the history that are taken back, passes included
	move   *engine.Move  // the first after that, if any
	lifted time.Duration // its piece
	from   *turn         // of that move
}

// journey is one piece's way from its lift to its landing.
type journey struct {
	steps
	lifted, landed time.Duration // forever if it was not felt
}

var unfeltJourney = journey{nil, forever, forever}

// decides reports whether the reading changes the game.
func (d decision) decides() bool { return d.back > 0 || d.move != nil }

func (d decision) onlyTakesBack() bool { return d.back > 0 && d.move == nil }

// agrees reports whether two decisions have the same result.
func (d decision) agrees(other decision) bool {
	return d.back == other.back && (d.move == other.move || d.move != nil && other.move != nil && d.move.After == other.move.After)
}

// mayGoOn reports whether the move is a jump that could stop or go on.
func (d decision) mayGoOn() bool {
	return d.move != nil && d.from.stages == nil &&
		slices.ContainsFunc(d.from.legal(), func(m engine.Move) bool { return steps(m.Steps).extends(d.move.Steps) })
}

// order notes how far one journey ran ahead of the one that should come before it.
func (t *tally) order(before, this journey) {
	t.overlaps += oneIf(this.lifted < before.landed && before.landed != forever)
	t.earlyLifts += oneIf(this.lifted < before.lifted && before.lifted != forever)
	t.earlyLandings += oneIf(this.landed < before.landed && before.landed != forever)
	t.reversals += oneIf(this.landed < before.lifted && before.lifted != forever)
}

// wrong counts the pieces that nothing accounts for.
func (t *tally) wrong() int { return t.missing + t.strays }

// inHand reports whether some piece has yet to come down.
func (t *tally) inHand() bool { return t.missing > 0 || t.begun && !t.resting }

// exact reports whether the surface is just as the reading leaves it, chores apart.
func (t *tally) exact() bool { return t.wrong() == 0 && !t.begun }

// measure compares the surface with the picture that a reading leads to.
func (s *search) measure(rd *reading, want picture) {
	s.scratch = s.compare(s.scratch[:0], want)
	rd.undone, rd.gap = s.scratch.split(rd.pending)
	rd.strays, rd.missing = rd.gap.size()
	_, own := rd.undone.split(s.owed)
	rd.chores = own.pieces()
	if rd.stage == nil {
		rd.untouched = s.costOf(rd, 0)
	}
}

// begin offers a reading some steps as a move under way. It keeps those that
// account for the most.
func (s *search) begin(rd, best *reading, next steps, square func() bool) {
	t, origin, held, this := rd.tally, next.origin(), false, journey{next, forever, forever}
	for _, d := range rd.gap {
		switch {
		case d.by < 0 && d.spot == origin && !held:
			t.missing, held = t.missing-1, true
			lifted, felt := s.liftedAt(origin)
			if felt {
				this.lifted = lifted
			} else if s.neverPutBack(rd, origin) {
				return
			}
		case d.by < 0 && next.removes(d.spot):
			t.missing--
		case d.by > 0 && next.refills(d.spot):
			t.strays--
		case d.by > 0 && !t.resting && next.passes(d.spot) && !s.calledStray(d.spot) && s.picture[d.spot].square() == square():
			t.strays, t.resting = t.strays-1, true
			this.landed = s.cell(s.top(d.spot)).changedAt
		}
	}
	choreFirst := t.strays < rd.strays && t.missing < rd.missing && !t.resting
	if !held && !choreFirst && !(origin == engine.Off && t.resting) {
		return
	}
	if t.begun = true; rd.stage == nil {
		var claimed touchSet // but for its lift, it comes after all the rest
		for _, step := range next {
			claimed |= (s.touchesOf(step.From, rd) | s.touchesOf(step.To, rd)).after((rd.claimed & s.landings).last())
		}
		t.untouched = s.costOf(rd, claimed|only((s.touchesOf(origin, rd)&s.lifts).last()))
		t.order(rd.latest, this)
	}
	if t.cost() > rd.cost() {
		return
	}
	if !best.begun || t.wrong() < best.wrong() {
		best.tally, best.underway = t, nil
	}
	if t.wrong() == best.wrong() {
		if t.cost() < best.cost() {
			best.tally = t
		}
		best.underway = append(best.underway, next)
	}
}

// neverPutBack reports whether a piece that is missing with no lift felt is one that a
// reading's take-back has yet to restore. Such a piece is beside the board, not in a hand.
func (s *search) neverPutBack(rd *reading, at engine.Spot) bool {
	takesBackRoute := rd.back > 0 && rd.stage == nil
	return takesBackRoute && !s.dark && !rd.goesOnFrom(at)
}
