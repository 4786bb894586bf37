package engine

import (
	"context"
	"image/color"
)

// Game describes one game. Treat it as read-only.
type Game struct {
	Name  string   // on the command line and in records, such as "bunkerhill"
	Title string   // for people, such as "Battle of Bunker Hill"
	Goal  string   // one sentence
	Rules []string // the rules in brief, a sentence or two each

	// Lesson teaches the game. It has no moves if there is none.
	Lesson Lesson

	// Words is the English for the game's codes: its pieces, reasons, lesson and whole
	// rules. It is TOML, with one table that has the game's Name, and may be empty.
	Words string

	// Endings lists the Reason of each Result that a position can have, so that a stored
	// game need hold only a code for it.
	Endings []string

	Board Board
	Sides []Player // indexed by Side

	// Starts lists every set-up, the usual one first. No two have the same picture, so sensors can tell them apart.
	Starts []Position

	// Parse reads what Position.String wrote, in any case, spacing and order. It
	// refuses a position that the rules cannot play, or that is too long: see MaxPosition.
	Parse func(text string) (Position, error)

	// Choose is the computer player. The same question gets the same answer on any machine. It fails if ctx ends or the
	// game is over. In a game with a Secret it sees only the public position, so the caller must play the real
	// position's move that has the same Steps.
	Choose func(ctx context.Context, q Question) (Move, error)

	// Rate is the computer's opinion of each of a position's moves, in the order of
	// Moves: the mover's prospects after it, from 0 for a sure loss to 1000 for a sure
	// win. It knows no more than Choose, and ignores the level and the seed. It may be nil.
	Rate func(ctx context.Context, q Question) ([]int, error)

	// Cube is the computer's use of the cube in q.Match. It is nil unless the game's
	// positions are Staked.
	Cube func(ctx context.Context, q Question) (CubeAction, error)

	// Perft counts the move sequences of a length, with the move generator that
	// Choose uses. It is nil in games with the Indicator.
	Perft func(p Position, depth int) uint64

	// Final says that a move cannot be taken back.
	Final bool

	// Repetitions is how often a position must come up for a draw, and
	// QuietMoves how many moves in a row without Progress make one. Zero means
	// never.
	Repetitions, QuietMoves int
}

// MaxPosition is the most bytes that Game.Parse reads. Only Backgammon reads more, since its positions are pasted with
// another program's drawing of the board.
const MaxPosition = 1024

// Spins reports whether the game is played with the Indicator.
func (g *Game) Spins() bool {
	_, ok := g.Starts[0].(Spinner)
	return ok
}

// Side is an index into Game.Sides.
type Side int8

// Nobody is the winner of a drawn game.
const Nobody Side = -1

// Player describes one side.
type Player struct {
	Name  string // in positions and events, such as "white"
	Seat  Seat
	Paint color.RGBA // the pieces, in drawings
	Glow  color.RGBA // the light under them; never dark, and never green, which means "may land"
}

// Seat is an edge of the table.
type Seat uint8

// The seats, clockwise.
const (
	South Seat = iota
	West
	North
	East
)

// Question is all that the computer player is told.
type Question struct {
	Position Position // only the Public part, if it is a Secret
	Spin     Spin
	Level    int // 1 to 3
	Seed     uint64
	Match    Match
	Strips   []string // the magnets of a Touché set that differs from the usual one; else empty

	// Earlier lists the positions that led here, oldest first, so that the player can recognise a repetition. It holds
	// only the Public part of a Secret.
	Earlier []Position

	// Seen lists the pieces as they showed on each landing so far, oldest
	// first. Only a Secret needs it.
	Seen []Piece
}
