// Package table is the game table's behaviour: what is played, what is stored and
// what the buttons do.
//
//   - The lobby watches both boards for set-ups, at all times, and holds the
//     choices for the next game.
//   - An opening is a set-up that stands, with any moves made from it, before it
//     has become the game.
//   - The game is the one that is stored. It is in one phase at a time, and is in
//     play unless it is parked or over.
//   - A lesson is a few guided moves, and no game.
//   - A seat chooses one side's moves.
//   - A set-up is a start position on a mat. It is bare if it has no pieces.
//   - The offer is the opening that ok would switch to. An Offer is a game that this
//     table can play.
//   - To vouch is to hold ok: the pieces are right, and a sensor is not.
//
// A Table has no goroutines and no I/O. It is given each scan's report with the
// time, so a trace replays the same every time.
//
// Whatever changes a game is first a record in the store. It is told, by event,
// light and view, only once it is safely there; see outbox.go.
package table

import (
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/show/words"
	"parlour/sensors"
)

const beepTime = 150 * time.Millisecond

// Options are what a table is made of.
type Options struct {
	Settings
	Words *words.Language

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
	Answer() (a Answer, done bool, err error) // to the last question, once
}

// Answer is the computer's move or, if it was asked before a spin, its use of the cube.
type Answer struct {
	Move engine.Move
	Cube engine.CubeAction
}

// Table is the state of the whole table.
type Table struct {
	Options
	now    time.Duration
	boards [2]board
	lobby  lobby
	game   *game    // nil if there is none
	match  *records // the last game of a match that waits for its next, or nil

	proposal *proposal
	asking   *command.Choices // the same, once ok would accept it

	pressedAt  time.Duration
	backDown   bool
	quietAt    time.Duration    // when the beep ends
	mismatched *referee.Referee // whose mismatch has had no "restored" yet

	outbox outbox
	faults faults

	situation           *situation.Situation
	readable            *situation.Situation // the last that was not too brief to read
	revision, described int
}

// New returns an idle table.
func New(now time.Duration, o Options) *Table {
	t := &Table{Options: o, now: now, pressedAt: now, revision: 1}
	t.faults.unseen = map[hw.Cell]hw.Fault{}
	for i := range t.boards {
		t.boards[i] = board{id: hw.Board(i), settledAt: now}
	}
	return t
}

// Step takes in one report and any commands, and lets time pass.
func (t *Table) Step(now time.Duration, r *sensors.Report, commands ...command.Command) {
	t.now = now
	for _, c := range r.Changes {
		t.feel(c)
	}
	for i := range t.boards {
		t.watchBoard(&t.boards[i], r.Live[i])
	}
	update(t, &t.backDown, r.Down[hw.Back])
	for _, p := range r.Presses {
		t.do(t.commandOf(p))
	}
	for _, c := range commands {
		t.do(c)
	}
	if t.lobby.lesson != nil {
		t.stepLesson()
	} else if t.game != nil && t.lobby.tested == nil {
		t.stepGame()
	}
	if t.game != nil {
		t.stepClock()
	}
	t.stepLobby()
	if t.mismatched != nil && !t.mismatched.Mismatched() {
		t.restored()
	}
	t.deliver()
	t.noteFaults(r.Faults)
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

// update sets something that the situation depends on.
func update[T comparable](t *Table, field *T, value T) {
	if *field != value {
		*field = value
		t.changed()
	}
}

// Revision changes whenever the situation or the view may have.
func (t *Table) Revision() int { return t.revision }

// Watch says, by hw.Board, where a lift must be answered at once.
func (t *Table) Watch() (watch [2]bool) {
	for i := range t.boards {
		b := &t.boards[i]
		o := b.opening()
		ready := o != nil && !o.bare && t.untouched(b.settledAt) < parkUntouched
		watch[i] = ready || t.playsOn(b) || t.lobby.teachesOn(b) || t.lobby.tested != nil
	}
	return watch
}

// Beeping reports whether the buzzer should sound.
func (t *Table) Beeping() bool { return t.now < t.quietAt }
