package military

import (
	"slices"

	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/route"
)

func (p position) Moves(engine.Spin) []engine.Move {
	moves := route.Moves(p, position.children)
	for i, m := range moves {
		captures := slices.ContainsFunc(m.Steps, func(s engine.Step) bool { return s.To == engine.Off })
		moves[i].Progress = captures || p.privates().Has(m.Steps[0].From)
	}
	return moves
}

// children appends the position after each legal move.
func (p position) children(out []position, log *route.Log) []position {
	movers := p.movers()
	g := generator{out, log}
	// A new Captain must leave the enemy's line if he can, even if another piece has a jump. So only the first of these
	// that has a move is legal: his jumps, his steps, anybody's jumps, anybody's steps.
	newCaptains := movers & p.captains & enemyLine[p.turn]
	for _, pieces := range [2]grid.Set{newCaptains, movers} {
		for from := range pieces.All() {
			g.jumps(p, from)
		}
		if len(g.out) > len(out) {
			break
		}
		for from := range pieces.All() {
			g.steps(&p, from)
		}
		if len(g.out) > len(out) {
			break
		}
	}
	return g.out
}

// diagonals lists each side's directions in grid.Compass, the two forward ones first.
var diagonals = [2][4]int{{1, 3, 5, 7}, {5, 7, 1, 3}}

// movement returns the directions in which a piece moves, and the empty squares on which it may land.
func (p *position) movement(from engine.Spot) ([]int, grid.Set) {
	if (p.captains | p.generals).Has(from) {
		return diagonals[p.turn][:], battlefield &^ p.occupied()
	}
	return diagonals[p.turn][:2], privateSquares[p.turn] &^ p.occupied()
}

// movers is the pieces of the side to move, less a General who is not yet free.
func (p *position) movers() grid.Set {
	if p.crossed[p.turn] < crossingsNeeded {
		return p.army[p.turn] &^ p.generals
	}
	return p.army[p.turn]
}

// capturable is the set of pieces that a piece may jump. Only a General may jump a General.
func (p *position) capturable(from engine.Spot) grid.Set {
	if p.generals.Has(from) {
		return p.army[1-p.turn]
	}
	return p.army[1-p.turn] &^ p.generals
}

func (p *position) canStep() bool {
	for from := range p.movers().All() {
		directions, open := p.movement(from)
		if slices.ContainsFunc(directions, func(d int) bool { return open.Has(neighbours[from][d]) }) {
			return true
		}
	}
	return false
}

func (p position) canJump() bool {
	for from := range p.movers().All() {
		prey := p.capturable(from) & adjacent[from]
		if prey == 0 {
			continue
		}
		directions, open := p.movement(from)
		for _, d := range directions {
			if over := neighbours[from][d]; prey.Has(over) && open.Has(neighbours[over][d]) {
				return true
			}
		}
	}
	return false
}

// generator collects the positions after the moves, and logs their steps.
type generator struct {
	out []position
	log *route.Log
}

func (g *generator) steps(p *position, from engine.Spot) {
	directions, open := p.movement(from)
	for _, d := range directions {
		if to := neighbours[from][d]; open.Has(to) {
			next := *p
			logged := g.movePiece(&next, from, to)
			g.endMove(&next, to)
			g.log.Pop(logged)
		}
	}
}

// jumps lists every way in which a piece can jump on to the end, and reports
// whether there is one. A Private is not promoted until then, so his move ends on
// the enemy's line.
func (g *generator) jumps(p position, from engine.Spot) (found bool) {
	prey := p.capturable(from)
	directions, open := p.movement(from)
	for _, d := range directions {
		over := neighbours[from][d]
		if !prey.Has(over) || !open.Has(neighbours[over][d]) {
			continue
		}
		to := neighbours[over][d]
		next := p
		logged := g.movePiece(&next, from, to)
		next.army[1-p.turn] &^= grid.Only(over)
		next.captains &^= grid.Only(over)
		next.generals &^= grid.Only(over)
		g.log.Push(over, engine.Off, engine.Chore)
		if !g.jumps(next, to) {
			g.endMove(&next, to)
		}
		g.log.Pop(logged + 1)
		found = true
	}
	return found
}

// movePiece takes a piece to its next landing, counts a crossing and brings up a
// Reserve. It returns how many steps it logged.
func (g *generator) movePiece(p *position, from, to engine.Spot) int {
	g.log.Push(from, to, engine.Play)
	side := p.turn
	both := grid.Only(from) | grid.Only(to)
	p.army[side] ^= both
	switch {
	case p.captains.Has(from):
		p.captains ^= both
	case p.generals.Has(from):
		p.generals ^= both
	case ownHalf[side].Has(from) && !ownHalf[side].Has(to):
		p.crossed[side] = min(p.crossed[side]+1, crossingsNeeded)
	case thirdLine[side].Has(from) && p.reserves[side] > 0:
		p.reserves[side]--
		p.army[side] |= grid.Only(from)
		g.log.Push(engine.Off, from, engine.Chore)
		return 2
	}
	return 1
}

// endMove passes the turn, and promotes a piece that has come to rest on the enemy's line. Only a Private can land
// there.
func (g *generator) endMove(p *position, at engine.Spot) {
	p.captains |= grid.Only(at) & enemyLine[p.turn]
	p.turn = 1 - p.turn
	g.out = append(g.out, *p)
	g.log.Keep()
}
