package search

import (
	"cmp"
	"slices"

	"parlour/engine"
)

const (
	maxPly   = 96 // the longest line, with the forced moves that cost no depth
	maxDepth = 48

	// noChild stands for the index of a best child that is not known.
	noChild = -1

	infinity = 4 * Win
	decided  = Win - maxPly // a score from here up is a win that cannot be stopped
)

// alphaBeta is one search. Scores are for the side to move, and a quicker win scores more.
type alphaBeta[P Position] struct {
	*Game[P]
	*budget
	table   map[P]entry
	earlier map[P]bool // the positions of the game that count as a draw if they come again
	depth   int        // of the current pass

	// By ply: the positions from the root to the one being searched, and buffers that save allocations.
	path     [maxPly]P
	children [maxPly][]P
	orders   [maxPly][]rankedChild
}

// rankedChild is the index of a child, and the score by which it is ordered.
type rankedChild struct{ child, score int32 }

// deepen searches the candidates ever deeper, until the budget is spent or the game is decided. It returns the best.
func (s *alphaBeta[P]) deepen(list []candidate[P]) engine.Move {
	s.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	for s.depth = 1; s.depth <= maxDepth && len(list) > 1; s.depth++ {
		best := int32(-infinity)
		for i := range list {
			c := &list[i]
			// The window asks only whether this move, with its bonus, beats the best so far.
			c.score = c.bonus - s.negamax(c.after, s.depth-1, 1, -infinity, c.bonus-best)
			if s.stopped() {
				// The last pass's best was searched first, so a part of a pass can only improve on it.
				sortBestFirst(list[:i])
				return list[0].move
			}
			best = max(best, c.score)
		}
		sortBestFirst(list)
		if score := best - list[0].bonus; score >= decided || score <= -decided {
			break
		}
	}
	return list[0].move
}

// stopped reports whether to give up. The first pass is finished whatever the budget, so that every move has a score.
func (s *alphaBeta[P]) stopped() bool { return s.cancelled || s.depth > 1 && s.exhausted() }

// negamax scores a position that is ply moves from the root, by looking depth moves ahead. The score is exact if it
// lies between alpha and beta, and otherwise a bound.
func (s *alphaBeta[P]) negamax(p P, depth, ply int, alpha, beta int32) int32 {
	if s.ChanceNode != nil {
		if outcomes, chance, ok := s.ChanceNode(p); ok {
			return s.averageOutcomes(outcomes, chance, depth, ply, alpha, beta)
		}
	}
	s.countNode()
	if result, over := p.Result(); over {
		switch result.Winner {
		case engine.Nobody:
			return 0
		case p.Turn():
			return Win - int32(ply)
		}
		return int32(ply) - Win
	}
	if s.stopped() || s.repeats(p, ply) {
		return 0
	}
	isQuietLeaf := depth <= 0 && !s.Forcing(p)
	if isQuietLeaf || ply == maxPly-1 {
		return s.Evaluate(p)
	}
	if depth <= 1 { // so near the leaves, the table would cost more than it saves
		score, _ := s.expand(p, depth, ply, alpha, beta, noChild)
		return score
	}
	return s.expandWithTable(p, depth, ply, alpha, beta)
}

// repeats adds a position to the path, and reports whether it has come up before. That counts as a draw, since a side
// that can repeat it once can do so again. The positions of the game itself are looked up only near the root, where
// they are likely.
func (s *alphaBeta[P]) repeats(p P, ply int) bool {
	s.path[ply] = p
	// A position can come again after four moves at the soonest, and only with the same side to move.
	for before := ply - 4; before > 0; before -= 2 {
		if s.path[before] == p {
			return true
		}
	}
	return ply <= 4 && s.earlier[p]
}

