// Package referee turns lifts and landings into moves, by the same code for
// every game.
//
// Sensors see neither colours nor stacks, and hands are untidy, so the referee
// never reads a position off the board. It knows the position, and asks which
// legal move explains the picture now and the cells touched since.
//
//   - The surface is what the sensors feel now, and what they have felt lately.
//   - A gap is how the surface differs from a position's picture.
//   - A reading is a legal move that explains the surface.
//   - A reading is held while it stands but is not yet taken. The turn that would
//     follow is read beside it, which is how a quick reply is understood.
//   - A chore is owed if it is left over from a move already taken.
//
// The referee has no clock and does no I/O: time is an argument.
package referee

import "time"

const (
	// restTime is how long a piece must rest to have been put down, not slid over.
	restTime = 120 * time.Millisecond

	// glitch is the longest that a resting piece drops out of sight.
	glitch = 350 * time.Millisecond

	// strayLimit is how long a landing may stand unexplained.
	strayLimit = 1500 * time.Millisecond

	// patience stands in for the settling time where a piece still in the hand
	// would look the same as the move.
	patience = 2500 * time.Millisecond

	// missingLimit is how long pieces may be off the board.
	missingLimit = 10 * time.Second
)
