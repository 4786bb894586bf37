package tousel

import (
	"context"
	"slices"
	"sync"

	"parlour/engine"
	"parlour/engine/internal/search"
)

// oneTurn is the unit of scores.
const oneTurn = 1 << 10

var player = search.SpinGame[position]{
	Results:  turns.Results,
	Evaluate: position.evaluate,
	Margin:   3 * oneTurn,
	Levels:   search.Levels{{Noise: 12 * oneTurn}, {Nodes: 1000, Noise: 4 * oneTurn}, {Nodes: 1_000_000}},
}

// rate is engine.Game's Rate. However many seats are taken, 500 is level with the nearest rival.
func rate(ctx context.Context, q engine.Question) ([]int, error) {
	scores, err := player.Scores(ctx, q)
	if err != nil {
		return nil, err
	}
	ratings := make([]int, len(scores))
	for i, m := range q.Position.Moves(q.Spin) {
		ratings[i] = search.Rating{TwoToOne: 2 * oneTurn}.Prospects(scores[i])
		if result, over := m.After.Result(); over && result.Winner == q.Position.Turn() {
			ratings[i] = 1000
		}
	}
	return ratings, nil
}

// evaluate is how many turns a side is ahead of its nearest rival.
func (p position) evaluate(side engine.Side) int32 {
	table := distances()
	var own, rival int32 = 0, 1 << 24
	for other := range engine.Side(seatCount) {
		switch {
		case other == side:
			own = p.toGo(other, &table[other])
		case p.guards[other] != emptySeat:
			rival = min(rival, p.toGo(other, &table[other]))
		}
	}
	return rival - own
}

// toGo estimates the turns that a side needs to win.
func (p *position) toGo(side engine.Side, d *distance) int32 {
	if p.hasWon(side) {
		return -20 * oneTurn
	}
	g := p.guards[side]
	first, second := min(d.relief[g[0]], d.relief[g[1]]), max(d.relief[g[0]], d.relief[g[1]])
	sum := first + second/16 + d.post[g[post]] // the second matters if the first is displaced
	if squares[g[post]].inside && !g.relieved() {
		sum += 2 * oneTurn // the Post Guard cannot use the wait
	}
	return sum
}

// distance holds the turns that each kind of guard needs on average from each
// square, if he is alone on the board and may leave arrows to the others.
type distance struct{ relief, post [size * size]int32 }

var distances = sync.OnceValue(func() *[seatCount]distance {
	south := &seats[0]
	table := [seatCount]distance{{south.solve(0, south.box), south.solve(post, south.barracks[:]...)}}
	for side := 1; side < seatCount; side++ {
		for s, c := range cells {
			turned := cells.At(clockwise(c))
			table[side].relief[turned], table[side].post[turned] = table[side-1].relief[s], table[side-1].post[s]
		}
	}
	return &table
})

// solve finds a guard's distances by value iteration.
func (s *seat) solve(guard int, goals ...engine.Spot) (turns [size * size]int32) {
	var choices [size * size][36][]engine.Spot
	for from := range choices {
		for spin := range choices[from] {
			choices[from][spin] = s.reach(guard, engine.Spot(from), engine.Spin{1 + spin/6, 1 + spin%6})
		}
	}
	for settled := false; !settled; {
		settled = true
		for from := range turns {
			if slices.Contains(goals, engine.Spot(from)) || squares[from].box && engine.Spot(from) != s.box {
				continue
			}
			var sum int32
			for _, ends := range &choices[from] {
				least := turns[from]
				for _, to := range ends {
					least = min(least, turns[to])
				}
				sum += least
			}
			if mean := oneTurn + sum/36; mean != turns[from] {
				turns[from], settled = mean, false
			}
		}
	}
	return turns
}

// reach lists where a lone guard can go with either arrow or both.
func (s *seat) reach(guard int, from engine.Spot, spin engine.Spin) (ends []engine.Spot) {
	for i, arrow := range spin {
		for _, first := range s.ways(guard, from, arrow, 0, nil) {
			ends = append(ends, first.to)
			for _, second := range s.ways(guard, first.to, spin[1-i], first.memo, nil) {
				ends = append(ends, second.to)
			}
		}
	}
	slices.Sort(ends)
	return slices.Compact(ends)
}
