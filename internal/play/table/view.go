package table

import (
	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/show/words"
)

// State is what the table is doing.
type State string

// The states.
const (
	Idle    State = "idle"
	Ready   State = "ready"
	Playing State = "playing"
	Parked  State = "parked"
	Over    State = "over"
	Faulty  State = "fault"   // the game's board does not answer
	Testing State = "testing" // the sensor test
	Lesson  State = "lesson"
)

// View is the table as anybody in the room may know it: it holds no secret of an
// unfinished game, and nothing that is not yet safely stored. It is never
// changed once made.
type View struct {
	State     State
	Situation *situation.Situation
	Prompt    string // what the lights are asking for, in words
	News      string // what has just happened
	Level     int    // of the computer, or 0 against a person
	Faults    []hw.Fault

	// Mat is the game that is ready, playing or over, or whose set-up the next
	// button is showing. With none, Mat.Game is nil and the rest is empty.
	Mat      placement.Placement
	Start    engine.Position // for Board.Art
	Position engine.Position
	Moves    []situation.Play

	Spin engine.Spin // the arrows now showing, or zero
	Left [2]uint8    // the plays left of each

	// Winner is a side's name, "draw" or "none" once the game is over.
	Winner string

	// Field is the secret of a game that is over, as a round piece on each spot.
	Field []engine.Piece
}

// View describes the table as it is now.
func (t *Table) View() *View {
	s, g := t.Situation(), t.game
	v := &View{State: Idle, Situation: s, Level: s.Level, Faults: s.Faults, Start: s.Start, Position: s.Start}
	if s.Start != nil {
		v.Mat = s.Mat
	}
	switch {
	case s.Code == situation.SensorTest:
		v.State = Testing
	case s.Lesson != nil:
		v.State, v.Position, v.Moves, v.Spin, v.Left = Lesson, s.Position, s.Moves, s.Spin, s.Left
	case s.Code == situation.Result:
		v.State, v.Winner = Over, g.Winner
		for _, piece := range s.Ending.Field {
			v.Field = append(v.Field, piece.Piece)
		}
	case s.InPlay && t.silent():
		v.State, v.Level = Faulty, g.Level
	case s.InPlay || s.Code == situation.Saving:
		v.State, v.Level = Playing, g.Level
	case t.shownOpening() != nil:
		v.State = Ready
	case g != nil && g.Over():
		v.State = Over
	case g != nil:
		v.State = Parked
	}
	if s.InPlay || s.Code == situation.Saving || s.Code == situation.Result {
		v.Mat, v.Start, v.Position, v.Moves = g.mat, engine.Public(g.Start), g.told.position, g.told.moves
		if v.Spin = g.told.spin; v.Spin != (engine.Spin{}) {
			v.Left = s.Left
		}
	}
	if s.Code != situation.Saving || t.readable == nil {
		t.readable = s
	}
	v.Prompt, v.News = words.Page(t.Words.Lines(t.readable, true))
	return v
}
