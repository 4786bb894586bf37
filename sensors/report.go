package sensors

import (
	"time"

	"parlour/hw"
)

// Change is a piece lifted from a cell or landed on it, with the bounce taken
// out. A pawn never turns into another shape without a lift between.
type Change struct {
	Cell   hw.Cell
	Magnet hw.Magnet     // what stands there now
	At     time.Duration // when it was first sensed
}

// HoldTime is how long a button must stay down to be held.
const HoldTime = 2 * time.Second

// Press is one use of a button. A short one is reported when the button comes
// up, and a held one after HoldTime, with nothing more when it comes up.
type Press struct {
	Button hw.Button
	Held   bool
	At     time.Duration // when it went down
}

// Report is what one round of scans found. Its slices are reused by the next.
type Report struct {
	Changes []Change
	Presses []Press

	// Pressing says that a button is down and not yet reported.
	Pressing bool

	// Down says, by hw.Button, which are down.
	Down [3]bool

	// Live says, by hw.Board, that the changes so far add up to what stands on
	// the board. It turns true in the report that holds the pieces found at the
	// start or after an outage, and is false while the board's scans fail.
	Live [2]bool

	// Faults lists all that has been broken for longer than a glitch.
	Faults []hw.Fault
}
