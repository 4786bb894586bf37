package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// Referee follows one game. Its caller keeps the history: it carries out each
// verdict, and then calls Open for the turn that follows.
type Referee struct {
	*surface
	history *engine.History
	settle  time.Duration

	// Cells that are not believed, because the players or their own noise say so,
	// and cells whose sensors are known to be broken.
	unseen, noisy, broken []engine.Cell

	turn     *turn
	trouble  trouble
	upcoming *turn // read so far of the turn after the move just taken

	// recant is the turn of a win that was taken blind. If its piece comes down
	// after all, it was only in the hand.
	recant   *turn
	recantBy time.Duration

	untangled serial // the change after which two moves were last looked for

	mismatch bool
	refused  bool // ok was pressed on no whole play, and nothing has moved since

	choices []choice // being asked about, the one now shown first
	doubts  []choice // for the next ok to ask about; see Vouch
	askedAt picture  // the surface that either is about

	revision int
}

// Terms say what may be played in a turn.
type Terms struct {
	Wait bool        // nothing, as yet
	Spin engine.Spin // with the Indicator
	Only *engine.Move

	// Undoable is how many moves hands may take back or replace: the last, with any
	// pass that followed it, or none.
	Undoable int
}

// New returns a referee for a board that feels as given. Call Open next.
func New(now time.Duration, h *engine.History, settle time.Duration, feel func(engine.Cell) Feel) *Referee {
	r := &Referee{surface: newSurface(&h.Game.Board, feel), history: h, settle: settle}
	r.changedAt, r.stillFrom = now, now
	r.turn = r.newTurn(h.Position(), 0)
	r.turn.terms.Wait = true
	if n := len(h.Moves); n > 0 {
		r.turn.owed = r.compare(nil, r.turn.picture).onlyChores(nil, h.Moves[n-1].Steps)
	}
	return r
}

// Open begins the turn at the end of the history, or changes its terms.
func (r *Referee) Open(now time.Duration, terms Terms) {
	position := r.history.Position()
	if r.upcoming != nil || r.turn.position != position {
		if r.upcoming == nil || r.upcoming.position != position {
			r.upcoming = r.newTurn(position, r.latest.serial)
		}
		r.turn, r.upcoming = r.upcoming, nil
	}
	t := r.turn
	if t.terms.Wait != terms.Wait || t.terms.Spin != terms.Spin || t.terms.Only != terms.Only {
		t.options, t.held = nil, nil
	}
	t.terms, t.prior = terms, nil
	if n := len(r.history.Moves) - terms.Undoable; terms.Undoable > 0 {
		t.last, t.prior = &option{Move: r.history.Moves[n]}, r.newTurn(r.history.At(n), t.since)
	}
	if t.spins() {
		t.prepare()
	}
	r.choices, r.doubts, r.refused = nil, nil, false
	r.read(now)
}

// Wake tells the referee that pieces may have moved while no sensor was read.
func (r *Referee) Wake(now time.Duration) {
	r.turn.dark = true
	r.changedAt, r.stillFrom, r.stillBefore = now, now, now
	r.read(now)
}

// Feel notes a lift or a landing.
func (r *Referee) Feel(now time.Duration, c engine.Cell, f Feel) {
	if r.feel(now, c, f) {
		r.refused = false
		r.read(now)
	}
}

func (r *Referee) read(now time.Duration) {
	r.turn.read(now)
	r.trouble = r.turn.focus().trouble()
	r.revision++
}

// Revision changes whenever Guide would.
func (r *Referee) Revision() int { return r.revision }

// Sound reports whether the position stands, or a move from it, whole or not.
func (r *Referee) Sound() bool { return r.trouble == sound }

