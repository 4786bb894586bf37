// Package net evaluates positions with a small neural network: one hidden layer of
// rectifiers, in integers so that every machine agrees. Command train makes the weights.
package net

// Width is the size of the hidden layer.
const Width = 80

// The numbers that stand for 1 in an input, a weight and a chance.
const (
	InputUnit  = 8
	WeightUnit = 1 << 10
	Certain    = 1 << 20
)

// Input is an input that is not zero.
type Input struct{ Index, Value int32 }

// Encoder is a position that a network can evaluate.
type Encoder interface {
	// Encode appends the position's inputs, and chooses one of the output layers.
	Encode([]Input) (inputs []Input, output int)

	// Dimensions counts the inputs and the output layers.
	Dimensions() (inputs, outputs int)
}

// Network holds a row of weights for each input and for each output layer.
type Network struct{ Inputs, Outputs [][Width]int16 }

// Odds is the base-2 logarithm, in WeightUnits, of the odds that the side to move wins.
func (n *Network) Odds(inputs []Input, output int) int32 {
	var hidden [Width]int32
	for _, in := range inputs {
		row := &n.Inputs[in.Index]
		for i := 0; i < Width; i += 4 { // unrolled for speed
			h, w := hidden[i:i+4], row[i:i+4]
			h[0] += in.Value * int32(w[0])
			h[1] += in.Value * int32(w[1])
			h[2] += in.Value * int32(w[2])
			h[3] += in.Value * int32(w[3])
		}
	}
	var sum int64
	for i, w := range &n.Outputs[output] {
		sum += int64(max(hidden[i], 0)) * int64(w)
	}
	return int32(sum / (InputUnit * WeightUnit))
}

// Chance turns the base-2 logarithm of odds, as Odds returns it, into a chance out of Certain.
func Chance(odds int32) int32 {
	const one = WeightUnit
	if odds < 0 {
		return Certain - Chance(-odds)
	}
	// The ratio is 2 to the power of the odds, times one². For the fraction x, 2ˣ is close to 1 + 21x/32 + 11x²/32.
	whole, fraction := min(odds/one, 30), int64(odds%one)
	ratio := (one*one + fraction*(one*21/32+fraction*11/32)) << whole
	return Certain - int32(Certain*one*one/(ratio+one*one))
}
