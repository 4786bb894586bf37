package backgammon

import (
	"context"

	"parlour/engine"
	"parlour/engine/internal/net"
	"parlour/engine/internal/search"
)

//go:generate go run ../internal/train -games 440000 backgammon

const percent = net.Certain / 100

var levels = search.Levels{{Noise: 35 * percent}, {Nodes: 1000, Noise: 12 * percent}, {Nodes: 30_000}}

// raceNodes is level 3's budget once no man can be hit, when many moves are close and few matter.
const raceNodes = 4000

// newPlayer makes the computer player for one search. In a match it plays for match equity, and otherwise only to win.
// Either way a plain loss of this game scores 0 and a plain win net.Certain, so that one noise and one margin suit
// every score.
func newPlayer(m engine.Match) search.SpinGame[position] {
	evaluator := &net.Evaluator{Network: &network}
	game := search.SpinGame[position]{Results: turnRules.Results, Margin: 3 * percent, Levels: levels}
	if m.Length == 0 {
		game.Evaluate = func(p position, side engine.Side) int32 {
			if side != p.turn {
				return net.Certain - p.Chances(evaluator)[net.Win]
			}
			return p.Chances(evaluator)[net.Win]
		}
		return game
	}
	bySide := [2]stakes{stakesOf(m, white), stakesOf(m, black)}
	game.Evaluate = func(p position, side engine.Side) int32 {
		f := forecast{position: p, chances: p.Chances(evaluator)}
		e := f.equity(bySide[p.turn])
		if side != p.turn {
			e = matchWon - e
		}
		return bySide[side].score(e)
	}
	return game
}

// score rescales an equity so that a plain loss is 0, and a plain win net.Certain.
func (s stakes) score(e equity) int32 {
	const limit = 16 * net.Certain // within what the search can add up
	score := (e - s.lost(1)) * net.Certain / max(s.won(1)-s.lost(1), 1)
	return int32(min(max(score, -limit), limit))
}

// choose implements engine.Game.Choose.
func choose(ctx context.Context, q engine.Question) (engine.Move, error) {
	game := newPlayer(q.Match)
	if p, ok := q.Position.(position); ok && p.isRace() {
		game.Levels[2].Nodes = raceNodes
	}
	return game.Choose(ctx, q)
}

// isRace reports whether the sides have passed each other, so that no man can be hit.
func (p position) isRace() bool { return p.men[white].rearmost() < opposite(p.men[black].rearmost()) }

// rate implements engine.Game.Rate. In a match its scale runs from losing a backgammon to winning one, with the cube as
// it stands.
func rate(ctx context.Context, q engine.Question) ([]int, error) {
	scores, err := newPlayer(q.Match).Scores(ctx, q)
	if err != nil {
		return nil, err
	}
	s := stakesOf(q.Match, q.Position.Turn())
	worst, best := int64(s.score(s.lost(3))), int64(s.score(s.won(3)))
	span := max(best-worst, 1)
	ratings := make([]int, len(scores))
	for i, score := range scores {
		rounded := (1000*(int64(score)-worst) + span/2) / span
		ratings[i] = int(min(max(rounded, 0), 1000))
	}
	return ratings, nil
}

// Chances implements net.WidePosition. A finished game has certain chances. Otherwise they are the network's, less any
// gammon that the rules have ruled out.
func (p position) Chances(evaluator *net.Evaluator) (c net.Chances) {
	if p.men[1-p.turn] == (menByPoint{}) {
		for i := range p.Loss(p.turn) - 1 {
			c[net.Gammoned+i] = net.Certain
		}
		return c
	}
	inputs, output := p.Encode(evaluator.InputBuffer())
	c = evaluator.Chances(inputs, output)
	// Each pass limits the gammons that one side can lose, from its opponent's view. Two reversals restore the mover's.
	for _, side := range [2]engine.Side{p.turn, 1 - p.turn} {
		c = c.Reversed()
		switch loss := p.Loss(side); {
		case loss == 1:
			c[net.Gammon] = 0
		case loss == 2 && output == raceOutput: // it has left the far board, and cannot be hit
			c[net.Backgammon] = 0
		}
		c[net.Gammon] = min(c[net.Gammon], c[net.Win])
		c[net.Backgammon] = min(c[net.Backgammon], c[net.Gammon])
	}
	return c
}