// Tick lets time pass. After a move or a take-back, call it again.
func (r *Referee) Tick(now time.Duration) []Verdict {
	t := r.turn
	if t.forgive(now) {
		r.read(now)
	}
	if r.askedAt != nil && r.still(now, glitch) && !r.shows(r.askedAt) {
		r.choices, r.doubts, r.askedAt = nil, nil, nil
		r.revision++
	}
	if h := t.held; r.mismatch && h != nil && !h.standing {
		h.stale = true
	}
	switch {
	case r.recant != nil && r.reconsider(now):
		return r.say(Verdict{Kind: TakenBack})
	case r.choices != nil:
		return nil
	case t.replied(now):
		return r.take(t.held.reading)
	case len(t.readings) > 1 && !t.spins() && t.undone == nil && r.still(now, strayLimit):
		return r.ask(r.choicesOf(t.readings))
	case len(t.readings) == 1 && r.settled(now, t.readings[0]):
		if t.spins() && t.readings[0].blind {
			r.recant, r.recantBy = t, now+missingLimit
		}
		return r.take(t.readings[0])
	case r.trouble == stray && !r.mismatch && r.untangled != r.latest.serial && r.still(now, r.settle):
		r.untangled = r.latest.serial
		if first, next := t.untangle(); next != nil {
			verdicts := r.take(first)
			r.upcoming = next
			return verdicts
		}
	}
	return r.watch(now)
}

// settled reports whether the clock may take a reading.
func (r *Referee) settled(now time.Duration, rd reading) bool {
	t := r.turn
	if !r.still(now, r.settle) || rd.blind && now-r.changedAt < patience || t.barred(rd) {
		return false
	}
	if t.spins() {
		_, wins := rd.After.Result()
		return wins && rd.skipped == 0 && len(t.gap) > 0
	}
	return t.stands() && !t.held.mayGoOn
}

// OK is a press of the ok button.
func (r *Referee) OK(now time.Duration) []Verdict {
	t := r.turn
	switch {
	case r.choices != nil && r.shows(r.askedAt):
		c := r.choices[0]
		if slices.Equal(c.unseen, r.unseen) {
			return r.take(c.reading)
		}
		verdicts := r.overlook(now, c.unseen)
		c.left = nil
		return append(verdicts, r.take(c.reading)...)
	case len(r.doubts) > 0 && r.shows(r.askedAt) && len(t.readings) == 0:
		return r.ask(r.doubts)
	case t.held != nil && len(t.readings) == 0 && (t.held.answered() || t.replying()):
		return r.take(t.held.reading)
	}
	readings := t.readings
	if len(readings) == 0 {
		readings = t.guesses
	}
	switch {
	case len(readings) == 1:
		return r.take(readings[0])
	case len(readings) > 1:
		return r.ask(r.choicesOf(readings))
	}
	if choices := r.overBroken(); len(choices) > 0 {
		return r.ask(choices)
	}
	if t.spins() && !t.terms.Wait && t.undone == nil {
		r.refused = true
		return r.complain(t.gap)
	}
	return nil
}

// Wants reports whether ok would take a move or ask about one.
func (r *Referee) Wants() bool {
	return len(r.turn.readings)+len(r.turn.shownGuesses())+len(r.choices) > 0
}

// Moved reports whether the surface differs from the position.
func (r *Referee) Moved() bool { return len(r.turn.gap) > 0 }

// Begun reports whether a legal move has been begun or made.
func (r *Referee) Begun() bool {
	t := r.turn
	return t.held.live() || len(t.gap) > 0 && slices.ContainsFunc(t.legal(), func(o option) bool { return t.underway(&o) })
}

func (r *Referee) take(rd reading) []Verdict {
	t := r.turn
	if t.held != nil && t.held.option == rd.option {
		r.upcoming = t.held.next
	} else {
		r.upcoming = r.newTurn(t.after(rd), r.latest.serial)
		r.upcoming.owed = rd.left
	}
	var verdicts []Verdict
	if r.mismatch {
		verdicts, r.mismatch = append(verdicts, Verdict{Kind: Restored}), false
	}
	if rd.second {
		verdicts = append(verdicts, Verdict{Kind: TakenBack})
	}
	if !rd.back {
		verdicts = append(verdicts, Verdict{Kind: Moved, Move: rd.Move})
	}
	return r.say(verdicts...)
}

func (r *Referee) say(verdicts ...Verdict) []Verdict {
	r.revision++
	return verdicts
}
