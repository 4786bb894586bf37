package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"parlour/engine"
)

// SpinGame describes a game with the Indicator to the expectimax search.
type SpinGame[P Position] struct {
	// Results appends the positions that a spin can lead to.
	Results func(P, engine.Spin, []P) []P

	// Evaluate scores any position for a side, within ±2²⁵.
	Evaluate func(P, engine.Side) int32

	// Margin is how far a move's evaluation may trail the best, and still be searched. It halves with each turn looked
	// ahead.
	Margin int32

	Levels Levels
}

// widths is how many moves at most are searched one, two and three turns ahead.
var widths = [...]int{12, 5, 3}

// distinctSpins counts the spins, with 1-3 the same as 3-1.
const distinctSpins = 21

// Choose implements engine.Game.Choose. It evaluates every move, and then looks ever further ahead from ever fewer of
// them.
func (g SpinGame[P]) Choose(ctx context.Context, q engine.Question) (engine.Move, error) {
	moves, budget, err := g.Levels.begin(ctx, q)
	if err != nil {
		return engine.Move{}, err
	}
	s := &expectimax[P]{SpinGame: g, budget: budget, side: q.Position.Turn()}
	list := candidates(budget, moves, func(m engine.Move) P { return m.After.(P) })
	for i := range list {
		c := &list[i]
		if result, over := c.after.Result(); over && result.Winner == s.side {
			return c.move, nil
		}
		c.score = c.bonus + g.Evaluate(c.after, s.side)
	}
	sortBestFirst(list)
	nodesPerMove := 0 // in the last pass
	for depth, width := range widths {
		list = list[:min(width, len(list))]
		cutOff := list[0].score - g.Margin>>depth
		for list[len(list)-1].score < cutOff {
			list = list[:len(list)-1]
		}
		// Another turn costs about 21 times as much, and is of use only if two moves can be compared.
		canAffordTwo := s.spent+2*distinctSpins*nodesPerMove < s.Nodes
		if len(list) == 1 || !canAffordTwo {
			break
		}
		before := s.spent
		list = s.rescore(list, depth+1)
		nodesPerMove = (s.spent - before) / len(list)
	}
	return list[0].move, ctx.Err()
}

// scoredAhead is the most moves from which Scores looks ahead.
const scoredAhead = 16

// Scores judges each of a position's moves for the mover, in the order of Moves. It looks one turn ahead from those
// that evaluate best. The rest keep their evaluations, but score no higher than the last move that was searched.
func (g SpinGame[P]) Scores(ctx context.Context, q engine.Question) ([]int32, error) {
	moves, budget, err := Rating{Nodes: math.MaxInt}.begin(ctx, q)
	if err != nil {
		return nil, err
	}
	s := &expectimax[P]{SpinGame: g, budget: budget, side: q.Position.Turn()}
	scores, order := make([]int32, len(moves)), make([]int, len(moves))
	for i, m := range moves {
		scores[i] = g.Evaluate(m.After.(P), s.side)
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for rank, i := range order {
		if rank < scoredAhead {
			scores[i] = s.expectedScore(moves[i].After.(P), 1)
		} else {
			scores[i] = min(scores[i], scores[order[scoredAhead-1]])
		}
	}
	return scores, ctx.Err()
}

// Check returns an error if the question's level does not exist, or its game is over.
func (l Levels) Check(ctx context.Context, q engine.Question) error {
	q.Spin = engine.Spin{1, 2} // the question may come before the spin
	_, _, err := l.begin(ctx, q)
	return err
}

// expectimax is one search, on behalf of one side.
type expectimax[P Position] struct {
	SpinGame[P]
	*budget
	side    engine.Side
	results []P // a buffer for Results
}

// rescore searches as many of the moves as the budget allows, and returns those, best first. It always keeps one.
func (s *expectimax[P]) rescore(list []candidate[P], turns int) []candidate[P] {
	for i := range list {
		list[i].score = list[i].bonus + s.expectedScore(list[i].after, turns)
		if s.exhausted() {
			list = list[:max(i, 1)]
			break
		}
	}
	sortBestFirst(list)
	return list
}

// expectedScore averages over the spins of the next turns, in each of which the side to move plays what looks best for
// it. Of the 36 ways to spin, a doublet has one and any other spin two.
func (s *expectimax[P]) expectedScore(p P, turns int) int32 {
	if _, over := p.Result(); over || turns == 0 || s.exhausted() {
		return s.Evaluate(p, s.side)
	}
	var sum int32
	for high := 1; high <= 6; high++ {
		sum += s.expectedScore(s.bestReply(p, engine.Spin{high, high}), turns-1)
		for low := 1; low < high; low++ {
			sum += 2 * s.expectedScore(s.bestReply(p, engine.Spin{high, low}), turns-1)
		}
	}
	return sum / 36
}

// bestReply is the position that the side to move chooses with a spin, by evaluation alone.
func (s *expectimax[P]) bestReply(p P, spin engine.Spin) (best P) {
	s.results = s.Results(p, spin, s.results[:0])
	var most int32
	for i, result := range s.results {
		s.countNode()
		if score := s.Evaluate(result, p.Turn()); i == 0 || score > most {
			best, most = result, score
		}
	}
	return best
}
