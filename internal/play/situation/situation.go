// Package situation is what the table has to tell the room, as plain data. The
// lights and the words are made from it and from nothing else, so they agree.
package situation

import (
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/houserules"
	"parlour/internal/play/placement"
	"parlour/internal/play/stored"
)

// Code names a situation.
type Code string

// The situations with no game in play.
const (
	Starting   Code = "starting" // the boards have yet to be read
	SensorTest Code = "sensor-test"
	Idle       Code = "idle"        // Mat is the game, if any, that one piece would begin
	ClearBoard Code = "clear-board" // pieces keep Mat's game from beginning
	Preview    Code = "preview"     // a set-up is lit
	Incomplete Code = "incomplete"  // a set-up nearly stands
	Ready      Code = "ready"
	Parked     Code = "parked" // the position of a parked game stands
	Result     Code = "result"

	LessonSetUp Code = "lesson-set-up"
	LessonMove  Code = "lesson-move" // hands must make Play
	LessonDone  Code = "lesson-done"
)

// The situations of a game.
const (
	BoardSilent  Code = "board-silent"
	Lead         Code = "lead"
	SpinDue      Code = "spin-due"
	Thinking     Code = "thinking"
	ComputerMove Code = "computer-move" // hands must make Play
	Hint         Code = "hint"
	Move         Code = "move"
	Land         Code = "land" // a piece is in the hand
	JumpOn       Code = "jump-on"
	WrongPiece   Code = "wrong-piece" // the piece in the hand may not move, for a Reason
	Chores       Code = "chores"
	EndTurn      Code = "end-turn"
	StopOrJump   Code = "stop-or-jump"
	Question     Code = "question"
	ArrowLeft    Code = "arrow-left"
	Mismatch     Code = "mismatch"
	Return       Code = "return"  // pieces are being guided home
	Restore      Code = "restore" // the position of a game that was parked is being put back
	Doubled      Code = "doubled" // Turn is to take or drop
	LetGo        Code = "let-go"  // back is being held, and must be let go
	Paused       Code = "paused"

	FarTurn     Code = "far-turn"      // a far player is to decide
	FarMove     Code = "far-move"      // hands must make his Play
	HostsTurn   Code = "hosts-turn"    // a guest waits for its host to do something else
	HostPutAway Code = "host-put-away" // and the host has put the game away
)

// The situations of a dialog. A phone's request has no code of its own: see Request.
const (
	GiveUp     Code = "give-up" // the menu of early endings shows Choice
	Offered    Code = "offered" // Turn is to accept Choice
	LeaveMatch Code = "leave-match"
	JoinsHost  Code = "joins-host" // see Joining
	Switch     Code = "switch"     // ok would change to Other, which has been set up
)

// State is what the table is doing, in a word.
type State string

// The states.
const (
	StateIdle    State = "idle"
	StateReady   State = "ready"
	StatePlaying State = "playing"
	StateParked  State = "parked"
	StateOver    State = "over"
	StateFaulty  State = "fault"   // the game's board does not answer
	StateTesting State = "testing" // the sensor test
	StateLesson  State = "lesson"
)

// Situation holds no secret of an unfinished game. It is never changed once made.
type Situation struct {
	State   State
	Code    Code
	Buttons Buttons

	// ButtonsRest says that they have just passed to another player, and do nothing for a moment.
	ButtonsRest bool

	Mat    placement.Placement // the game concerned, if any
	Start  engine.Position     // that game's first position, if it is to be shown
	Number int                 // a set-up's number on the ring
	Other  *engine.Game        // another game that has been set up during the one in play

	ParkedBeside *engine.Game // a parked game whose position stands on the other board

	// Continues says that the set-up that is showing, or Other, is a parked game or match.
	Continues bool

	Computer     int              // the computer's level in the game that is showing, or 0
	Level        int              // its level in the next game, or 0
	ComputerLeft bool             // Level is 0, though the last opponent was the computer
	Chosen       *command.Choices // the options for the next game, or nil

	Far              *FarGame   // the game that is showing, if it has begun and has a far seat
	FarWaiting       []*FarGame // those that are parked, or between two games of a match
	AgainstFar       bool       // the game that is showing has a far seat, or would have
	InvitationLapsed bool       // the next game was to have one, but nobody began it
	Joining          Joining

	Turn  engine.Side
	Seats []engine.Seat // where whoever has the turn may be sitting
	Play  Play          // the move that is lit, is asked about, or would be taken

	Rules     houserules.Rules
	Names     map[engine.Side]string // shared, so never written to
	Match     engine.Match           // with the points of a game that is over
	JustTaken bool                   // a double was taken in this turn
	Clocks    []Clock

	Choice         command.Command  // the way to end the game that is showing
	Request        *command.Choices // a phone's request that ok would accept, or nil
	RequestsClosed bool             // another would be refused now
	LastRequest    LastRequest
	GivesWay       GivesWay
	WaitingMatch   WaitingMatch
	LeftMatch      bool // a match has just been left between its games

	PlayStands bool // the pieces already stand as the lit Play leaves them

	Position      engine.Position // after Moves
	Moves         []Play          // shared, so never written to
	ForLead       bool            // Spin is a spin for the lead
	TakenBack     int             // counts the game's take-backs, if one came with or after its last move; else 0
	LastMoveIsOld bool            // the last move is last only because later ones were taken back
	Led           bool            // the spins for the lead have chosen who begins

	Reason engine.Reason // why a move or a piece is refused

	Pieces []placement.Standing
	Frozen []placement.Standing // those of them that nobody may move
	Cells

	Spin   engine.Spin // the arrows now showing, or zero
	SpunAt time.Duration
	Left   [2]uint8 // how many times each may still be played

	// Landings is the moving piece on each landing of a secret game's last move.
	Landings []placement.Standing
	LandedAt time.Duration

	Ending        Ending
	Tested        []Tested // in the sensor test
	Lesson        *Lesson  // nil outside one
	Demonstration Demonstration
	Parked        []ParkedGame // the latest first

	Faults     []hw.Fault
	InPlay     bool // a game has the table to itself
	Unattended bool // nothing is in play, and nothing has been touched lately
}

