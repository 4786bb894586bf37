package net

import (
	"math"
	"testing"
)

func TestChanceIsLogistic(t *testing.T) {
	last := int32(0)
	for odds := int32(-40 * WeightUnit); odds <= 40*WeightUnit; odds += 7 {
		got, want := Chance(odds), Certain/(1+math.Exp2(-float64(odds)/WeightUnit))
		if got < last || math.Abs(float64(got)-want) > Certain/1000 {
			t.Fatalf("Chance(%d) = %d after %d, want about %.0f", odds, got, last, want)
		}
		last = got
	}
}
