package table

import (
	"cmp"
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/chance"
	"parlour/internal/play/command"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
	"parlour/sensors"
)

// mode is what the table is doing. It owns its state, and leaving it drops that state.
type mode interface {
	// step follows the boards, and lets time pass.
	step()

	// do carries out a command. One that is not due does nothing.
	do(command.Command)

	buttons() situation.Buttons
	describe(*situation.Situation)
	activity() activity

	// leave puts away whatever must outlast the mode.
	leave()
}

// activity is what the table must know of its mode, whichever that is.
type activity struct {
	watched    [2]bool       // by hw.Board: a lift there must be answered at once
	usedAt     time.Duration // when its own play was last touched, if it has any
	atPause    bool          // a phone's request may take the buttons
	replayable bool          // a table that was switched on now would go on in the same way
}

// dialog is a question on top of a mode. It owns the buttons while it is open.
type dialog interface {
	buttons() situation.Buttons

	// answer takes one of its buttons' verbs. Once it is answered it closes, and the
	// table carries out any command.
	answer(command.Verb) (c command.Command, answered bool)

	// describe changes what the mode has described, so as to show the question.
	describe(*situation.Situation)

	// stands is asked at every step. A dialog that no longer stands closes unanswered.
	stands() bool
}

// Options are what a table is made of.
type Options struct {
	Settings
	Thinker live.Thinker
	Chance  *chance.Source
	Date    func() time.Time

	// OtherOccupant is optional. It says who plays a side that is neither the computer's nor far, and returns nil
	// if hands at the table do.
	OtherOccupant func(*stored.Game, engine.Side) live.Occupant
}

// Output is what a step has done. The writes are to be saved before the rest is shown.
type Output struct {
	tabletop.Output
	Situation *situation.Situation // the same pointer until something changes
}

// Table is the state of the whole table.
type Table struct {
	Options
	top      *tabletop.Top
	computer live.Computer

	mode   mode
	dialog dialog // or nil

	shelf    shelf
	setUps   setUps
	requests requests
	faults   faults

	// computerExpected says that the computer was the last opponent that was chosen or
	// played. Until people next play each other, the lobby says when it will not be there.
	computerExpected bool

	situation *situation.Situation
	described int // the revision of the situation
}

// New returns a table in its lobby.
func New(now time.Duration, options Options) *Table {
	t := &Table{Options: options, top: tabletop.New(now, options.Settle), computer: live.Computer{Thinker: options.Thinker}}
	t.shelf.top = t.top
	t.faults.unseen = map[hw.Cell]hw.Fault{}
	for i := range t.setUps.boards {
		t.setUps.boards[i] = boardSetUps{t: t, Board: &t.top.Boards[i]}
	}
	t.mode = &lobby{t: t}
	return t
}

// Step takes in one report and any commands, and lets time pass.
func (t *Table) Step(now time.Duration, r *sensors.Report, commands ...command.Command) Output {
	t.top.BeginStep(now, r)
	for _, p := range r.Presses {
		t.press(p)
	}
	for _, c := range commands {
		t.giveCommand(c)
	}
	t.mode.step()
	if t.dialog != nil && !t.dialog.stands() {
		t.closeDialog()
	}
	t.stepRequests()
	t.noteFaults(r.Faults)
	return t.output()
}

func (t *Table) output() Output {
	out := Output{Output: t.top.EndStep()}
	if revision := t.top.Revision(); revision != t.described {
		t.situation, t.described = t.describe(), revision
	}
	out.Situation = t.situation
	out.Beep = out.Beep && t.Sound
	return out
}

// buttons says what each button would do now. Presses and captions both come from here.
func (t *Table) buttons() situation.Buttons {
	switch {
	case t.top.ButtonsRestAt(t.top.Now):
		return situation.Buttons{}
	case t.dialog != nil:
		return t.dialog.buttons()
	}
	return t.mode.buttons()
}

// press does what a button's caption says. A press that began while the buttons were at
// rest does nothing, however long the finger stayed. A hold is always meant.
func (t *Table) press(p sensors.Press) {
	t.top.PressedAt = t.top.Now
	t.top.Changed()
	button := t.buttons()[p.Button]
	c := command.Command{Verb: button.Press}
	if p.Held {
		c.Verb = cmp.Or(button.Hold, button.Press)
	} else if t.top.ButtonsRestAt(p.At) {
		return
	}
	if c.Verb == "" {
		return
	}
	if t.dialog == nil {
		t.do(c)
	} else if answer, answered := t.dialog.answer(c.Verb); answered {
		t.closeDialog()
		t.do(answer)
	}
}

// giveCommand carries out a command from a page or a trace, which overrules any dialog. A request,
// and news from elsewhere, do not: nobody has touched the table.
func (t *Table) giveCommand(c command.Command) {
	t.top.Changed()
	switch c.Verb {
	case command.Propose:
		t.receiveRequest(c.Choices)
	case command.Far:
		t.hearFar(c)
	case command.Host:
		t.hearHost(c.Host)
	default:
		t.top.PressedAt = t.top.Now
		t.closeDialog()
		t.do(c)
	}
}

// do carries out the commands that mean the same in every mode, and leaves the rest to the mode.
func (t *Table) do(c command.Command) {
	switch {
	case c.Verb == command.Choose:
		t.choose(c.Choices)
	case c.Verb == command.Start:
		t.lightSetUp(c.Game, c.Position)
	case c.Verb == command.Learn && c.Game != nil:
		t.beginLesson(c.Game)
	case c.Verb == command.Resume:
		t.resumeKind(c.Game, 0)
	default:
		t.mode.do(c)
	}
}

// ask opens a dialog, in place of any other.
func (t *Table) ask(d dialog) { tabletop.Update(t.top, &t.dialog, d) }

func (t *Table) closeDialog() { t.ask(nil) }

// become is the one way into a mode. The old one is left before the new one is made, so
// that a game is parked before another begins.
func (t *Table) become(next func() mode) {
	t.closeDialog()
	t.mode.leave()
	t.mode = next()
	t.top.Changed()
}

func (t *Table) describe() *situation.Situation {
	s := &situation.Situation{
		Buttons: t.buttons(), ButtonsRest: t.top.ButtonsRestAt(t.top.Now),
		Faults: t.faults.standing, Parked: t.shelf.describe(), FarWaiting: t.shelf.describeFar(),
		RequestsClosed: t.requests.closed, LastRequest: t.requests.last,
	}
	t.mode.describe(s)
	if t.dialog != nil {
		s.Unattended = false
		t.dialog.describe(s)
	}
	unread := func(p Playable) bool { return !t.top.BoardOf(p.Placement).EverLive }
	if len(s.Faults) == 0 && slices.ContainsFunc(t.Games, unread) {
		// The table stays dark until it has read its boards, so that a piece which is put down
		// at the first light is felt as a landing.
		s.Code = situation.Starting
	}
	return s
}

// Watch says, by hw.Board, where a lift must be answered at once.
func (t *Table) Watch() [2]bool { return t.mode.activity().watched }

// Felt yields the pieces on the boards.
func (t *Table) Felt(yield func(hw.Cell, hw.Magnet) bool) {
	for i := range t.top.Boards {
		for rank, row := range t.top.Boards[i].Felt {
			for file, magnet := range row {
				if magnet != hw.None && !yield(hw.Cell{Board: hw.Board(i), File: file, Rank: rank}, magnet) {
					return
				}
			}
		}
	}
}
