package search

import (
	"cmp"
	"slices"
	"sync"

	"parlour/engine"
)

const (
	maxPly     = 96
	maxDepth   = 48
	maxEntries = 50_000 // keeps the table to a few megabytes
	maxEarlier = 1000

	infinity = 4 * Win
	decided  = Win - maxPly // a score from here up is a win that cannot be stopped
)

// alphaBeta is one search. Scores are for the side to move, and a quicker win scores more.
type alphaBeta[P Position] struct {
	*Game[P]
	*effort
	table   map[P]entry
	earlier map[P]bool
	depth   int // of the current pass

	line     [maxPly]P
	children [maxPly][]P
	orders   [maxPly][]ranked
}

// entry is what an earlier visit found out about a position.
type entry struct {
	low, high   int32 // bounds on the score
	depth, best int16
}

// spare is the last search's transposition table, of whichever game. A new one for each
// search would set off the garbage collector, which on one core delays the lights. A
// sync.Pool loses it too often.
var spare struct {
	sync.Mutex
	table any
}

// borrowTable gives an empty transposition table, and the way to give it back.
func borrowTable[P Position]() (table map[P]entry, giveBack func()) {
	spare.Lock()
	defer spare.Unlock()
	table, ok := spare.table.(map[P]entry)
	if spare.table = nil; !ok {
		table = map[P]entry{}
	}
	return table, func() {
		clear(table)
		spare.Lock()
		defer spare.Unlock()
		spare.table = table
	}
}

type ranked struct{ child, score int32 }

// deepen searches ever deeper until the budget is spent.
func (s *alphaBeta[P]) deepen(list []candidate[P]) engine.Move {
	s.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	for s.depth = 1; s.depth <= maxDepth && len(list) > 1; s.depth++ {
		best := int32(-infinity)
		for i := range list {
			c := &list[i]
			c.score = c.bonus - s.score(c.after, s.depth-1, 1, -infinity, c.bonus-best)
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

func (s *alphaBeta[P]) stopped() bool { return s.cancelled || s.depth > 1 && s.exhausted() }

// score is exact if it lies between alpha and beta, and otherwise a bound.
func (s *alphaBeta[P]) score(p P, depth, ply int, alpha, beta int32) int32 {
	if s.Unveil != nil {
		if outcomes, chance, ok := s.Unveil(p); ok {
			return s.average(outcomes, chance, depth, ply, alpha, beta)
		}
	}
	s.count()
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
	if ply == maxPly-1 || depth <= 0 && !s.Forcing(p) {
		return s.Evaluate(p)
	}
	if depth <= 1 {
		score, _ := s.expand(p, depth, ply, alpha, beta, -1)
		return score
	}
	return s.recall(p, depth, ply, alpha, beta)
}

// repeats reports a position that has come up before, which counts as a draw: who
// can repeat it once can do so again. Just past the root is far enough to look for
// the game's own positions.
func (s *alphaBeta[P]) repeats(p P, ply int) bool {
	s.line[ply] = p
	for before := ply - 4; before > 0; before -= 2 {
		if s.line[before] == p {
			return true
		}
	}
	return ply <= 4 && s.earlier[p]
}

// average weighs two outcomes. Each is searched only as closely as could bring the
// average between alpha and beta.
func (s *alphaBeta[P]) average(outcomes [2]P, chance int32, depth, ply int, alpha, beta int32) int32 {
	rest := Certain - chance
	window := func(other, weight, margin int32) (low, high int32) {
		return max((alpha*Certain-other-margin)/weight-1, -infinity), min((beta*Certain-other+margin)/weight+1, infinity)
	}
	low, high := window(0, chance, rest*Win)
	first := chance * s.score(outcomes[0], depth, ply, low, high)
	if most := (first + rest*Win) / Certain; most <= alpha {
		return most
	}
	if least := (first - rest*Win) / Certain; least >= beta {
		return least
	}
	low, high = window(first, rest, 0)
	return (first + rest*s.score(outcomes[1], depth, ply, low, high)) / Certain
}

// recall is expand with the transposition table.
func (s *alphaBeta[P]) recall(p P, depth, ply int, alpha, beta int32) int32 {
	e, known := s.table[p]
	switch {
	case !known:
		e.best = -1
	case int(e.depth) < depth:
	case e.low >= beta || e.low == e.high:
		return e.low
	case e.high <= alpha:
		return e.high
	}
	score, best := s.expand(p, depth, ply, alpha, beta, int32(e.best))
	e = entry{low: -infinity, high: infinity, depth: int16(depth), best: int16(best)}
	if -decided < score && score < decided { // the score of a win depends on the ply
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

// expand searches a position's children, beginning with first if there is such a child.
func (s *alphaBeta[P]) expand(p P, depth, ply int, alpha, beta, first int32) (best, bestChild int32) {
	children := s.Children(p, s.children[ply][:0], nil)
	s.children[ply] = children
	if len(children) > 1 {
		depth-- // a forced move costs no depth
	}
	best = -infinity
	for n, r := range s.order(children, depth, ply, first) {
		child, score := children[r.child], alpha+1
		if n > 0 && depth > 1 { // a cheap proof that it is no better is likely
			score = -s.score(child, depth, ply+1, -alpha-1, -alpha)
		}
		if alpha < score && (score < beta || n == 0 || depth <= 1) {
			score = -s.score(child, depth, ply+1, -beta, -alpha)
		}
		if score > best {
			best, bestChild = score, r.child
		}
		if alpha = max(alpha, score); alpha >= beta || s.stopped() {
			break
		}
	}
	return best, bestChild
}

// order lists the children, the most promising first where that is worth the work.
func (s *alphaBeta[P]) order(children []P, depth, ply int, first int32) []ranked {
	order := s.orders[ply][:0]
	for i := range int32(len(children)) {
		r := ranked{child: i}
		if i == first {
			r.score = -infinity
		} else if depth > 0 {
			r.score = s.Evaluate(children[i])
		}
		order = append(order, r)
	}
	if depth > 0 {
		slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(a.score, b.score) })
	}
	s.orders[ply] = order
	return order
}
