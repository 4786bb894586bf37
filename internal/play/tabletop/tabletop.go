// Package tabletop is what all of the table's modes share: the time, the two sensor
// boards, the mats that are being refereed on them, and the output of the step under way.
package tabletop

import (
	"slices"
	"time"

	"parlour/hw"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/sensors"
)

// ButtonRest is how long presses are ignored once the buttons have passed to another
// player, so that a second press of one finger cannot answer for him.
const ButtonRest = 700 * time.Millisecond

// Top is the state that the table's modes share.
type Top struct {
	Now       time.Duration
	Boards    [2]Board         // by hw.Board
	Changes   []sensors.Change // the lifts and landings of this step
	Down      [3]bool          // which buttons are down, by hw.Button
	PressedAt time.Duration    // when a player last gave a command

	settle     time.Duration
	faulty     []hw.Cell
	mats       []*Mat
	mismatched *Mat // the mat whose mismatch has had no "restored" event yet

	restUntil time.Duration // presses are ignored until then
	revision  int
	output    Output
}

// Output is what a step has done. It is good until the next step.
type Output struct {
	Writes []stored.Write
	Events []situation.Event // to be told only once the writes are saved
	Beep   bool
}

// New returns a top with both boards yet to be read.
func New(now, settle time.Duration) *Top {
	top := &Top{Now: now, PressedAt: now, settle: settle, revision: 1}
	for i := range top.Boards {
		top.Boards[i] = Board{ID: hw.Board(i), SettledAt: now}
	}
	return top
}

// BeginStep takes in the time and what the sensors report.
func (top *Top) BeginStep(now time.Duration, r *sensors.Report) {
	if top.Now < top.restUntil && now >= top.restUntil {
		top.Changed()
	}
	top.Now, top.Changes, top.Down = now, r.Changes, r.Down
	for _, c := range r.Changes {
		top.feel(c)
	}
	for i := range top.Boards {
		top.watch(&top.Boards[i], r.Live[i])
	}
}

// EndStep hands over all that has been written and told since it was last called.
func (top *Top) EndStep() Output {
	if top.mismatched != nil && !top.mismatched.Status().Mismatch {
		top.CloseMismatch()
	}
	for _, m := range top.mats {
		Update(top, &m.revision, m.Referee.Revision())
	}
	out := top.output
	top.output = Output{}
	return out
}

// Changed notes that the situation must be described again.
func (top *Top) Changed() { top.revision++ }

// Revision changes whenever the situation may have.
func (top *Top) Revision() int { return top.revision }

// Update sets a field that the situation depends on, and calls Changed if its value is new.
func Update[T comparable](top *Top, field *T, value T) {
	if *field != value {
		*field = value
		top.Changed()
	}
}

// Untouched is the time since the latest of some times and the last press of a button.
func (top *Top) Untouched(times ...time.Duration) time.Duration {
	latest := top.PressedAt
	for _, at := range times {
		latest = max(latest, at)
	}
	return top.Now - latest
}

// Idle is how long nobody has touched either board or a button.
func (top *Top) Idle() time.Duration {
	return top.Untouched(top.Boards[hw.Hall].SettledAt, top.Boards[hw.Reed].SettledAt)
}

// PassButtons hands the buttons to another player, or to another question.
func (top *Top) PassButtons() {
	top.restUntil = top.Now + ButtonRest
	top.Changed()
}

// ButtonsRestAt reports whether a press that began at a time came too soon after PassButtons.
func (top *Top) ButtonsRestAt(at time.Duration) bool { return at < top.restUntil }

// Emit adds an event to the step's output.
func (top *Top) Emit(e situation.Event) {
	top.output.Events = append(top.output.Events, e)
	top.Changed()
}

// Begin gives a new game its start record. The others are the games that may still go on.
func (top *Top) Begin(g *stored.Game, start string, others []stored.Key) {
	top.output.Writes = append(top.output.Writes, stored.Write{Game: g.Key, Begins: true, Waiting: others})
	top.Record(g, start)
}

// Record is the one way to change a game: it applies a record, and has it stored.
func (top *Top) Record(g *stored.Game, record string) {
	if err := top.TryRecord(g, record); err != nil {
		// Storing it would spoil the game's file. A restart resumes the game.
		panic("the table made a record that its game refuses: " + err.Error())
	}
}

// TryRecord is Record for something that another table has said. If the game refuses it, nothing changes.
func (top *Top) TryRecord(g *stored.Game, record string) error {
	if err := g.Apply(record); err != nil {
		return err
	}
	writes := top.output.Writes
	if len(writes) == 0 || writes[len(writes)-1].Game != g.Key {
		writes = append(writes, stored.Write{Game: g.Key})
	}
	last := &writes[len(writes)-1]
	last.Records = append(last.Records, record)
	top.output.Writes = writes
	top.Changed()
	return nil
}

// SetSettle changes how long a move must stand before it is taken.
func (top *Top) SetSettle(settle time.Duration) {
	top.settle = settle
	for _, m := range top.mats {
		m.Referee.SetSettle(settle)
	}
}

// SetFaulty names the sensors that report that they cannot be believed.
func (top *Top) SetFaulty(cells []hw.Cell) {
	top.faulty = cells
	for _, m := range top.mats {
		m.Referee.SetFaulty(m.Cells(cells))
	}
}

// IsFaulty reports whether SetFaulty named a sensor.
func (top *Top) IsFaulty(c hw.Cell) bool { return slices.Contains(top.faulty, c) }

// Mats lists the mats that are being refereed. Do not change it.
func (top *Top) Mats() []*Mat { return top.mats }
