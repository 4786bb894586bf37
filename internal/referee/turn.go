package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// turn reads the surface from one position.
type turn struct {
	*surface
	position engine.Position
	picture  picture
	terms    Terms
	owed     gap

	since serial // only later changes are evidence
	dark  bool   // pieces may have moved unfelt, so the picture alone must do

	// prior reads second thoughts, from the position before the last move.
	prior *turn
	last  *option

	// undone is a move taken back by the button, whose pieces are on their way
	// home. Only ok takes it again.
	undone *option

	options []option // see legal
	stages  []stage  // with the Indicator

	// What the surface says, as of the last call of read.
	gap      gap       // from the position, owed chores apart
	readings []reading // the best, one for each result
	guesses  []reading // those that only an unseen cell would show
	held     *held
}

// reading is an option that explains the surface, or a take-back.
type reading struct {
	*option
	from   engine.Position
	second bool // a second thought: the last move is taken back first
	back   bool // and nothing is played instead

	left gap // from the option's picture: the chores not yet done

	// blind says that pieces still in the hand would look the same.
	blind bool

	touched, skipped int // landings on the way
}

func (s *surface) newTurn(p engine.Position, since serial) *turn {
	return &turn{surface: s, position: p, picture: pictureOf(s.board, p), since: since}
}

// legal lists the options.
func (t *turn) legal() []option {
	if t.options != nil || t.terms.Wait {
		return t.options
	}
	moves := t.position.Moves(t.terms.Spin)
	if t.terms.Only != nil {
		moves = []engine.Move{*t.terms.Only}
	}
	t.options = make([]option, len(moves))
	for i, m := range moves {
		t.options[i].Move = m
	}
	return t.options
}

func (t *turn) want(o *option) picture {
	if o.picture == nil {
		o.picture = pictureOf(t.board, o.After)
	}
	return o.picture
}

func (t *turn) spins() bool {
	_, ok := t.position.(engine.Spinner)
	return ok
}

// read brings the turn up to date with the surface.
func (t *turn) read(now time.Duration) {
	t.gap = t.compare(t.gap[:0], t.picture).beyond(t.owed)
	if len(t.gap) == 0 && t.undone != nil { // home again, and the way there is no evidence
		t.undone, t.dark, t.since = nil, false, t.latest.serial
	}
	if t.spins() {
		t.readings = t.readPlays()
	} else {
		t.readings, t.guesses = t.readRoutes(nil)
		if t.prior != nil && len(t.readings) == 0 {
			t.readSecondThoughts()
		}
		t.hold(now)
	}
}

// forgive drops the owed chores that have been done for longer than a glitch.
func (t *turn) forgive(now time.Duration) bool {
	if len(t.owed) == 0 || now-t.changedAt < glitch {
		return false
	}
	var buffer [8]flaw
	gap, before := t.compare(buffer[:0], t.picture), len(t.owed)
	t.owed = slices.DeleteFunc(t.owed, func(o flaw) bool {
		return !(o.by > 0 && gap.exceeds(o.spot) || o.by < 0 && gap.lacks(o.spot))
	})
	return len(t.owed) != before
}

// prefer keeps the readings with the highest score.
func prefer(readings []reading, score func(reading) int64) []reading {
	if len(readings) < 2 {
		return readings
	}
	best := score(readings[0])
	for _, r := range readings[1:] {
		best = max(best, score(r))
	}
	return slices.DeleteFunc(readings, func(r reading) bool { return score(r) < best })
}

// preferring keeps the readings that pass a test, if any does.
func preferring(readings []reading, test func(reading) bool) []reading {
	if slices.ContainsFunc(readings, test) {
		return slices.DeleteFunc(readings, func(r reading) bool { return !test(r) })
	}
	return readings
}
