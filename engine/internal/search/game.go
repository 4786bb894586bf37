package search

import (
	"cmp"
	"context"

	"parlour/engine"
	"parlour/engine/internal/route"
)

// Win is the score of a game that is won now. Evaluations stay well below it.
const Win = 1 << 15

// Game is what a game for two, without the Indicator, brings to the search. Every
// field may be left out: the zero Game plays a small game perfectly.
type Game[P Position] struct {
	// Children appends the positions that the moves lead to, faster than Moves can.
	// The search gives it no Log.
	Children func(P, []P, *route.Log) []P

	// Count is how many children a position has, or 0 if it takes Children to say.
	// Perft uses it for the last move.
	Count func(P) int

	// Evaluate scores a game that is not over, for the side to move.
	Evaluate func(P) int32

	// Forcing reports a position that is too unsettled to evaluate, such as one
	// with a capture due. A run of them must come to an end.
	Forcing func(P) bool

	// Unveil is for a game with a secret. If the move that led to a position
	// uncovers something, it gives the two things that may show, and the chance of
	// the first, which is above 0 and below Certain.
	Unveil func(P) (outcomes [2]P, chance int32, ok bool)

	// Hope is added to the score of the move that leads to a position, for what the
	// search cannot see: that the other side may go wrong there.
	Hope func(P) int32

	// View is the position as the search should see it, if that is not a plain P.
	View func(engine.Position) P

	Levels Levels
	Rating Rating
}

// Certain is the chance of what is sure to happen.
const Certain = 256

var plainLevels = Levels{{Nodes: 0, Whim: 1}, {Nodes: 100}, {Nodes: 100_000}}

// withDefaults fills in what was left out.
func (g Game[P]) withDefaults() *Game[P] {
	if g.View == nil {
		g.View = func(p engine.Position) P { return p.(P) }
	}
	if g.Children == nil {
		g.Children = func(p P, children []P, _ *route.Log) []P {
			for _, m := range p.Moves(engine.Spin{}) {
				children = append(children, g.View(m.After))
			}
			return children
		}
	}
	if g.Evaluate == nil {
		g.Evaluate = func(P) int32 { return 0 }
	}
	if g.Forcing == nil {
		g.Forcing = func(P) bool { return false }
	}
	g.Levels = cmp.Or(g.Levels, plainLevels)
	g.Rating = cmp.Or(g.Rating, Rating{Nodes: 100_000, TwoToOne: 100})
	return &g
}

// Choose is engine.Game's.
func (g Game[P]) Choose(ctx context.Context, q engine.Question) (engine.Move, error) {
	game := g.withDefaults()
	moves, effort, err := game.Levels.begin(ctx, q)
	if err != nil {
		return engine.Move{}, err
	}
	table, giveBack := borrowTable[P]()
	defer giveBack()
	s := &alphaBeta[P]{Game: game, effort: effort, table: table, earlier: map[P]bool{game.View(q.Position): true}}
	for _, p := range q.Earlier[max(0, len(q.Earlier)-maxEarlier):] {
		s.earlier[game.View(p)] = true
	}
	list := candidates(effort, moves, func(m engine.Move) P { return game.View(m.After) })
	if game.Hope != nil {
		for i := range list {
			list[i].bonus += game.Hope(list[i].after)
		}
	}
	return s.deepen(list), ctx.Err()
}

// Perft is engine.Game's.
func (g Game[P]) Perft(p engine.Position, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	game := g.withDefaults()
	return game.perft([]P{game.View(p)}, make([][]P, depth))
}

// perft counts from each of some positions, and has a buffer for each move still to be made.
func (g *Game[P]) perft(positions []P, buffers [][]P) (count uint64) {
	children := buffers[0]
	for _, p := range positions {
		if len(buffers) == 1 && g.Count != nil {
			if n := g.Count(p); n > 0 {
				count += uint64(n)
				continue
			}
		}
		if children = g.Children(p, children[:0], nil); len(buffers) == 1 {
			count += uint64(len(children))
		} else {
			count += g.perft(children, buffers[1:])
		}
	}
	buffers[0] = children
	return count
}
