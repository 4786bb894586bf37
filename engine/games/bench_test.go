package games_test

import (
	"testing"

	"parlour/engine"
	"parlour/engine/checkers"
	"parlour/engine/games"
)

func BenchmarkPerftCheckers11(b *testing.B) {
	for b.Loop() {
		checkers.Game.Perft(checkers.Game.Starts[0], 11)
	}
}

// BenchmarkWorstTurn has the turns with the most moves that a hill climb found.
func BenchmarkWorstTurn(b *testing.B) {
	_, jumps := mustParse(b, "touche", "turn=white round=a2,b2,b4,d4,d5,e5 square=a4,b1,b5,d1,d2,e2 last=")
	_, doublet := mustParse(b, "backgammon", "white:iIiIpCIppZRSAQ")
	for name, list := range map[string]func() int{
		"touche/moves":      func() int { return len(jumps.Moves(engine.Spin{})) },
		"backgammon/moves":  func() int { return len(doublet.Moves(engine.Spin{1, 1})) },
		"backgammon/stages": func() int { return len(doublet.(engine.Spinner).Stages(engine.Spin{1, 1})) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.ReportMetric(float64(list()), "listed")
			}
		})
	}
}

func BenchmarkLevel3(b *testing.B) {
	for _, g := range games.All {
		b.Run(g.Name, func(b *testing.B) {
			b.ReportAllocs()
			q := midGame(g, 3)
			for b.Loop() {
				choose(b, g, q)
			}
		})
	}
}
