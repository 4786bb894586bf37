// Package reviewtest makes finished games for the tests of reviews.
package reviewtest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/archive/journal"
	"parlour/internal/play/stored"
)

// Game is a stored game in the making.
type Game struct {
	stored.Game
	t       testing.TB
	records []string
	random  *rand.Rand
}

// Start begins a game at a position, or with "" at its usual start.
func Start(t testing.TB, name, position string) *Game {
	t.Helper()
	rules, err := games.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	start := rules.Starts[0]
	if position != "" {
		if start, err = rules.Parse(position); err != nil {
			t.Fatal(err)
		}
	}
	g := &Game{t: t, random: rand.New(rand.NewPCG(1, 2))}
	g.Add(stored.StartRecord(rules, start, time.Date(2026, 3, 1, 19, 30, 0, 0, time.UTC), false))
	return g
}

// Add applies a record.
func (g *Game) Add(record string) *Game {
	g.t.Helper()
	if err := g.Apply(record); err != nil {
		g.t.Fatalf("%s: %v", record, err)
	}
	g.records = append(g.records, record)
	return g
}

// spin records a spin. Before the first, it gives the lead to the side to move.
func (g *Game) spin(spin engine.Spin) {
	if !g.Led {
		g.Add(g.LeadsRecord(g.Position().Turn()))
	}
	g.Add(stored.SpinRecord(spin))
}

// Play makes moves such as "11-15", or with a spin "3-1: 8/5 6/5".
func (g *Game) Play(moves ...string) *Game {
	g.t.Helper()
	for _, name := range moves {
		if arrows, rest, ok := strings.Cut(name, ": "); ok {
			spin, _ := engine.ParseSpin(arrows)
			g.spin(spin)
			name = rest
		}
		p := g.Position()
		legal := p.Moves(g.Spin(len(g.Moves)))
		i := slices.IndexFunc(legal, func(m engine.Move) bool { return p.Notate(m) == name })
		if i < 0 {
			g.t.Fatalf("%s is not a move in %v", name, p)
		}
		g.Add(g.MoveRecord(legal[i]))
	}
	return g
}

// PlayOn has the computer make so many moves, or as many as the game lasts.
func (g *Game) PlayOn(moves, level int) *Game {
	g.t.Helper()
	for range moves {
		if _, over := g.Result(); over {
			break
		}
		if g.Game.Game.Spins() {
			g.spin(engine.Spin{1 + g.random.IntN(6), 1 + g.random.IntN(6)})
		}
		q := g.Question(len(g.Moves), level, g.random.Uint64())
		choice, err := g.Game.Game.Choose(g.t.Context(), q)
		if err != nil {
			g.t.Fatal(err)
		}
		legal := g.Position().Moves(q.Spin)
		// The computer chose without the game's secret, so only its steps can be trusted.
		i := slices.IndexFunc(legal, func(m engine.Move) bool { return slices.Equal(m.Steps, choice.Steps) })
		g.Add(g.MoveRecord(legal[i]))
	}
	return g
}

// End finishes the game, as a draw unless it has a result.
func (g *Game) End() *Game {
	g.t.Helper()
	result, over := g.Result()
	if !over {
		result = engine.Result{Winner: engine.Nobody, Reason: "agreed"}
	}
	return g.Add(g.EndRecord(result))
}

// Store adds the game to a data folder.
func (g *Game) Store(dir string) {
	g.t.Helper()
	j, err := journal.Open(dir, journal.Options{Inline: true})
	if err != nil {
		g.t.Fatal(err)
	}
	j.Begin(len(j.Found())+1, nil, g.records...)
	if err := j.Close(); err != nil {
		g.t.Fatal(err)
	}
}
