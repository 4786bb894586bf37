package net

import (
	"math/rand/v2"
	"testing"
)

// Run it with -tags avx2 too.
func TestWideDoesTheSums(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	rows := make([][WideWidth]int16, 50)
	for r := range rows {
		for i := range WideWidth {
			rows[r][i] = int16(random.IntN(2*WeightUnit) - WeightUnit)
		}
	}
	n := Wide{Inputs: rows[:40], Outputs: rows[40:]}
	var inputs []Input
	for count := range 30 {
		var hidden Hidden
		output := count % 2
		for ending, got := range n.Chances(&hidden, inputs, output) {
			var odds int64
			for i, weight := range n.Outputs[output*Endings+ending] {
				var sum int64
				for _, in := range inputs {
					sum += int64(in.Value) * int64(n.Inputs[in.Index][i])
				}
				odds += max(sum, 0) >> hiddenShift * int64(weight)
			}
			if want := Chance(int32(odds / HiddenUnit)); got != want {
				t.Fatalf("%d inputs, ending %d: got %d, want %d", count, ending, got, want)
			}
		}
		inputs = append(inputs, Input{random.Int32N(40), random.Int32N(WideInputUnit)})
	}
}
