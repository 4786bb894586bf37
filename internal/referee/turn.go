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

	// undone is a move taken back by the button, whose pieces are on their way
	// home. Only ok takes it again.
	undone *engine.Move

	options []option // see legal
	stages  []stage  // with the Indicator

	// What the surface says, as of the last call of read.
	gap      gap       // from the position, owed chores apart
	readings []reading // the best, one for each result
	guesses  []reading // those that only an unseen cell would show
	held     *held
}

// option is a move that may be played.
type option struct {
	engine.Move
	picture picture // of After; see want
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

// held is a reading that is not yet taken.
type held struct {
	reading
	next    *turn
	mayGoOn bool // a jump that could stop or go on, which the clock never takes

	standing bool          // its piece is on its landing
	from     time.Duration // since then
	firm     bool          // it has rested there
	lapsed   bool          // the position has stood again since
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
	if t.spins() {
		t.readings = t.readPlays()
	} else {
		t.readings, t.guesses = t.readRoutes(nil)
		if t.prior != nil && len(t.readings) == 0 {
			t.readSecondThoughts()
		}
		t.hold(now)
	}
	if len(t.gap) == 0 && t.undone != nil {
		t.undone, t.dark = nil, false
	}
}

// hold decides between the reading already held, a reply to it, and a new one.
func (t *turn) hold(now time.Duration) {
	if h := t.held; h != nil {
		h.follow(now)
		if h.answered() {
			t.readings = nil
			return
		}
	}
	switch {
	case len(t.readings) == 1 && !t.barred(t.readings[0]):
		t.grasp(now, t.readings[0])
	case len(t.readings) > 1:
		t.held = nil
	case len(t.gap) == 0 && t.held != nil:
		// A pawn that is entering leaves no gap while it is in the hand.
		if t.held.lapsed = true; t.held.origin() != engine.Off {
			t.held = nil
		}
	}
}

// grasp holds a reading, and begins to read the turn after it.
func (t *turn) grasp(now time.Duration, r reading) {
	if h := t.held; h != nil && h.After == r.After && h.second == r.second {
		h.reading, h.mayGoOn, h.lapsed = r, t.mayGoOn(r), false
		return
	}
	next := t.newTurn(t.after(r), t.latest.serial)
	next.owed = slices.Clone(r.left)
	t.held = &held{reading: r, next: next, mayGoOn: t.mayGoOn(r), from: now, standing: t.spots[r.landing()].count > 0}
}

// after is the position from which hands play next. Without the Indicator, a pass
// is taken by itself.
func (t *turn) after(r reading) engine.Position {
	if !t.spins() {
		if moves := r.After.Moves(engine.Spin{}); len(moves) == 1 && len(moves[0].Steps) == 0 {
			return moves[0].After
		}
	}
	return r.After
}

func (h *held) follow(now time.Duration) {
	h.firm = h.rested(now)
	standing := h.next.spots[h.landing()].count > 0
	if standing && !h.standing {
		h.from = now
	}
	h.standing = standing
	h.next.read(now)
}

func (h *held) rested(now time.Duration) bool { return h.firm || h.standing && now-h.from >= firm }

// spent reports whether the move costs the very piece that makes it.
func (h *held) spent() bool { return h.removes(h.landing()) }

// answered reports whether a move of the next turn outranks any new reading of
// this one. It does while the held piece stands where it landed. If it has rested
// there and gone, it does if the piece was forfeit, or goes on after a pass.
func (h *held) answered() bool {
	if h.lapsed || len(h.next.readings) == 0 {
		return false
	}
	return h.standing || h.firm && (h.spent() && !h.mayGoOn || h.next.readings[0].origin() == h.landing())
}

// stands reports whether the held reading explains the surface now.
func (t *turn) stands() bool {
	return t.held != nil && len(t.readings) == 1 && !t.barred(t.readings[0])
}

// replied reports whether the next player has begun, beyond doubt: a piece of
// his has landed, or he has held one up for longer than any glitch.
func (t *turn) replied(now time.Duration) bool {
	h := t.held
	if h == nil || h.lapsed || !h.standing && !h.firm && !h.spent() || t.stands() {
		return false
	}
	if reply := h.next.held; reply != nil && !reply.lapsed && reply.rested(now) || len(h.next.readings) > 1 {
		return true
	}
	return t.latest.to == Empty && now-t.changedAt >= glitch && t.replying()
}

// replying reports whether the surface is the held reading with the next
// player's piece in the hand, and not the same jump going on.
func (t *turn) replying() bool {
	h := t.held
	if h == nil || h.lapsed || len(h.next.gap) == 0 {
		return false
	}
	begins := func(o option) bool { return h.next.gap.lacks(o.origin()) && h.next.underway(&o) }
	goesOn := func(o option) bool { return (o.extends(h.option) || !h.standing && !h.firm) && t.underway(&o) }
	return slices.ContainsFunc(h.next.legal(), begins) && (h.second || !slices.ContainsFunc(t.legal(), goesOn))
}

// barred reports whether a reading is just the move that was taken back.
func (t *turn) barred(r reading) bool {
	if t.undone == nil || r.second {
		return false
	}
	undone := option{Move: *t.undone}
	return r.After == undone.After || !t.spins() && r.origin() == undone.origin() && r.landing() == undone.landing()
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
