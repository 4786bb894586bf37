package net

import "parlour/engine"

// Wide is a network for a game with gammons. It has a wider hidden layer than a
// Network, finer inputs, and an output for each ending.
type Wide struct{ Inputs, Outputs [][WideWidth]int16 }

// WideWidth is the size of a Wide network's hidden layer.
const WideWidth = 128

// The numbers that stand for 1 in a Wide network's inputs and in its hidden layer.
const (
	WideInputUnit = 64
	HiddenUnit    = WideInputUnit * WeightUnit >> hiddenShift

	hiddenShift = 7 // scales the hidden layer down, so that the outputs' sums fit 32 bits
)

// Layer is a number for each hidden unit of a Wide network.
type Layer [WideWidth]int32

// WidePosition is a position that a Wide network can evaluate. It must encode its inputs in the order of their indexes,
// with values from 0 to 2¹⁵-1.
type WidePosition interface {
	engine.Position
	Encoder

	// Chances returns the network's chances for the side to move, less any ending that the rules exclude.
	Chances(*Evaluator) Chances
}

// Chances is how likely each ending is for one side, out of Certain. Wins include
// gammons, and gammons include backgammons.
type Chances [Endings]int32

// The indexes of Chances.
const (
	Win = iota
	Gammon
	Backgammon
	Gammoned
	Backgammoned
	Endings // how many there are
)

// Reversed is the other side's chances.
func (c Chances) Reversed() Chances {
	return Chances{Certain - c[Win], c[Gammoned], c[Backgammoned], c[Gammon], c[Backgammon]}
}
