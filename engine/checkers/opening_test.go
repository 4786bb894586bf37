package checkers

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"parlour/engine"
	"parlour/engine/internal/search"
)

func TestOpeningsThatLoseAMan(t *testing.T) {
	counter := player
	counter.Evaluate = func(p position) int32 { return int32(manValue * (p.own.count() - p.foe.count())) }
	counter.Rating = search.Rating{Nodes: 10_000, TwoToOne: manValue}
	for _, o := range openings() {
		ratings, err := counter.Rate(t.Context(), engine.Question{Position: o.after})
		if err != nil {
			t.Fatal(err)
		}
		if best := slices.Max(ratings); (best != 500) != slices.Contains(losesAMan, o.moves) {
			t.Errorf("after %s White's prospects are %d, but losesAMan says otherwise", o.moves, best)
		}
	}
}

func TestThreeMoveOpening(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	drawn := map[engine.Position]bool{}
	for range 1500 {
		got, moves := ThreeMoveOpening(random)
		if p := positionAfter(moves); got != p {
			t.Fatalf("%s leads to %v, not %v", moves, p, got)
		}
		drawn[got] = true
	}
	if len(drawn) != 156 {
		t.Errorf("%d openings came up, want 156", len(drawn))
	}
	transposed := []string{"9-14 22-18 12-16", "9-14 22-18 14-17", "10-15 22-17 9-14"} // as the Federation writes them
	for _, moves := range slices.Concat(barred, transposed) {
		if drawn[positionAfter(moves)] {
			t.Errorf("%s is barred, but its position came up", moves)
		}
	}
}

// positionAfter plays moves such as "11-15 23-19 8-11" from the start.
func positionAfter(moves string) engine.Position {
	p := Game.Starts[0]
	for name := range strings.FieldsSeq(moves) {
		legal := p.Moves(engine.Spin{})
		p = legal[slices.IndexFunc(legal, func(m engine.Move) bool { return p.Notate(m) == name })].After
	}
	return p
}
