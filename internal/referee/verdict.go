package referee

import "parlour/engine"

// Verdict is something that the referee has decided.
type Verdict struct {
	Kind        Kind
	Move        engine.Move   // of Moved
	Options     []string      // of Ask
	Lift, Place []engine.Cell // of Mismatch
	Unseen      []engine.Cell // of Vouched: all of them
}

// Kind is a kind of verdict.
type Kind uint8

// The kinds of verdict.
const (
	Moved Kind = iota
	TakenBack
	Ask
	Mismatch
	Restored
	Vouched
)
