package engine

import "math/rand/v2"

// Position is the state of a game between two moves. Positions are values: two
// are the same position if they are ==.
type Position interface {
	// String is the position's notation.
	String() string

	// Turn is the side to move, also when the game is over.
	Turn() Side

	// Pieces lists the pieces on the board, and at Off those yet to enter it.
	Pieces() []Piece

	// Moves lists the legal moves, always in the same order; none if the game is
	// over. Games without the Indicator take the zero Spin.
	Moves(Spin) []Move

	// Notate writes one of the position's moves.
	Notate(Move) string

	// Result reports how the game ended, if the position alone says that it has.
	Result() (Result, bool)
}

// Result is how a game ended.
type Result struct {
	Winner Side   // or Nobody
	Reason string // a few words, such as "four in a row"
}

// Piece is a piece as a player sees it.
type Piece struct {
	Spot  Spot
	Side  Side // whose colour it shows
	Shape Shape
	Mark  byte // the initial of a piece that is set apart, such as 'K' for a king; else 0
}

// Shape is a piece's outline. It counts only where Board.Shapes says so.
type Shape uint8

// The shapes.
const (
	Round Shape = iota
	Square
)

// Spinner is a position of a game with the Indicator.
type Spinner interface {
	Position

	// Stages lists the turn as it can stand after each arrow, or nothing if the game is over. The first stage is the
	// position itself or, if nothing can be played, the position after the pass. Every stage is on the way to a legal
	// move.
	//
	// Two stages have the same position and arrows left only if the way there limits what may follow, as in Tousel,
	// where a guard may not go straight back.
	Stages(Spin) []Stage

	// Seated lists the sides that take part, in playing order.
	Seated() []Side

	// Lead is the same position with the given side to move.
	Lead(Side) Position
}

// Secret is a position of which the players see only a part.
type Secret interface {
	Position

	// Shuffle keeps the pieces where they stand, and draws a new secret.
	Shuffle(*rand.Rand) Position

	// Public is the position without whatever is not showing now. Its String leaves the secret out. Its Moves have the
	// same steps in the same order, but their After is not to be relied on.
	Public() Position

	// Landings lists the moving piece as it shows on each landing of a move.
	Landings(Move) []Piece

	// Reveal is the secret, as notation and as a round piece on every spot.
	Reveal() (string, []Piece)
}

// Highlighter is a position that can point out why it is won.
type Highlighter interface {
	Position

	// Winning lists the spots that decided the game; none while it goes on.
	Winning() []Spot
}
