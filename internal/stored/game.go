// Package stored is one game at the table, as a list of records.
//
// A record is a line of text. A game changes only by applying one, so what is
// stored and what is played cannot differ. Fields are separated by tabs:
//
//	start      GAME  POSITION  DATE  [turned]
//	computer   LEVEL  [SIDE...]   the sides that it plays; level 0 is none
//	lead       SPIN               the next seat's spin for the lead
//	leads      SIDE               who begins; ends the spins for the lead
//	spin       SPIN               of the side to move
//	chosen     MOVE  POSITION     by the computer, for hands to make
//	move       MOVE  POSITION     and the position after it
//	back                          takes the last move back, and any end with it
//	returning                     its pieces are being guided home
//	returned                      they are home
//	park                          the players have left
//	resume                        they are back
//	unseen     [CELL...]          the game's cells whose sensors are not believed
//	end        WINNER  REASON     a side, "draw", or "none" if unfinished
package stored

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

// Game is a game with all that the table must remember of it. The zero Game
// takes a start record.
type Game struct {
	engine.History
	Date   time.Time // by the Pi, which may have it wrong
	Turned bool      // see placement.Placement

	Level    int // of the computer, or 0
	Computer []engine.Side
	Chosen   *engine.Move // by the computer, for this turn

	Leads []engine.Spin // the spins for the lead
	Led   bool          // it is settled who begins

	// Spins holds the spin of each move. A take-back leaves it alone, so it can
	// be longer than Moves and no spin is spun twice.
	Spins []engine.Spin

	Undone    *engine.Move // the move last taken back, until another is made
	Returning bool         // its pieces are being guided home
	Parked    bool
	Unseen    []engine.Cell

	Winner, Reason string // empty until the end

	// outdated holds, by index, the notation of moves that today's rules refuse.
	outdated map[int]string
}

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.Winner != "" }

// Spin is the spin of the move with index n, or zero if there is none.
func (g *Game) Spin(n int) engine.Spin {
	if n < len(g.Spins) {
		return g.Spins[n]
	}
	return engine.Spin{}
}

// Notate writes the move with index n.
func (g *Game) Notate(n int) string {
	if written, ok := g.outdated[n]; ok {
		return written
	}
	return g.At(n).Notate(g.Moves[n])
}
