// Package match is one game at the table, as a list of records.
//
// A record is a line of text. A match changes only by applying one, so what is
// stored and what is played cannot differ. Fields are separated by tabs:
//
//	start     GAME  POSITION  DATE  [turned]
//	computer  LEVEL  [SIDE...]   the sides that it plays; level 0 is none
//	lead      SPIN               the next seat's spin for the lead
//	leads     SIDE               who begins; ends the spins for the lead
//	spin      SPIN               of the side to move
//	move      MOVE  POSITION     and the position after it
//	back                         takes the last move back, and any end with it
//	unseen    [CELL...]          the game's cells whose sensors are not believed
//	end       WINNER  REASON     a side, "draw", or "none" if unfinished
package match

import (
	"time"

	"parlour/engine"
)

// Unfinished and Draw stand for the winner where no side won.
const (
	Unfinished = "none"
	Draw       = "draw"
)

// MaxLevel is the strongest level of the computer.
const MaxLevel = 3

// Match is a game with all that the table must remember of it. The zero Match
// takes a start record.
type Match struct {
	engine.History
	Date   time.Time // by the table's clock, which may be wrong
	Turned bool      // see placement.Placement

	Level    int // of the computer, or 0
	Computer []engine.Side

	Leads []engine.Spin // the spins for the lead
	Led   bool          // it is settled who begins

	// Spins holds the spin of each move. A take-back leaves it alone, so it can
	// be longer than Moves and no spin is spun twice.
	Spins []engine.Spin

	Unseen []engine.Cell

	Winner, Reason string // empty until the end
}

// Over reports whether the match has ended.
func (m *Match) Over() bool { return m.Winner != "" }

// Spin is the spin of the move with index n, or zero if there is none.
func (m *Match) Spin(n int) engine.Spin {
	if n < len(m.Spins) {
		return m.Spins[n]
	}
	return engine.Spin{}
}

// Notate writes the move with index n.
func (m *Match) Notate(n int) string { return m.At(n).Notate(m.Moves[n]) }
