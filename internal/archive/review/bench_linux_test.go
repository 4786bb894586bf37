package review

import (
	"syscall"
	"testing"
	"time"

	"parlour/engine/games"
	"parlour/internal/archive/review/reviewtest"
)

func processorTime() time.Duration {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkSixtyMoves reviews games of level 2 against itself, until they have 60 moves between them.
func BenchmarkSixtyMoves(b *testing.B) {
	for _, rules := range games.All {
		b.Run(rules.Name, func(b *testing.B) {
			var played []*reviewtest.Game
			for left := 60; left > 0; {
				g := reviewtest.Start(b, rules.Name, "").PlayOn(left, 2).End()
				played, left = append(played, g), left-len(g.Moves)
			}
			before := processorTime()
			for b.Loop() {
				for _, g := range played {
					reviewOf(b, g)
				}
			}
			b.ReportMetric((processorTime()-before).Seconds()/float64(b.N), "cpu-s/op")
		})
	}
}
