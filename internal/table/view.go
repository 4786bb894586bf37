package table

import (
	"parlour/engine"
	"parlour/hw"
	"parlour/internal/placement"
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
)

// View is the table as anybody in the room may know it: it holds no secret of an
// unfinished game, and nothing that is not yet safely stored. It is never
// changed once made.
type View struct {
	State  State
	Prompt string // what the lights are asking for, in words
	Level  int    // of the computer, or 0 against a person
	Faults []hw.Fault

	// Mat is the game that is ready, playing or over, or whose set-up the next
	// button is showing. With none, Mat.Game is nil and the rest is empty.
	Mat      placement.Placement
	Start    engine.Position // for Board.Art
	Position engine.Position
	Moves    []Played

	Spin engine.Spin // the arrows now showing, or zero
	Left [2]uint8    // the plays left of each

	// Winner is a side's name, "draw" or "none" once the game is over.
	Winner, Reason string

	// Field is the secret of a game that is over, as a round piece on each spot.
	Field []engine.Piece
}

// Played is a move in the list of moves.
type Played struct {
	Side engine.Side
	Spin engine.Spin
	Move string
}

// View describes the table as it is now.
func (t *Table) View() *View {
	t.Scene()
	v := &View{State: t.State(), Prompt: t.prompt, Level: t.level, Faults: t.faults.standing}
	g := t.shownGame()
	switch {
	case v.State == Testing:
	case t.previewing():
		v.Mat = t.preview.Placement
		v.Start = engine.Public(v.Mat.Game.Starts[0])
		v.Position = v.Start
	case g != nil:
		v.Mat, v.Start, v.Position, v.Moves = g.mat, engine.Public(g.Start), g.told.position, g.told.moves
		if v.Spin = g.told.spin; v.Spin != (engine.Spin{}) {
			v.Left = t.left
		}
		if t.playing() {
			v.Level = g.Level
		}
		if g.showsResult() {
			v.Winner, v.Reason = g.Winner, g.Reason
			if secret, ok := g.Position().(engine.Secret); ok {
				_, v.Field = secret.Reveal()
			}
		}
	}
	return v
}