// averageOutcomes scores a chance node, whose first outcome has the given chance out of Certain. Each outcome is
// searched only as closely as could bring the average between alpha and beta.
func (s *alphaBeta[P]) averageOutcomes(outcomes [2]P, chance int32, depth, ply int, alpha, beta int32) int32 {
	rest := Certain - chance
	// window is the scores of one outcome that could bring the average between alpha and beta, if the other outcome's
	// weighted score is within margin of other. It is widened by 1 for the rounding.
	window := func(other, weight, margin int32) (low, high int32) {
		low = (alpha*Certain-other-margin)/weight - 1
		high = (beta*Certain-other+margin)/weight + 1
		return max(low, -infinity), min(high, infinity)
	}
	low, high := window(0, chance, rest*Win)
	first := chance * s.negamax(outcomes[0], depth, ply, low, high)
	// The second outcome need not be searched if even a win or a loss there leaves the average outside the window.
	if most := (first + rest*Win) / Certain; most <= alpha {
		return most
	}
	if least := (first - rest*Win) / Certain; least >= beta {
		return least
	}
	low, high = window(first, rest, 0)
	return (first + rest*s.negamax(outcomes[1], depth, ply, low, high)) / Certain
}

// expandWithTable answers from the transposition table if it can. Otherwise it expands the position, beginning with the
// child that was best last time, and stores the result.
func (s *alphaBeta[P]) expandWithTable(p P, depth, ply int, alpha, beta int32) int32 {
	e, known := s.table[p]
	if !known {
		e.best = noChild
	}
	if known && int(e.depth) >= depth {
		isExact := e.low == e.high
		switch {
		case isExact || e.low >= beta:
			return e.low
		case e.high <= alpha:
			return e.high
		}
	}
	score, best := s.expand(p, depth, ply, alpha, beta, int32(e.best))
	e = entry{low: -infinity, high: infinity, depth: int16(depth), best: int16(best)}
	// The score of a win depends on the ply at which the position was met, so it is not stored.
	if -decided < score && score < decided {
		if score > alpha {
			e.low = score
		}
		if score < beta {
			e.high = score
		}
	}
	if known || len(s.table) < maxEntries {
		s.table[p] = e
	}
	return score
}

// expand searches a position's children by principal variation search. It begins with the child whose index is first,
// unless that is noChild.
func (s *alphaBeta[P]) expand(p P, depth, ply int, alpha, beta, first int32) (best, bestChild int32) {
	children := s.Children(p, s.children[ply][:0], nil)
	s.children[ply] = children
	if len(children) > 1 {
		depth-- // a forced move costs no depth
	}
	best = -infinity
	for n, r := range s.order(children, depth, ply, first) {
		child := children[r.child]
		var score int32
		needsFullWindow := true
		// A later child is probably no better than the first, which a null window proves more cheaply.
		if n > 0 && depth > 1 {
			score = -s.negamax(child, depth, ply+1, -alpha-1, -alpha)
			needsFullWindow = alpha < score && score < beta
		}
		if needsFullWindow {
			score = -s.negamax(child, depth, ply+1, -beta, -alpha)
		}
		if score > best {
			best, bestChild = score, r.child
		}
		alpha = max(alpha, score)
		if alpha >= beta || s.stopped() {
			break
		}
	}
	return best, bestChild
}

// order lists the children with the most promising first. A child is scored for the opponent, so the lowest score is
// the best. At depth 0 they are left as they are, since sorting would cost as much as searching.
func (s *alphaBeta[P]) order(children []P, depth, ply int, first int32) []rankedChild {
	order := s.orders[ply][:0]
	for i := range int32(len(children)) {
		r := rankedChild{child: i}
		if i == first {
			r.score = -infinity
		} else if depth > 0 {
			r.score = s.Evaluate(children[i])
		}
		order = append(order, r)
	}
	if depth > 0 {
		slices.SortStableFunc(order, func(a, b rankedChild) int { return cmp.Compare(a.score, b.score) })
	}
	s.orders[ply] = order
	return order
}
