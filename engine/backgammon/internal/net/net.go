// Package net judges a Backgammon position with a small neural network: one hidden
// layer of rectifiers, in integers so that every machine agrees. Command train
// made its weights.
package net

//go:generate go run ../train -o weights.go

// The network's shape.
const (
	perSide = 25*4 + 1
	Inputs  = 2*perSide + 1
	Hidden  = 80
)

// The numbers that stand for 1 in an input, a weight and a chance.
const (
	InputUnit  = 8
	WeightUnit = 1 << 10
	Certain    = 1 << 20
)

// Men counts each side's men from its own point 1 to the bar. The side to move is first.
type Men [2][25]uint8

// Input is an input that is not zero.
type Input struct{ Index, Value int32 }

// Encode appends the inputs. Each point has four: for one man, two, three or more,
// and the men past three. Each side has one for its men off, and the last is a bias.
func (m *Men) Encode(inputs []Input) []Input {
	for side := range m {
		base, off := int32(side*perSide), int32(15)
		for _, count := range &m[side] {
			n := int32(count)
			if n > 0 {
				inputs = append(inputs, Input{base + min(n, 3) - 1, InputUnit})
			}
			if n > 3 {
				inputs = append(inputs, Input{base + 3, (n - 3) * InputUnit / 2})
			}
			base, off = base+4, off-n
		}
		if off > 0 {
			inputs = append(inputs, Input{base, off})
		}
	}
	return append(inputs, Input{Inputs - 1, InputUnit})
}

// Phase chooses between two output layers: 0 while a man can still be hit, and 1
// in a plain race.
func (m *Men) Phase() int {
	var rear [2]int
	for side := range m {
		for rear[side] = 24; rear[side] > 0 && m[side][rear[side]] == 0; {
			rear[side]--
		}
	}
	if rear[0]+rear[1] > 23 {
		return 0
	}
	return 1
}

// Chance is how likely the side to move is to win, out of Certain.
func (m *Men) Chance() int32 {
	var hidden [Hidden]int32
	for _, in := range m.Encode(make([]Input, 0, 40)) {
		row := &hiddenWeights[in.Index]
		for i := range hidden {
			hidden[i] += in.Value * int32(row[i])
		}
	}
	var sum int64
	for i, w := range &outputWeights[m.Phase()] {
		sum += int64(max(hidden[i], 0)) * int64(w)
	}
	return logistic(sum / (InputUnit * WeightUnit))
}

// logistic turns the base-2 logarithm of the odds, in WeightUnits, into a chance.
func logistic(x int64) int32 {
	const one = WeightUnit
	if x < 0 {
		return Certain - logistic(-x)
	}
	whole, part := min(x/one, 30), x%one
	odds := (one*one + part*(one*21/32+part*11/32)) << whole // a parabola for 2 to the part
	return Certain - int32(Certain*one*one/(odds+one*one))
}
