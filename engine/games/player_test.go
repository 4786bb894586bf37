package games_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"parlour/engine"
	"parlour/engine/games"
)

func choose(t testing.TB, g *engine.Game, q engine.Question) engine.Move {
	m, err := g.Choose(t.Context(), q)
	if err != nil {
		t.Fatalf("%v: %v", q.Position, err)
	}
	return m
}

// withSteps is the legal move that has a choice's steps.
func withSteps(t testing.TB, p engine.Position, spin engine.Spin, choice engine.Move) engine.Move {
	moves := p.Moves(spin)
	i := slices.IndexFunc(moves, func(m engine.Move) bool { return slices.Equal(m.Steps, choice.Steps) })
	if i < 0 {
		t.Fatalf("%v: %v is not legal", p, choice.Steps)
	}
	return moves[i]
}

// midGame is a question from some way into a random game.
func midGame(g *engine.Game, level int) (q engine.Question) {
	random := rand.New(rand.NewPCG(3, 4))
	h := randomStart(g, random)
	playOut(h, random, func(spin engine.Spin) {
		if len(h.Moves) <= 12 && len(h.Position().Moves(spin)) > 3 {
			q = h.Ask(spin, level, 5)
		}
	})
	return q
}

func TestLevel2BeatsRandomPlay(t *testing.T) {
	// Not every game that could be added is one that skill is sure to win.
	for _, name := range []string{"touche", "checkers", "military", "bunkerhill", "backgammon", "tousel"} {
		g, _ := games.Find(name)
		random := rand.New(rand.NewPCG(1, 2))
		for computer := range 2 {
			h := &engine.History{Game: g, Start: g.Starts[0]}
			for _, over := h.Result(); !over; _, over = h.Result() {
				spin := randomSpin(g, random)
				moves := h.Position().Moves(spin)
				m := moves[random.IntN(len(moves))]
				if len(h.Moves)%2 == computer {
					m = withSteps(t, h.Position(), spin, choose(t, g, h.Ask(spin, 2, 1)))
				}
				h.Moves = append(h.Moves, m)
			}
			if result, _ := h.Result(); result.Winner != h.At(computer).Turn() {
				t.Errorf("%s, as side %d: %v in %v", name, computer, result, h.Position())
			}
		}
	}
}

// TestAnswersAreFixed fails on a machine that reckons differently from the others.
func TestAnswersAreFixed(t *testing.T) {
	answers := map[string][3]string{
		"touche":     {"a3-b3", "a3-b3", "@c1"},
		"checkers":   {"23-18", "23-18", "27-24"},
		"military":   {"h3-g4", "f3-e4", "h3-i4"},
		"bunkerhill": {"f3-e3", "e2-e3", "e2-e3"},
		"backgammon": {"bar/21* 22/17*", "bar/21* 22/17*", "bar/21* 10/5"},
		"tousel":     {"g1-j4 j4-j7", "j2-j8 j8-i10", "j2-j8 j8-i10"},
	}
	forEachGame(t, func(t *testing.T, g *engine.Game) {
		var got [3]string
		for i := range got {
			q := midGame(g, i+1)
			got[i] = q.Position.Notate(choose(t, g, q))
		}
		if want, ok := answers[g.Name]; ok && got != want {
			t.Errorf("levels 1 to 3 play %q, want %q", got, want)
		}
	})
}

// fuse is a context that ends when it has been asked a number of times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestChooseStopsWhenCancelled(t *testing.T) {
	forEachGame(t, func(t *testing.T, g *engine.Game) {
		ctx := &fuse{t.Context(), 1}
		if _, err := g.Choose(ctx, midGame(g, 3)); !errors.Is(err, context.Canceled) || ctx.left < -3 {
			t.Errorf("got %v after %d more looks at the context", err, -ctx.left)
		}
	})
}

func TestChooseRefusesABadQuestion(t *testing.T) {
	forEachGame(t, func(t *testing.T, g *engine.Game) {
		if _, err := g.Choose(t.Context(), midGame(g, 4)); err == nil {
			t.Error("level 4 was accepted")
		}
	})
	g, over := mustParse(t, "checkers", "W:W5:B1")
	if _, err := g.Choose(t.Context(), engine.Question{Position: over, Level: 1}); err == nil {
		t.Error("a move was chosen after the end")
	}
}
