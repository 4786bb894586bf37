// Package stored is one game at the table, as a list of records.
//
// A record is a line of text. A game changes only by applying one, so what is
// stored and what is played cannot differ. Fields are separated by tabs:
//
//	start      GAME  POSITION  DATE  [turned]
//	rules      [RULE...]          the house rules: see houserules.Rules.Fields
//	player     SIDE  NAME
//	match      NUMBER  LENGTH  SCORE  SCORE  CUBE  OWNER  [crawford]
//	                              as this game begins; the owner is 0, 1 or 2
//	computer   LEVEL  [SIDE...]   the sides that it plays; level 0 is none
//	far        INVITATION  SIDE...
//	                              the sides that far players have
//	guest      INVITATION  SIDE...
//	                              the same, in a copy of another table's game
//	lead       SPIN               the next seat's spin for the lead
//	leads      SIDE               who begins; ends the spins for the lead
//	spin       SPIN               of the side to move
//	double                        by that side, before its spin
//	take                          a double that is not taken is followed by the end
//	clock      LEFT  LEFT  DELAY  in tenths of a second
//	chosen     MOVE  POSITION     by the computer or a far player, for hands to make
//	unchosen                      he has taken it back
//	move       MOVE  POSITION     and the position after it
//	back                          takes the last move back, and any end with it
//	offer      VERB  SIDE         in a far game: draw, take-back or hints
//	agree      SIDE               to that offer
//	decline                       it
//	hints                         are allowed in a far game
//	heard      TAKE-BACKS         the host has all of a guest's moves
//	followed   REVISION           of the host, from which the records before this came
//	field      FIELD  [whole]     a guest's better guess at Touché's field
//	returning                     its pieces are being guided home
//	restoring                     the pieces of a game that was parked are being put back
//	returned                      they are home
//	pause                         the players have stopped the game, and its clocks
//	unpause                       they play on
//	park       [ORDER]            the game, or the match after it, has left the table;
//	                              of those that are parked, the latest has the highest order
//	resume                        it is back
//	unseen     [CELL...]          the game's cells whose sensors are not believed
//	end        WINNER  ENDING  [POINTS]
//	                              a side, "draw", or "none" if unfinished; see Ending
//	left                          the match will have no further game
package stored

import (
	"time"

	"parlour/engine"
	"parlour/internal/play/houserules"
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
	Key Key // it is not part of any record

	engine.History
	Date   time.Time // by the Pi's clock, which may be wrong
	Turned bool      // see placement.Placement

	Rules houserules.Rules
	Names map[engine.Side]string // only the players who gave one
	Times Times

	MatchAtStart engine.Match // the match as this game began; zero for a single game
	Number       int          // this game's number in the match, from 1
	Doubles      []Double
	Points       int  // what the winner got for it
	MatchLeft    bool // the players left the match after this game

	Level    int           // the computer's level, or 0
	Computer []engine.Side // the sides that it plays
	Opponent Opponent      // the last level and sides that it had; journal version 2 could remove it from a game
	Chosen   *engine.Move  // the move that it or a far player has chosen in this turn, or nil

	Far        Far
	Offer      Offer
	Declined   Offer // the last offer, if it has been declined since a move was decided
	madeOffers []madeOffer
	TakeBacks  int // how many moves have been taken back, made or only chosen
	decisions  int // see Revision

	// These are for a guest.
	Unheard        bool // the last move was made here, and the host has yet to show it
	HostsTakeBacks int  // the host's TakeBacks when it was last heard
	HostsRevision  int  // see FollowedRecord
	fieldIsWhole   bool

	Leads []engine.Spin // the spins for the lead
	Led   bool          // it is settled who begins

	// Spins holds the spin of each move. A take-back leaves it alone, so it can
	// be longer than Moves and no spin is spun twice.
	Spins []engine.Spin

	Undone    *engine.Move // the move last taken back, until another is made
	Returning bool         // its pieces are being guided home
	Restoring bool         // the pieces of a game that was parked are being put back
	Paused    bool
	Parked    bool
	ParkOrder int
	Extra     bool // it was parked beside the table's own games, so it never takes the place of one, nor gives way
	Unseen    []engine.Cell

	Winner string // empty until the end
	Ending Ending

	// outdated holds, by index, the notation of moves that today's rules refuse.
	outdated map[int]string
}

// Key tells a game from the others in the same store, while the program runs.
type Key int

// Write is records that are to be added to a game, together.
type Write struct {
	Game    Key
	Records []string

	Begins  bool  // they are its first
	Waiting []Key // if so, the other games that may still go on
}

// Opponent is the computer's part in a game, or zero.
type Opponent struct {
	Level int
	Sides []engine.Side
}

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.Winner != "" }

// Waits reports whether there is more to play, in the game or in its match.
func (g *Game) Waits() bool { return !g.Over() || g.MatchGoesOn() }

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
