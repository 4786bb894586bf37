package backgammon

import (
	"context"

	"parlour/engine"
	"parlour/engine/internal/net"
	"parlour/engine/internal/search"
)

//go:generate go run ../internal/train -games 600000 backgammon

const percent = net.Certain / 100

var levels = search.Levels{{Whim: 35 * percent}, {Nodes: 1000, Whim: 12 * percent}, {Nodes: 40_000}}

// player searches by the stakes of a match. It scores a plain loss of this game as 0
// and a plain win as net.Certain, so that whims and margins suit every score.
func player(m engine.Match) search.SpinGame[position] {
	game := search.SpinGame[position]{Results: turns.Results, Evaluate: position.chance, Margin: 4 * percent, Levels: levels}
	if m.Length == 0 {
		return game
	}
	bySide := [2]stakes{stakesOf(m, white), stakesOf(m, black)}
	game.Evaluate = func(p position, side engine.Side) int32 {
		f := forecast{position: p, chances: p.chances()}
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
	return player(q.Match).Choose(ctx, q)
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

// chance is how likely a side is to win.
func (p position) chance(side engine.Side) int32 {
	if side != p.turn {
		return net.Certain - p.chances()[win]
	}
	return p.chances()[win]
}

// chances is how likely each way of ending is for one side, out of net.Certain. Wins
// include gammons, and gammons include backgammons.
type chances [5]int32

const (
	win = iota
	gammon
	backgammon
	gammoned
	backgammoned
)

func (c chances) reversed() chances {
	return chances{net.Certain - c[win], c[gammoned], c[backgammoned], c[gammon], c[backgammon]}
}

// chances is those of the side to move.
func (p position) chances() (c chances) {
	if p.men[1-p.turn] == (army{}) {
		for i := range p.Loss(p.turn) - 1 {
			c[gammoned+i] = net.Certain
		}
		return c
	}
	c[win] = net.Chance(network.Odds(p.Encode(make([]net.Input, 0, 40))))
	if p.Loss(1-p.turn) > 1 {
		c[gammon] = c[win] / 4
	}
	if p.Loss(p.turn) > 1 {
		c[gammoned] = (net.Certain - c[win]) / 4
	}
	return c
}

// Each point has four inputs: for one man, two, three or more, and the men past
// three. Each side has one more for its men off, and the last of all is a bias.
const (
	inputsEach = len(army{})*4 + 1
	bias       = int32(2 * inputsEach)
)

// Shape has one output layer for while a man can be hit, and one for a plain race.
func (position) Shape() (inputs, outputs int) { return int(bias) + 1, 2 }

func (p position) Encode(inputs []net.Input) ([]net.Input, int) {
	index := int32(0)
	for _, side := range [2]engine.Side{p.turn, 1 - p.turn} {
		off := int32(menEach)
		for _, count := range &p.men[side] {
			n := int32(count)
			if n > 0 {
				inputs = append(inputs, net.Input{Index: index + min(n, 3) - 1, Value: net.InputUnit})
			}
			if n > 3 {
				inputs = append(inputs, net.Input{Index: index + 3, Value: (n - 3) * net.InputUnit / 2})
			}
			index, off = index+4, off-n
		}
		if off > 0 {
			inputs = append(inputs, net.Input{Index: index, Value: off})
		}
		index++
	}
	inputs = append(inputs, net.Input{Index: bias, Value: net.InputUnit})
	if p.men[white].rearmost() > opposite(p.men[black].rearmost()) {
		return inputs, 0
	}
	return inputs, 1
}
