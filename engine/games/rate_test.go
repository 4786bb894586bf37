package games_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"parlour/engine"
)

func TestRate(t *testing.T) {
	forEachGame(t, func(t *testing.T, g *engine.Game) {
		if g.Rate == nil {
			t.Skip("the game has no Rate")
		}
		q := midGame(g, 1)
		ratings, err := g.Rate(t.Context(), q)
		if err != nil || len(ratings) != len(q.Position.Moves(q.Spin)) || slices.Min(ratings) < 0 || slices.Max(ratings) > 1000 {
			t.Fatalf("%v: got %v, %v", q.Position, ratings, err)
		}
		q.Level, q.Seed = 0, 99
		if again, err := g.Rate(t.Context(), q); !slices.Equal(again, ratings) {
			t.Errorf("another level and seed turn %v into %v, %v", ratings, again, err)
		}
		if _, err := g.Rate(&fuse{t.Context(), 1}, q); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled rating gives %v", err)
		}
	})
}

func TestRateCountsOnlyAThirdTimeAsADraw(t *testing.T) {
	g, p := mustParse(t, "checkers", "B:WK32:BK1,K2,K3")
	after := p.Moves(engine.Spin{})[0].After
	for times, drawn := range []bool{false, false, true} {
		ratings, err := g.Rate(t.Context(), engine.Question{Position: p, Earlier: slices.Repeat([]engine.Position{after}, times)})
		if err != nil || (ratings[0] == 500) != drawn {
			t.Errorf("a position that came up %d times before: got %v, %v", times, ratings, err)
		}
	}
}
