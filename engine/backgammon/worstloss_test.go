package backgammon

import (
	"math/rand/v2"
	"testing"
	"time"

	"parlour/engine"
)

func TestWorstLoss(t *testing.T) {
	for name, c := range map[string]struct {
		white, black menByPoint
		turn         engine.Side
		spin         engine.Spin
		want         int // that White could lose
	}{
		"at the start":                           {setUp, setUp, white, engine.Spin{}, 3},
		"with a man off":                         {menByPoint{23: 1, 0: 13}, menByPoint{0: 2}, black, engine.Spin{}, 1},
		"all home, and sure to bear one off":     {menByPoint{0: 3, 1: 3, 2: 3, 3: 2, 4: 2, 5: 2}, menByPoint{0: 2}, white, engine.Spin{}, 1},
		"all home, but it is not his turn":       {menByPoint{0: 3, 1: 3, 2: 3, 3: 2, 4: 2, 5: 2}, menByPoint{0: 2}, black, engine.Spin{}, 2},
		"4-3 would miss, though 2-1 would not":   {menByPoint{1: 7, 5: 8}, menByPoint{0: 2}, white, engine.Spin{}, 2},
		"the same, once he has spun 2-1":         {menByPoint{1: 7, 5: 8}, menByPoint{0: 2}, white, engine.Spin{2, 1}, 1},
		"a man outside, and three turns in hand": {menByPoint{0: 4, 1: 4, 5: 6, 8: 1}, menByPoint{5: 12}, white, engine.Spin{}, 1},
		"the other side has spun too little":     {menByPoint{0: 3, 1: 3, 2: 3, 3: 2, 4: 2, 5: 2}, menByPoint{5: 2}, black, engine.Spin{2, 1}, 1},
		"a blot that can still be hit":           {menByPoint{5: 14, 9: 1}, menByPoint{0: 4, 22: 1}, black, engine.Spin{}, 3},
		"in contact, but bearing off now":        {menByPoint{1: 5, 4: 5, 5: 5}, menByPoint{0: 14, 23: 1}, white, engine.Spin{6, 5}, 1},
		"sure to leave the far board":            {menByPoint{5: 14, 19: 1}, menByPoint{0: 2}, white, engine.Spin{}, 2},
		"not sure to leave it":                   {menByPoint{5: 14, 21: 1}, menByPoint{0: 2}, white, engine.Spin{}, 3},
	} {
		p := position{men: [2]menByPoint{white: c.white, black: c.black}, turn: c.turn}
		if got := p.WorstLoss(white, c.spin); got != c.want {
			t.Errorf("%s: %d, want %d", name, got, c.want)
		}
	}
}

// lateRace has White with no man off and a few still outside, and Black bearing off.
func lateRace(r *rand.Rand) position {
	p := position{turn: engine.Side(r.IntN(2))}
	for man := range menEach {
		reach := home
		if man < 3 {
			reach = home + 4
		}
		p.men[white][r.IntN(reach)]++
	}
	for range 1 + r.IntN(menEach) {
		p.men[black][r.IntN(home)]++
	}
	return p
}

// A side that is sure of a result stays sure of it, whatever is spun, by some play.
func TestWorstLossCanBeHeldTo(t *testing.T) {
	r, saved := rand.New(rand.NewPCG(1, 1)), 0
	for range 150 {
		p := lateRace(r)
		promised := p.WorstLoss(white, engine.Spin{})
		for _, over := p.Result(); !over; _, over = p.Result() {
			moves := p.Moves(engine.Spin{1 + r.IntN(2), 1 + r.IntN(4)})
			if p.turn == black {
				moves = p.Moves(engine.Spin{6, 6})
			}
			best := moves[0].After.(position)
			for _, move := range moves {
				if after := move.After.(position); p.turn == white && after.WorstLoss(white, engine.Spin{}) < best.WorstLoss(white, engine.Spin{}) {
					best = after
				}
			}
			p = best
		}
		if p.Loss(white) > promised {
			t.Fatalf("White could lose only %d, and lost %d at %v", promised, p.Loss(white), p)
		}
		if promised == 1 {
			saved++
		}
	}
	if saved < 30 {
		t.Errorf("only %d sides were sure to save the gammon", saved)
	}
}

func BenchmarkWorstLoss(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	var longest time.Duration
	for b.Loop() {
		began := time.Now()
		lateRace(r).WorstLoss(white, engine.Spin{})
		longest = max(longest, time.Since(began))
	}
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
}
