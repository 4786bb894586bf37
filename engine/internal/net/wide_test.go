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
	evaluator := Evaluator{Network: &n}
	var values [40]int32
	for count := range 200 {
		inputs := evaluator.InputBuffer()
		for i, value := range values {
			if value > 0 {
				inputs = append(inputs, Input{int32(i), value})
			}
		}
		output := count % 2
		for ending, got := range evaluator.Chances(inputs, output) {
			var odds int64
			for i, weight := range n.Outputs[output*Endings+ending] {
				var sum int64
				for _, in := range inputs {
					sum += int64(in.Value) * int64(n.Inputs[in.Index][i])
				}
				odds += max(sum, 0) >> hiddenShift * int64(weight)
			}
			if want := Chance(int32(odds / HiddenUnit)); got != want {
				t.Fatalf("position %d, ending %d: got %d, want %d", count, ending, got, want)
			}
		}
		for range random.IntN(40) {
			values[random.IntN(40)] = max(random.Int32N(2*WideInputUnit)-WideInputUnit, 0)
		}
	}
}
