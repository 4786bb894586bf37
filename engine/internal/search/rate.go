package search

import (
	"context"
	"slices"

	"parlour/engine"
)

// thousandth is the score of one thousandth of prospects, while moves are rated.
const thousandth = Win / 512

// Rating is how a game's moves are rated.
type Rating struct {
	Nodes    int   // the most positions to visit, though every move is looked at once
	TwoToOne int32 // the score of a side that is twice as likely to win as to lose
}

// begin checks a question, whatever its level, and returns the moves to rate and a budget with no noise.
func (r Rating) begin(ctx context.Context, q engine.Question) ([]engine.Move, *budget, error) {
	q.Level = 1
	return Levels{{Nodes: r.Nodes}}.begin(ctx, q)
}

// Prospects turns a score into thousandths, short of the 0 and 1000 that mean certainty.
func (r Rating) Prospects(score int32) int {
	if score < 0 {
		return 1000 - r.Prospects(-score)
	}
	// The odds are 1 to 1 at a score of 0. They double with each TwoToOne, and grow evenly in between.
	unit := int64(r.TwoToOne)
	odds := (unit + int64(score)%unit) << min(int64(score)/unit, 20)
	return min(int(1000*odds/(odds+unit)), 999) // both sides of the odds are in units
}

// Rate implements engine.Game.Rate. Unlike Choose, it finds every move's exact score, and all at one depth.
func (g Game[P]) Rate(ctx context.Context, q engine.Question) ([]int, error) {
	game := g.withDefaults()
	moves, budget, err := game.Rating.begin(ctx, q)
	if err != nil {
		return nil, err
	}
	// Scores are made proportional to prospects, or the least chance of a win would outweigh any evaluation.
	evaluate := game.Evaluate
	game.Evaluate = func(p P) int32 { return thousandth * int32(game.Rating.Prospects(evaluate(p))-500) }
	table, giveBack := borrowTable[P]()
	defer giveBack()
	s := &alphaBeta[P]{Game: game, budget: budget, table: table, earlier: map[P]bool{}}
	// A player who repeats a position once has lost nothing, so here only its third time counts as a draw.
	seen := map[P]bool{game.View(q.Position): true}
	for _, earlier := range recentPositions(q) {
		p := game.View(earlier)
		s.earlier[p] = seen[p]
		seen[p] = true
	}
	after := make([]P, len(moves))
	for i, m := range moves {
		after[i] = game.View(m.After)
	}
	ratings := make([]int, len(moves))
	for i, score := range s.scoreAll(after) {
		switch {
		case score >= decided:
			ratings[i] = 1000
		case score <= -decided:
			ratings[i] = 0
		default:
			ratings[i] = min(max(500+int(score/thousandth), 1), 999)
		}
	}
	return ratings, ctx.Err()
}

// scoreAll gives the mover's score in each position, from the deepest pass that the budget covers.
func (s *alphaBeta[P]) scoreAll(after []P) (scores []int32) {
	for s.depth = 1; s.depth <= maxDepth; s.depth++ {
		pass := make([]int32, len(after))
		for i, p := range after {
			if first := slices.Index(after, p); first < i { // two routes to one position
				pass[i] = pass[first]
			} else {
				pass[i] = -s.negamax(p, s.depth-1, 1, -infinity, infinity)
			}
		}
		if s.stopped() {
			break
		}
		scores = pass
	}
	return scores
}
