package touche

import (
	"context"

	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/route"
	"parlour/engine/internal/search"
)

var levels = search.Levels{{Noise: 4 * search.Win}, {Nodes: 2000, Noise: 200}, {Nodes: 600_000}}

// landingsRemembered is how many of the latest landings each level remembers.
var landingsRemembered = map[int]int{1: 0, 2: 8, 3: 1 << 30}

// choose implements engine.Game.Choose. A lower level forgets the earlier landings.
func choose(ctx context.Context, q engine.Question) (engine.Move, error) {
	q.Seen = q.Seen[max(0, len(q.Seen)-landingsRemembered[q.Level]):]
	p, err := newPlayer(q)
	if err != nil {
		return engine.Move{}, err
	}
	return p.Choose(ctx, q)
}

// rate implements engine.Game.Rate. It remembers everything that has been seen.
func rate(ctx context.Context, q engine.Question) ([]int, error) {
	if len(q.Earlier) > 0 { // a game that began from a position showed those pawns without a landing
		q.Seen = append(q.Earlier[0].Pieces(), q.Seen...)
	}
	p, err := newPlayer(q)
	if err != nil {
		return nil, err
	}
	return p.Rate(ctx, q)
}

// newPlayer makes a computer player that knows only what the question shows. It never reads a position's field, except
// through the colours that the pawns show.
func newPlayer(q engine.Question) (search.Game[knownPosition], error) {
	strips, err := ParseStrips(q.Strips)
	k := strips.deduce(append(q.Position.Pieces(), q.Seen...))
	return search.Game[knownPosition]{
		Children:   knownPosition.children,
		Evaluate:   knownPosition.evaluate,
		ChanceNode: k.chanceNode,
		View:       k.view,
		Levels:     levels,
		Rating:     search.Rating{Nodes: 150_000, TwoToOne: 250},
	}, err
}

// knownPosition is a position whose field holds only what is known of it.
type knownPosition struct {
	position
	known grid.Set
}

// view replaces a position's field with what is known of it.
func (k *knowledge) view(from engine.Position) knownPosition {
	p := from.(position)
	p.field, p.public = k.field, true
	return knownPosition{p, k.known}
}

// chanceNode implements search.Game.ChanceNode. If the last pawn landed on a cell that is not known, the outcomes are
// that the cell is in the field and that it is not.
func (k *knowledge) chanceNode(p knownPosition) (outcomes [2]knownPosition, chance int32, ok bool) {
	if p.last&^p.known == 0 {
		return outcomes, 0, false
	}
	p.known |= p.last
	outcomes = [2]knownPosition{p, p}
	outcomes[0].field |= p.last
	return outcomes, k.chance[p.last.First()], true
}

// children has one child for each place where a pawn can end, by whatever route.
func (p knownPosition) children(out []knownPosition, _ *route.Log) []knownPosition {
	plain, jumping := p.entries()
	for to := range (plain | reachableByJumps(jumping, p.occupied())).All() {
		out = append(out, knownPosition{p.put(p.turn, to), p.known})
	}
	for from := range (p.occupied() &^ p.last).All() {
		rest, owner := p.position, p.owner(from)
		rest.pawns[owner] &^= grid.Only(from)
		for to := range ((adjacent[from] | reachableByJumps(grid.Only(from), rest.occupied())) &^ p.occupied()).All() {
			out = append(out, knownPosition{rest.put(owner, to), p.known})
		}
	}
	return out
}

// reachableByJumps adds to a set of cells all that can be reached from them by jumping.
func reachableByJumps(set, occupied grid.Set) grid.Set {
	for unvisited := set; unvisited != 0; {
		found := jumpLandings(unvisited.First(), occupied) &^ set
		set |= found
		unvisited = unvisited&(unvisited-1) | found
	}
	return set
}

// The weights of the evaluation.
const (
	pawnValue   = 30 // each pawn that shows one's colour
	pairBonus   = 12 // two such pawns in a row of four that has none of the other colour
	tripleBonus = 48 // added for a third
)

func (p knownPosition) evaluate() int32 {
	own, foe := p.showing(p.turn)&p.known, p.showing(1-p.turn)&p.known
	return int32(scoreColour(own, foe) - scoreColour(foe, own))
}

// scoreColour scores the pawns that show one colour, and the rows of four that the other colour does not block.
func scoreColour(own, foe grid.Set) int {
	score := pawnValue * own.Len()
	for _, axis := range &axes {
		a, b, c, d := axis.align(foe)
		open := axis.starts &^ (a | b | c | d)
		a, b, c, d = axis.align(own)
		twoOrMore := a&b | c&d | (a|b)&(c|d)
		threeOrMore := a&b&(c|d) | c&d&(a|b)
		score += pairBonus*(open&twoOrMore).Len() + tripleBonus*(open&threeOrMore).Len()
	}
	return score
}
