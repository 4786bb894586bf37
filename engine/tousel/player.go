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
	Results:  turnRules.Results,
	Evaluate: position.evaluate,
	Margin:   3 * oneTurn,
	Levels:   search.Levels{{Noise: 12 * oneTurn}, {Nodes: 1000, Noise: 4 * oneTurn}, {Nodes: 1_000_000}},
}

// rate implements engine.Game.Rate. However many seats are taken, 500 is level with the nearest rival.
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
	table := turnsNeededBySide()
	var own int32
	rival := int32(1 << 24) // more than any side needs
	for other := range engine.Side(seatCount) {
		switch {
		case other == side:
			own = p.turnsToWin(other, &table[other])
		case p.guards[other] != emptySeat:
			rival = min(rival, p.turnsToWin(other, &table[other]))
		}
	}
	return rival - own
}

// turnsToWin estimates the turns that a side needs to win.
func (p *position) turnsToWin(side engine.Side, d *turnsNeeded) int32 {
	if p.hasWon(side) {
		return -20 * oneTurn
	}
	g := p.guards[side]
	nearer, farther := min(d.relief[g[0]], d.relief[g[1]]), max(d.relief[g[0]], d.relief[g[1]])
	sum := nearer + farther/16 + d.post[g[post]] // the farther Relief Guard matters only if the nearer is sent back
	if squares[g[post]].inside && !g.reliefInside() {
		sum += 2 * oneTurn // the Post Guard cannot move until a Relief Guard is inside
	}
	return sum
}

// turnsNeeded holds the turns that each kind of guard needs on average from each
// square, if he is alone on the board and may leave arrows to the others.
type turnsNeeded struct{ relief, post [size * size]int32 }

// turnsNeededBySide solves the board for south, and rotates the answer for each other seat.
var turnsNeededBySide = sync.OnceValue(func() *[seatCount]turnsNeeded {
	south := &seats[0]
	table := [seatCount]turnsNeeded{{south.solve(0, south.box), south.solve(post, south.barracks[:]...)}}
	for side := 1; side < seatCount; side++ {
		for s, c := range cells {
			rotated := cells.At(clockwise(c))
			table[side].relief[rotated] = table[side-1].relief[s]
			table[side].post[rotated] = table[side-1].post[s]
		}
	}
	return &table
})

// solve finds the mean turns that a guard needs from each square to one of the goals. It uses value iteration: each
// square needs one turn more than the mean, over the spins, of the best square that the spin reaches.
func (s *seatSquares) solve(guard int, goals ...engine.Spot) (turns [size * size]int32) {
	var choices [size * size][36][]engine.Spot // by square and spin
	for from := range choices {
		for spin := range choices[from] {
			choices[from][spin] = s.reachable(guard, engine.Spot(from), engine.Spin{1 + spin/6, 1 + spin%6})
		}
	}
	for settled := false; !settled; {
		settled = true
		for from := range turns {
			isOthersBox := squares[from].box && engine.Spot(from) != s.box
			if isOthersBox || slices.Contains(goals, engine.Spot(from)) {
				continue
			}
			var sum int32
			for _, ends := range &choices[from] {
				least := turns[from] // he may stay, and leave the spin to the others
				for _, to := range ends {
					least = min(least, turns[to])
				}
				sum += least
			}
			if mean := oneTurn + sum/36; mean != turns[from] {
				turns[from] = mean
				settled = false
			}
		}
	}
	return turns
}

// reachable lists where a lone guard can go with either arrow or both.
func (s *seatSquares) reachable(guard int, from engine.Spot, spin engine.Spin) (ends []engine.Spot) {
	for i, arrow := range spin {
		for _, first := range s.destinations(guard, from, arrow, noMemo, nil) {
			ends = append(ends, first.to)
			for _, second := range s.destinations(guard, first.to, spin[1-i], first.memo, nil) {
				ends = append(ends, second.to)
			}
		}
	}
	slices.Sort(ends)
	return slices.Compact(ends)
}
