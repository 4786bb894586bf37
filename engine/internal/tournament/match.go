package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"parlour/engine"
)

// match is a match with the cube and the Crawford rule, and its record.
type match struct {
	engine.Match
	players [2]*player  // by side
	first   engine.Side // the side of the first player on the command line
	record  matFile
}

// playMatch plays the nth match. The first player has the first side if n is even.
func playMatch(ctx context.Context, game *engine.Game, players [2]*player, length int, seed uint64, n int) (*match, error) {
	m := &match{Match: engine.NewMatch(length), first: engine.Side(n % 2)}
	m.players[m.first], m.players[1-m.first] = players[0], players[1]
	for number := 1; ; number++ {
		if _, over := m.Winner(); over {
			return m, nil
		}
		m.record.begin(number, m.Match)
		// Both matches of a pair get the same spins, game by game.
		random := rand.New(rand.NewPCG(seed, uint64(n/2)<<32|uint64(number)))
		winner, points, err := m.playGame(ctx, game, random)
		if err != nil {
			return nil, err
		}
		m.record.end(winner, points)
		m.Match = m.After(winner, points)
	}
}

func (m *match) outcome() outcome {
	if winner, _ := m.Winner(); winner == m.first {
		return won
	}
	return lost
}

// playGame plays one game of the match, until it is won or a double is dropped.
func (m *match) playGame(
	ctx context.Context, game *engine.Game, random *rand.Rand,
) (winner engine.Side, points int, err error) {
	spin := engine.Spin{}
	for spin[0] == spin[1] { // the opening spin is never a doublet
		spin = randomSpin(random)
	}
	h := &engine.History{Game: game, Start: game.Starts[0].(engine.Spinner).Lead(engine.Side(random.IntN(2)))}
	for {
		side := h.Position().Turn()
		move, err := m.players[side].move(ctx, h, m.Match, spin, random.Uint64())
		if err != nil {
			return 0, 0, err
		}
		m.record.add(side, fmt.Sprintf("%d%d: %s", spin[0], spin[1], matNotation.Replace(h.Position().Notate(move))))
		h.Moves = append(h.Moves, move)
		if _, over := h.Result(); over {
			return side, m.Cube * move.After.(engine.Staked).Loss(1-side), nil
		}
		if dropped, err := m.offerCube(ctx, h, random.Uint64()); dropped || err != nil {
			return 1 - side, m.Cube, err
		}
		spin = randomSpin(random)
	}
}

// offerCube lets the side to move double, and the other answer.
func (m *match) offerCube(ctx context.Context, h *engine.History, seed uint64) (dropped bool, err error) {
	side := h.Position().Turn()
	if !m.MayDouble(side) {
		return false, nil
	}
	ask := func(p *player) (engine.CubeAction, error) {
		q := h.Ask(engine.Spin{}, p.level, seed)
		q.Match = m.Match
		defer p.cubeTimes.add(processorTime())
		return p.cube(ctx, q)
	}
	if action, err := ask(m.players[side]); !action.Double || err != nil {
		return false, err
	}
	m.record.add(side, fmt.Sprint(" Doubles => ", 2*m.Cube))
	if action, err := ask(m.players[1-side]); !action.Take || err != nil {
		m.record.add(1-side, " Drops")
		return true, err
	}
	m.record.add(1-side, " Takes")
	m.Match = m.Doubled(side)
	return false, nil
}

// matNotation turns the game's notation into that of a .mat file.
var matNotation = strings.NewReplacer("bar", "25", "off", "0", "pass", "")
