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

// player is for one search, by the stakes of a match. It scores a plain loss of this game as 0
// and a plain win as net.Certain, so that whims and margins suit every score.
func player(m engine.Match) search.SpinGame[position] {
	evaluator := &net.Evaluator{Network: &network}
	game := search.SpinGame[position]{Results: turns.Results, Margin: 3 * percent, Levels: levels}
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

func (s stakes) score(e equity) int32 {
	const limit = 16 * net.Certain // within what the search can add up
	return int32(min(max((e-s.lost(1))*net.Certain/max(s.won(1)-s.lost(1), 1), -limit), limit))
}

// choose is engine.Game's Choose.
func choose(ctx context.Context, q engine.Question) (engine.Move, error) {
	game := player(q.Match)
	if p, ok := q.Position.(position); ok && p.men[white].rearmost() < opposite(p.men[black].rearmost()) {
		game.Levels[2].Nodes = raceNodes
	}
	return game.Choose(ctx, q)
}

// rate is engine.Game's Rate. In a match its scale runs from losing a backgammon to
// winning one, with the cube as it stands.
func rate(ctx context.Context, q engine.Question) ([]int, error) {
	scores, err := player(q.Match).Scores(ctx, q)
	if err != nil {
		return nil, err
	}
	s := stakesOf(q.Match, q.Position.Turn())
	worst, best := int64(s.score(s.lost(3))), int64(s.score(s.won(3)))
	span := max(best-worst, 1)
	ratings := make([]int, len(scores))
	for i, score := range scores {
		ratings[i] = int(min(max((1000*(int64(score)-worst)+span/2)/span, 0), 1000))
	}
	return ratings, nil
}

// Chances is those of the side to move, with no gammon that the rules have ruled out.
func (p position) Chances(evaluator *net.Evaluator) (c net.Chances) {
	if p.men[1-p.turn] == (army{}) {
		for i := range p.Loss(p.turn) - 1 {
			c[net.Gammoned+i] = net.Certain
		}
		return c
	}
	inputs, output := p.Encode(evaluator.InputBuffer())
	c = evaluator.Chances(inputs, output)
	for _, side := range [2]engine.Side{p.turn, 1 - p.turn} {
		c = c.Reversed()
		switch loss := p.Loss(side); {
		case loss == 1:
			c[net.Gammon] = 0
		case loss == 2 && output == raceOutput:
			c[net.Backgammon] = 0
		}
		c[net.Gammon] = min(c[net.Gammon], c[net.Win])
		c[net.Backgammon] = min(c[net.Backgammon], c[net.Gammon])
	}
	return c
}
