package search

import (
	"cmp"
	"context"

	"parlour/engine"
	"parlour/engine/internal/route"
)

// Win is the score of a game that is won now. Evaluations stay well below it.
const Win = 1 << 15

// Game describes a game for two, without the Indicator, to the alpha-beta search. Every field may be left out: the zero
// Game plays a small game perfectly.
type Game[P Position] struct {
	// Children appends the positions that the moves lead to, faster than Moves can.
	// The search gives it no Log.
	Children func(P, []P, *route.Log) []P

	// CountChildren is a quick count of a position's children, or 0 if only Children can say. Perft uses it for the
	// last move.
	CountChildren func(P) int

	// Evaluate scores a game that is not over, for the side to move.
	Evaluate func(P) int32

	// Forcing reports a position that is too unsettled to evaluate, such as one
	// with a capture due. A run of them must come to an end.
	Forcing func(P) bool

	// ChanceNode is for a game with a secret. If the move that led to a position uncovers something unknown, it returns
	// the two positions that may result and the chance of the first, which is above 0 and below Certain.
	ChanceNode func(P) (outcomes [2]P, chance int32, ok bool)

	// TrapBonus is added to the score of the move at the root that leads to a position. It rewards what alpha-beta
	// cannot see: that the other side may go wrong there.
	TrapBonus func(P) int32

	// View converts a position to the search's own type, if that takes more than a type assertion.
	View func(engine.Position) P

	Levels Levels
	Rating Rating
}

// Certain is the chance of what is sure to happen.
const Certain = 256

var defaultLevels = Levels{{Nodes: 0, Noise: 1}, {Nodes: 100}, {Nodes: 100_000}}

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
	g.Levels = cmp.Or(g.Levels, defaultLevels)
	g.Rating = cmp.Or(g.Rating, Rating{Nodes: 100_000, TwoToOne: 100})
	return &g
}

// Choose implements engine.Game.Choose.
func (g Game[P]) Choose(ctx context.Context, q engine.Question) (engine.Move, error) {
	game := g.withDefaults()
	moves, budget, err := game.Levels.begin(ctx, q)
	if err != nil {
		return engine.Move{}, err
	}
	table, giveBack := borrowTable[P]()
	defer giveBack()
	s := &alphaBeta[P]{Game: game, budget: budget, table: table, earlier: map[P]bool{game.View(q.Position): true}}
	for _, p := range recentPositions(q) {
		s.earlier[game.View(p)] = true
	}
	list := candidates(budget, moves, func(m engine.Move) P { return game.View(m.After) })
	if game.TrapBonus != nil {
		for i := range list {
			list[i].bonus += game.TrapBonus(list[i].after)
		}
	}
	return s.deepen(list), ctx.Err()
}

// recentPositions is the game's earlier positions, as far back as a search looks for a repetition.
func recentPositions(q engine.Question) []engine.Position {
	const most = 1000
	return q.Earlier[max(0, len(q.Earlier)-most):]
}

// Perft implements engine.Game.Perft.
func (g Game[P]) Perft(p engine.Position, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	game := g.withDefaults()
	return game.perft([]P{game.View(p)}, make([][]P, depth))
}

// perft counts the move sequences from all the positions. Their length is len(buffers): each move has its own buffer
// for children.
func (g *Game[P]) perft(positions []P, buffers [][]P) (count uint64) {
	children := buffers[0]
	isLastMove := len(buffers) == 1
	for _, p := range positions {
		if isLastMove && g.CountChildren != nil {
			if n := g.CountChildren(p); n > 0 {
				count += uint64(n)
				continue
			}
		}
		children = g.Children(p, children[:0], nil)
		if isLastMove {
			count += uint64(len(children))
		} else {
			count += g.perft(children, buffers[1:])
		}
	}
	buffers[0] = children
	return count
}