// Buttons are indexed by hw.Button.
type Buttons [3]Button

// Button is what a press and a hold would do. With no Hold, a hold is a press.
type Button struct{ Press, Hold command.Verb }

// Ending is how a game ended.
type Ending struct {
	Winner  string // a side's name, stored.Draw or stored.Unfinished
	How     stored.Ending
	Points  int // in a match
	At      time.Duration
	Winning []placement.Standing // the pieces that decided it
	Field   []placement.Standing // the secret, as a round piece on each spot
}

// Clock is one side's clock.
type Clock struct {
	Side     engine.Side
	Left, Of time.Duration // the time left and the time at the start, in whole seconds
	Delay    time.Duration // what is left of this turn's delay, in whole seconds
	Running  bool
}

// WaitingMatch is a match between two of its games, or zero.
type WaitingMatch struct {
	Game  *engine.Game
	Names map[engine.Side]string // shared, so never written to
	engine.Match
}

// LastRequest is the latest request that the table has taken from a phone, or zero.
type LastRequest struct {
	Choices *command.Choices
	Answer  Answer
}

// Answer is what has become of a request.
type Answer string

// The answers.
const (
	Awaited  Answer = "awaited"
	Accepted Answer = "accepted"
	Refused  Answer = "refused"
	Lapsed   Answer = "lapsed" // nobody answered in time, or the players played on
)

// Lesson is how far a lesson has come.
type Lesson struct {
	Step, Steps int
	Topic       string // of the move that is due
}

// ParkedGame is a game that waits to be continued. Between two games of a match it is
// the next of them, at its set-up.
type ParkedGame struct {
	Mat             placement.Placement
	Start, Position engine.Position
	Moves           int
	Names           map[engine.Side]string // shared, so never written to
	Computer        int                    // its level, or 0
	Far             stored.Far
	Match           engine.Match
	Skip            int // how many later games of its kind are parked, as in command.Choices
}

// GivesWay says what would end if the game in play were parked, since the table keeps
// one parked game of each kind.
type GivesWay uint8

// What can give way.
const (
	Nothing GivesWay = iota
	OlderGame
	GameInPlay
)

// Demonstration is the game that an idle table plays in lights.
type Demonstration struct {
	Game   *engine.Game
	Pieces []placement.Standing
}

// Tested is a cell that has something to show in the sensor test.
type Tested struct {
	Cell    hw.Cell
	Magnet  hw.Magnet
	Touched bool // it has changed since the test began
}

// AwaitsOK reports whether nothing goes on until somebody presses ok.
func (s *Situation) AwaitsOK() bool {
	if s.ButtonsRest {
		return false
	}
	if s.Request != nil {
		return true
	}
	switch s.Code {
	case Doubled:
		return s.Buttons[hw.OK].Press == command.Take
	case Parked:
		return !s.Unattended
	case Return, Restore, Mismatch:
		return s.NeedsOKWhenDone()
	case Ready, Lead, SpinDue, WrongPiece:
		return s.Buttons[hw.OK].Press == command.Spin || s.Buttons[hw.OK].Press == command.Begin
	case EndTurn, StopOrJump, Question, LetGo, GiveUp, Offered, LeaveMatch, Switch, Paused, LessonDone:
		return true
	}
	return s.PlayStands
}
