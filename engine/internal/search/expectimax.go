package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"parlour/engine"
)

// SpinGame is what a game with the Indicator brings to the search.
type SpinGame[P Position] struct {
	// Results appends the positions that a spin can lead to.
	Results func(P, engine.Spin, []P) []P

	// Evaluate scores any position for a side, within ±2²⁵.
	Evaluate func(P, engine.Side) int32

	// Margin is how far a move may trail the best at first sight, and still be
	// looked into. It halves with each turn looked ahead.
	Margin int32

	Levels Levels
}

// widths is how many moves at most are searched one, two and three turns ahead.
var widths = [...]int{12, 5, 3}

// distinctSpins counts the spins, with 1-3 the same as 3-1.
const distinctSpins = 21

// Choose is engine.Game's. It looks ever further ahead from ever fewer moves.
func (g SpinGame[P]) Choose(ctx context.Context, q engine.Question) (engine.Move, error) {
	moves, effort, err := g.Levels.begin(ctx, q)
	if err != nil {
		return engine.Move{}, err
	}
	s := &expectimax[P]{SpinGame: g, effort: effort, side: q.Position.Turn()}
	list := candidates(effort, moves, func(m engine.Move) P { return m.After.(P) })
	for i := range list {
		c := &list[i]
		if result, over := c.after.Result(); over && result.Winner == s.side {
			return c.move, nil
		}
		c.score = c.bonus + g.Evaluate(c.after, s.side)
	}
	sortBestFirst(list)
	cost := 0 // of one move in the last pass
	for depth, width := range widths {
		list = list[:min(width, len(list))]
		for list[len(list)-1].score < list[0].score-g.Margin>>depth {
			list = list[:len(list)-1]
		}
		if len(list) == 1 || s.spent+2*distinctSpins*cost >= s.Nodes {
			break
		}
		before := s.spent
		list = s.rescore(list, depth+1)
		cost = (s.spent - before) / len(list)
	}
	return list[0].move, ctx.Err()
}

// scoredAhead is how many moves at most Scores looks into.
const scoredAhead = 16

// Scores judges each of a position's moves for the mover, in the order of Moves. It
// looks one turn ahead from the likeliest, and puts no other above the last of those.
func (g SpinGame[P]) Scores(ctx context.Context, q engine.Question) ([]int32, error) {
	q.Level = 1
	moves, effort, err := Levels{{Nodes: math.MaxInt}}.begin(ctx, q)
	if err != nil {
		return nil, err
	}
	s := &expectimax[P]{SpinGame: g, effort: effort, side: q.Position.Turn()}
	scores, order := make([]int32, len(moves)), make([]int, len(moves))
	for i, m := range moves {
		scores[i], order[i] = g.Evaluate(m.After.(P), s.side), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for rank, i := range order {
		if rank < scoredAhead {
			scores[i] = s.expect(moves[i].After.(P), 1)
		} else {
			scores[i] = min(scores[i], scores[order[scoredAhead-1]])
		}
	}
	return scores, ctx.Err()
}

// Check refuses a question about no level, or about a game that is over.
func (l Levels) Check(ctx context.Context, q engine.Question) error {
	q.Spin = engine.Spin{1, 2} // the question may come before the spin
	_, _, err := l.begin(ctx, q)
	return err
}

// expectimax is one search, on behalf of one side.
type expectimax[P Position] struct {
	SpinGame[P]
	*effort
	side    engine.Side
	results []P
}

// rescore searches as many moves as the budget allows, and ranks those. It keeps the first at least.
func (s *expectimax[P]) rescore(list []candidate[P], turns int) []candidate[P] {
	for i := range list {
		list[i].score = list[i].bonus + s.expect(list[i].after, turns)
		if s.exhausted() {
			list = list[:max(i, 1)]
			break
		}
	}
	sortBestFirst(list)
	return list
}

// expect averages over the spins of the next turns, in each of which the side to
// move plays what looks best for it.
func (s *expectimax[P]) expect(p P, turns int) int32 {
	if _, over := p.Result(); over || turns == 0 || s.exhausted() {
		return s.Evaluate(p, s.side)
	}
	var sum int32
	for high := 1; high <= 6; high++ {
		sum += s.expect(s.reply(p, engine.Spin{high, high}), turns-1)
		for low := 1; low < high; low++ {
			sum += 2 * s.expect(s.reply(p, engine.Spin{high, low}), turns-1)
		}
	}
	return sum / 36
}

func (s *expectimax[P]) reply(p P, spin engine.Spin) (best P) {
	s.results = s.Results(p, spin, s.results[:0])
	var most int32
	for i, result := range s.results {
		s.count()
		if score := s.Evaluate(result, p.Turn()); i == 0 || score > most {
			best, most = result, score
		}
	}
	return best
}
