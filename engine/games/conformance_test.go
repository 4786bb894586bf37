package games_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"parlour/engine"
)

func randomStart(g *engine.Game, random *rand.Rand) *engine.History {
	start := g.Starts[random.IntN(len(g.Starts))]
	if s, ok := start.(engine.Secret); ok {
		start = s.Shuffle(random)
	}
	return &engine.History{Game: g, Start: start}
}

func randomSpin(g *engine.Game, random *rand.Rand) engine.Spin {
	if !g.Spins() {
		return engine.Spin{}
	}
	return engine.Spin{1 + random.IntN(6), 1 + random.IntN(6)}
}

// playOut makes up to 200 random moves, and calls visit before each and at the end.
func playOut(h *engine.History, random *rand.Rand, visit func(engine.Spin)) {
	for range 200 {
		spin := randomSpin(h.Game, random)
		visit(spin)
		if _, over := h.Result(); over {
			return
		}
		moves := h.Position().Moves(spin)
		h.Moves = append(h.Moves, moves[random.IntN(len(moves))])
	}
}

// TestConformance holds every game to the contracts of package engine.
func TestConformance(t *testing.T) {
	forEachGame(t, func(t *testing.T, g *engine.Game) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 10 {
			h := randomStart(g, random)
			playOut(h, random, func(spin engine.Spin) { checkPosition(t, g, h.Position(), spin) })
		}
	})
}

func TestBoards(t *testing.T) {
	starts := map[string]int{"bunkerhill": 72, "tousel": 11}
	forEachGame(t, func(t *testing.T, g *engine.Game) {
		taken := map[engine.Cell]bool{}
		for _, c := range slices.Concat(g.Board.Spots...) {
			if taken[c] || min(c.File, c.Rank) < 0 || c.File >= g.Board.Files || c.Rank >= g.Board.Ranks {
				t.Errorf("%v is in two spots, or off the grid", c)
			}
			taken[c] = true
		}
		pictures := map[counts]bool{}
		for _, start := range g.Starts {
			pictures[count(start)] = true
		}
		if want := max(starts[g.Name], 1); len(g.Starts) != want || len(pictures) != want {
			t.Errorf("%d set-ups with %d pictures, want %d", len(g.Starts), len(pictures), want)
		}
	})
}

// counts is the number of pieces on each spot but Off.
type counts [engine.Off]int8

func count(p engine.Position) (c counts) {
	for _, piece := range p.Pieces() {
		if piece.Spot != engine.Off {
			c[piece.Spot]++
		}
	}
	return c
}

// checkSteps checks that steps take the pieces of one position to those of another.
func checkSteps(t *testing.T, from engine.Position, steps []engine.Step, to engine.Position) {
	c := count(from)
	for _, step := range steps {
		if step.From != engine.Off {
			if c[step.From]--; c[step.From] < 0 {
				t.Fatalf("%v: %v lifts from an empty spot", from, steps)
			}
		}
		if step.To != engine.Off {
			c[step.To]++
		}
	}
	if c != count(to) || len(steps) > 0 && steps[0].Kind != engine.Play {
		t.Fatalf("%v: %v does not lead to %v", from, steps, to)
	}
}

func checkPosition(t *testing.T, g *engine.Game, p engine.Position, spin engine.Spin) {
	if again, err := g.Parse(p.String()); again != p {
		t.Fatalf("%v reads back as %v, %v", p, again, err)
	}
	moves := p.Moves(spin)
	if _, over := p.Result(); over != (len(moves) == 0) {
		t.Fatalf("%v has %d moves, and over is %v", p, len(moves), over)
	}
	if result, over := p.Result(); over && !slices.Contains(g.Endings, result.Reason) {
		t.Fatalf("%q is not among the game's Endings", result.Reason)
	}
	names := map[string]bool{}
	for _, m := range moves {
		checkSteps(t, p, m.Steps, m.After)
		name := p.Notate(m)
		if names[name] || m.After.Turn() == p.Turn() {
			t.Fatalf("%v: %s is listed twice, or keeps the turn", p, name)
		}
		names[name] = true
	}
	if s, ok := p.(engine.Spinner); ok {
		checkStages(t, s, spin, moves)
	} else if got := g.Perft(p, 1); got != uint64(len(moves)) {
		t.Fatalf("%v has %d moves, but Perft counts %d", p, len(moves), got)
	}
	sameSteps := func(a, b engine.Move) bool { return slices.Equal(a.Steps, b.Steps) }
	if public := engine.Public(p); !slices.EqualFunc(public.Moves(spin), moves, sameSteps) || !slices.Equal(public.Pieces(), p.Pieces()) {
		t.Fatalf("%v has other moves or pieces in public", p)
	}
}

func checkStages(t *testing.T, p engine.Spinner, spin engine.Spin, moves []engine.Move) {
	results, leaves := map[engine.Position]bool{}, map[engine.Position]bool{}
	for _, m := range moves {
		results[m.After] = true
	}
	stages := p.Stages(spin)
	if len(stages) > 1 && stages[0].Position != p {
		t.Fatalf("%v %v: the first stage is %v", p, spin, stages[0].Position)
	}
	reached := map[int]bool{0: true}
	for i, stage := range stages {
		if !reached[i] {
			t.Fatalf("%v %v: no earlier stage leads to stage %d", p, spin, i)
		}
		if len(stage.Next) == 0 {
			if leaves[stage.Position] = true; !results[stage.Position] {
				t.Fatalf("%v %v: no move leads to %v", p, spin, stage.Position)
			}
		}
		for _, b := range stage.Next {
			next := stages[b.Stage]
			checkSteps(t, stage.Position, b.Steps, next.Position)
			if next.Left[0]+next.Left[1]+1 != stage.Left[0]+stage.Left[1] {
				t.Fatalf("%v %v: one arrow takes %v to %v", p, spin, stage.Left, next.Left)
			}
			reached[b.Stage] = true
		}
	}
	if len(results) != len(moves) || len(leaves) != len(moves) {
		t.Fatalf("%v %v: %d moves, %d results and %d whole turns", p, spin, len(moves), len(results), len(leaves))
	}
}
