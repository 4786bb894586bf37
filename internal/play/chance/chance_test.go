package chance

import (
	"testing"

	"parlour/engine"
)

// TestTheIndicatorIsFair tests the 36 spins, and pairs of spins one after the
// other, against chi-squared at the 0.1% level.
func TestTheIndicatorIsFair(t *testing.T) {
	const spins = 260_000
	index := func(s engine.Spin) int { return 6*(s[0]-1) + s[1] - 1 }
	singles, pairs := make([]float64, 36), make([]float64, 36*36)
	source := New(2026, nil)
	for range spins / 2 {
		a, b := index(source.Spin()), index(source.Spin())
		singles[a]++
		singles[b]++
		pairs[36*a+b]++
	}
	for _, c := range []struct {
		counts       []float64
		total, limit float64
	}{{singles, spins, 66.6}, {pairs, spins / 2, 1458}} {
		var chi2 float64
		expected := c.total / float64(len(c.counts))
		for _, n := range c.counts {
			chi2 += (n - expected) * (n - expected) / expected
		}
		if t.Logf("chi-squared over %d outcomes: %.1f", len(c.counts), chi2); chi2 > c.limit {
			t.Errorf("that is above %v", c.limit)
		}
	}
}
