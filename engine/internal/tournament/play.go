package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"syscall"
	"time"

	"parlour/engine"
)

// maxMoves ends as a draw a game that the rules would let go on.
const maxMoves = 1000

type player struct {
	choose func(context.Context, engine.Question) (engine.Move, error)
	cube   func(context.Context, engine.Question) (engine.CubeAction, error)
	level  int

	moveTimes, cubeTimes timing // forced moves are not counted
}

// timing is the processor time that some decisions took.
type timing struct {
	count          int
	total, longest time.Duration
}

// add counts a decision that began at a processorTime, and ends now.
func (t *timing) add(start time.Duration) {
	took := processorTime() - start
	t.count++
	t.total += took
	t.longest = max(t.longest, took)
}

func (t timing) describe(decision string) string {
	mean := t.total / time.Duration(max(t.count, 1))
	return fmt.Sprintf("%v a %s, %v at most", mean.Round(time.Microsecond), decision, t.longest.Round(time.Microsecond))
}

// newPlayer makes a player that lasts until ctx ends.
func newPlayer(ctx context.Context, game *engine.Game, name string) (*player, error) {
	switch {
	case name == "random":
		return &player{choose: chooseAtRandom, cube: alwaysTake}, nil
	case name == "gnubg" && game.Name == "backgammon":
		g, err := startGnubg(ctx, playerScript)
		return &player{choose: g.choose, cube: g.cube}, err
	}
	level, err := strconv.Atoi(name)
	if err != nil {
		return nil, fmt.Errorf("%q is not a player: name a level, random, or in Backgammon gnubg", name)
	}
	return &player{choose: game.Choose, cube: game.Cube, level: level}, nil
}

func chooseAtRandom(_ context.Context, q engine.Question) (engine.Move, error) {
	moves := q.Position.Moves(q.Spin)
	return moves[rand.New(rand.NewPCG(q.Seed, 0)).IntN(len(moves))], nil
}

func alwaysTake(context.Context, engine.Question) (engine.CubeAction, error) {
	return engine.CubeAction{Take: true}, nil
}

// move is the player's choice, as a move of the real position.
func (p *player) move(
	ctx context.Context, h *engine.History, match engine.Match, spin engine.Spin, seed uint64,
) (engine.Move, error) {
	moves := h.Position().Moves(spin)
	if len(moves) == 1 {
		return moves[0], nil
	}
	q := h.Ask(spin, p.level, seed)
	q.Match = match
	start := processorTime()
	choice, err := p.choose(ctx, q)
	if err != nil {
		return choice, err
	}
	p.moveTimes.add(start)
	return moves[slices.IndexFunc(moves, func(m engine.Move) bool { return slices.Equal(m.Steps, choice.Steps) })], nil
}

// processorTime is used in place of a clock, which a busy machine would skew.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// play plays the nth game. The first player has the first side if n is even.
func play(ctx context.Context, game *engine.Game, players [2]*player, seed uint64, n int) (*engine.History, outcome, error) {
	random := rand.New(rand.NewPCG(seed, uint64(n/2))) // the same for both games of a pair
	h := &engine.History{Game: game, Start: setUp(game, random)}
	firstPlayerBegins := n%2 == 0
	isFirstPlayer := func(side engine.Side) bool {
		begins := side == h.Start.Turn()
		return begins == firstPlayerBegins
	}
	for len(h.Moves) < maxMoves {
		if result, over := h.Result(); over {
			switch {
			case result.Winner == engine.Nobody:
				return h, drawn, nil
			case isFirstPlayer(result.Winner):
				return h, won, nil
			}
			return h, lost, nil
		}
		var spin engine.Spin
		if game.Spins() {
			spin = randomSpin(random)
		}
		mover := players[1]
		if isFirstPlayer(h.Position().Turn()) {
			mover = players[0]
		}
		m, err := mover.move(ctx, h, engine.Match{}, spin, random.Uint64())
		if err != nil {
			return h, drawn, err
		}
		h.Moves = append(h.Moves, m)
	}
	return h, drawn, nil
}

func randomSpin(random *rand.Rand) engine.Spin {
	return engine.Spin{1 + random.IntN(6), 1 + random.IntN(6)}
}

// setUp draws one of the game's set-ups for two, and its secret.
func setUp(game *engine.Game, random *rand.Rand) engine.Position {
	starts := slices.DeleteFunc(slices.Clone(game.Starts), func(p engine.Position) bool {
		s, ok := p.(engine.Spinner)
		return ok && len(s.Seated()) > 2
	})
	start := starts[random.IntN(len(starts))]
	if s, ok := start.(engine.Secret); ok {
		return s.Shuffle(random)
	}
	return start
}
