package touche

import (
	"context"

	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/route"
	"parlour/engine/internal/search"
)

var levels = search.Levels{{Noise: 4 * search.Win}, {Nodes: 2000, Noise: 200}, {Nodes: 600_000}}

// memory is how many of the latest landings each level remembers.
var memory = map[int]int{1: 0, 2: 8, 3: 1 << 30}

func choose(ctx context.Context, q engine.Question) (engine.Move, error) {
	q.Seen = q.Seen[max(0, len(q.Seen)-memory[q.Level]):]
	p, err := player(q)
	if err != nil {
		return engine.Move{}, err
	}
	return p.Choose(ctx, q)
}

func rate(ctx context.Context, q engine.Question) ([]int, error) {
	if len(q.Earlier) > 0 { // the pawns of a problem were seen without landing
		q.Seen = append(q.Earlier[0].Pieces(), q.Seen...)
	}
	p, err := player(q)
	if err != nil {
		return nil, err
	}
	return p.Rate(ctx, q)
}

// player goes by what has been seen. It never reads a position's field but through
// the colours that its pawns show.
func player(q engine.Question) (search.Game[guess], error) {
	strips, err := ParseStrips(q.Strips)
	k := strips.deduce(append(q.Position.Pieces(), q.Seen...))
	return search.Game[guess]{
		Children:   guess.children,
		Evaluate:   guess.evaluate,
		ChanceNode: k.unveil,
		View:       k.view,
		Levels:     levels,
		Rating:     search.Rating{Nodes: 150_000, TwoToOne: 250},
	}, err
}

// guess is a position whose field holds only what is known of it.
type guess struct {
	position
	known grid.Set
}

func (k *knowledge) view(from engine.Position) guess {
	p := from.(position)
	p.field, p.public = k.field, true
	return guess{p, k.known}
}

// unveil gives the two colours that a pawn may show on a cell that is not known.
func (k *knowledge) unveil(g guess) (outcomes [2]guess, chance int32, ok bool) {
	if g.last&^g.known == 0 {
		return outcomes, 0, false
	}
	g.known |= g.last
	outcomes = [2]guess{g, g}
	outcomes[0].field |= g.last
	return outcomes, k.chance[g.last.First()], true
}

// children has one child for each place where a pawn can end, by whatever route.
func (g guess) children(out []guess, _ *route.Log) []guess {
	plain, jumping := g.entries()
	for to := range (plain | leapOn(jumping, g.occupied())).All() {
		out = append(out, guess{g.put(g.turn, to), g.known})
	}
	for from := range (g.occupied() &^ g.last).All() {
		rest, owner := g.position, g.owner(from)
		rest.pawns[owner] &^= grid.Only(from)
		for to := range ((around[from] | leapOn(grid.Only(from), rest.occupied())) &^ g.occupied()).All() {
			out = append(out, guess{rest.put(owner, to), g.known})
		}
	}
	return out
}

// leapOn adds to a set of cells all that can be reached from them by jumping.
func leapOn(set, occupied grid.Set) grid.Set {
	for edge := set; edge != 0; {
		fresh := leaps(edge.First(), occupied) &^ set
		set |= fresh
		edge = edge&(edge-1) | fresh
	}
	return set
}

// What things are worth.
const (
	pawn  = 30 // that shows one's colour
	two   = 12 // in a row of four that has no pawn of the other colour
	three = 48 // more
)

func (g guess) evaluate() int32 {
	own, foe := g.showing(g.turn)&g.known, g.showing(1-g.turn)&g.known
	return int32(prospects(own, foe) - prospects(foe, own))
}

func prospects(own, foe grid.Set) int {
	score := pawn * own.Len()
	for _, axis := range &axes {
		a, b, c, d := axis.align(foe)
		open := axis.starts &^ (a | b | c | d)
		a, b, c, d = axis.align(own)
		score += two*(open&(a&b|c&d|(a|b)&(c|d))).Len() + three*(open&(a&b&(c|d)|c&d&(a|b))).Len()
	}
	return score
}
