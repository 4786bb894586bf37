package engine

import "testing"

func TestNoSideMayDoubleInASingleGame(t *testing.T) {
	const mostSides = 4 // as in Tousel
	for side := range Side(mostSides) {
		if (Match{}).MayDouble(side) {
			t.Errorf("side %d may double", side)
		}
	}
}
