package engine

// This file holds what a game tells the table so that the table can explain it. It is all codes, so that a table can
// speak any language. Game.Words has their English.

// Reason names a rule that forbids something, such as "must-jump".
type Reason string

// The reasons that mean the same in every game. A game adds its own.
const (
	OutOfTurn Reason = "out-of-turn" // the piece is another side's
	Frozen    Reason = "frozen-pawn" // nobody may move the piece in this turn

	TooFar        Reason = "too-far"
	NotDiagonal   Reason = "not-diagonal"
	OffTheLines   Reason = "off-the-lines" // it left the lines along which pieces move
	NothingToJump Reason = "nothing-to-jump"
	OverOwn       Reason = "over-own" // it jumped a piece of its own side
)

// Attempt is one piece that is lifted or moved in a way that no legal move allows.
type Attempt struct {
	From, To Spot  // either may be Off
	InHand   bool  // it has only been lifted, so To means nothing
	Shape    Shape // of a piece that comes from Off
	Arrows   []int // the numbers left to play, in a game with the Indicator
}

// Refuser is a position that can say why an attempt is against the rules.
type Refuser interface {
	Position

	// Refuse names the rule that the attempt breaks, or returns "" if there is no more to say than that the piece does
	// not move so. It assumes that the attempt is illegal, so for a legal one it may return any reason except Frozen.
	// It gives away nothing of a Secret.
	Refuse(Attempt) Reason
}

// Counter is a position in which sides hold something that the board does not show.
type Counter interface {
	Position
	Counts(Side) []Count
}

// Count is how much a side has of something, such as 2 "reserves" of 3.
type Count struct {
	Kind  string
	N, Of int
}

// Label is what a board has printed on a spot.
type Label struct {
	Kind  string // such as "square" or "barracks"
	Name  string // tells it from others of its kind, such as "14"
	Owner Side   // or Nobody
}

// Lesson is a short game, from a position with few pieces to a win.
type Lesson struct {
	Start Position
	Moves []Example
}

// Example is a move that shows a rule.
type Example struct {
	Topic string // such as "huff"
	Spin  Spin
	Move
}

// Before is the position from which the lesson's move with index n is made.
func (l Lesson) Before(n int) Position {
	if n == 0 {
		return l.Start
	}
	return l.Moves[n-1].After
}
