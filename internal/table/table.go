// Package table is the game table's behaviour: its states, what the buttons do,
// what is stored and what the lights say.
//
// A Table has no clock, no goroutines and no I/O. It is given each scan's report
// with the time, so a trace replays the same every time.
//
// Whatever changes a game is first a record in the store. It is told, by event,
// light and view, only once it is safely there; see outbox.go.
package table

import (
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/placement"
	"parlour/leds"
	"parlour/sensors"
)

const (
	parkUntouched = 10 * time.Minute
	parkEmpty     = time.Minute
	beepTime      = 150 * time.Millisecond
)

// Options are what a table is made of.
type Options struct {
	Games  []Offer
	Settle time.Duration // of the referee
	Sound  bool
	Glow   func(*engine.Game, engine.Side) leds.Colour

	Store   Store
	Thinker Thinker
	Chance  *Chance
	Date    func() time.Time
	Emit    func(Event)
}

// Offer is a game that can be started.
type Offer struct {
	placement.Placement
	Number int // on the ring
}

// Store keeps records. Its methods never wait.
type Store interface {
	Begin(record string)
	Append(record string)
	Status() (unsaved int, err error)
}

// Thinker runs the computer player beside the table. Its methods never wait.
type Thinker interface {
	Think(*engine.Game, engine.Question)
	Stop()
	Answer() (engine.Move, bool) // to the last question, once
}

// Table is the state of the whole table.
type Table struct {
	Options
	now    time.Duration
	boards [2]board

	game  *game   // playing, parked or over
	ready []*game // set-ups that stand: whichever is played first becomes the game

	level     int    // of the opponent chosen for the next game
	preview   *Offer // whose set-up is showing
	test      *sensorTest
	giveUpBy  time.Duration // until when ok gives the game up, or 0
	pressedAt time.Duration
	quietAt   time.Duration // when the beep ends
	mismatch  bool          // the last such event had no "restored" yet

	outbox outbox
	faults faults

	scene           leds.Scene
	prompt          string
	left            [2]uint8
	revision, drawn int
}

// New returns an idle table.
func New(now time.Duration, o Options) *Table {
	t := &Table{Options: o, now: now, pressedAt: now, revision: 1}
	for i := range t.boards {
		t.boards[i] = board{id: hw.Board(i), settledAt: now, virgin: true}
	}
	return t
}

// Step takes in one report and lets time pass.
func (t *Table) Step(now time.Duration, r *sensors.Report) {
	t.now = now
	for _, c := range r.Changes {
		t.feel(c)
	}
	for i := range t.boards {
		t.survey(&t.boards[i], r.Live[i])
	}
	for _, p := range r.Presses {
		t.press(p)
	}
	if t.test == nil {
		t.tickGame()
		t.tickReady()
	}
	t.lapse()
	t.deliver()
	t.noteFaults(r.Faults)
}

// lapse ends what people have walked away from.
func (t *Table) lapse() {
	if t.giveUpBy != 0 && t.now >= t.giveUpBy {
		t.giveUpBy = 0
		t.changed()
	}
	switch untouched := t.untouched(t.boards[hw.Hall].settledAt, t.boards[hw.Reed].settledAt); {
	case untouched >= time.Minute && (t.test != nil || t.preview != nil):
		t.test = nil
		t.show(nil)
		t.changed()
	case untouched >= parkUntouched && t.level != 0:
		t.level = 0
		t.changed()
	}
}

// untouched is how long ago a button was last pressed or any of the times was.
func (t *Table) untouched(times ...time.Duration) time.Duration {
	latest := t.pressedAt
	for _, at := range times {
		latest = max(latest, at)
	}
	return t.now - latest
}

func (t *Table) changed() { t.revision++ }

// Revision changes whenever the scene or the view may have.
func (t *Table) Revision() int { return t.revision }

// playing reports whether a game has the table to itself.
func (t *Table) playing() bool { return t.game != nil && !t.game.parked && !t.game.Over() }

// State is what the table is doing.
func (t *Table) State() State {
	g := t.shownGame()
	switch {
	case t.test != nil:
		return Testing
	case g == nil && t.game != nil:
		return Parked
	case g == nil:
		return Idle
	case g != t.game:
		return Ready
	case g.showsResult():
		return Over
	case !t.boardOf(g).live && t.faults.silence(g.mat.Corner.Board):
		return Faulty
	}
	return Playing
}

// Watch says, by hw.Board, where a lift must be answered at once.
func (t *Table) Watch() (watch [2]bool) {
	if t.test != nil {
		return [2]bool{true, true}
	}
	if t.playing() {
		watch[t.game.mat.Corner.Board] = true
	}
	for _, g := range t.ready {
		if b := t.boardOf(g); !g.setUp.bare && t.untouched(b.settledAt) < parkUntouched {
			watch[b.id] = true
		}
	}
	return watch
}

// Beeping reports whether the buzzer should sound.
func (t *Table) Beeping() bool { return t.now < t.quietAt }
