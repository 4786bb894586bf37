package bunkerhill

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/route"
)

func (p position) Moves(engine.Spin) []engine.Move { return route.Moves(p, position.children) }

// children appends the position after each legal move. Officers who cannot move pass.
func (p position) children(out []position, log *route.Log) []position {
	if _, over := p.Result(); over {
		return out
	}
	g := generator{out, log}
	if p.turn == soldiers {
		g.soldierSteps(p)
		return g.out
	}
	jumpers := p.jumpers()
	for from := range p.officers.All() {
		g.officerJumps(p, from)
		g.officerSteps(p, from, jumpers)
	}
	if len(g.out) == len(out) {
		g.endMove(p, engine.Off) // a pass
	}
	return g.out
}

// jumpLanding is where an Officer lands if he can jump in a direction, or else Off.
func (p position) jumpLanding(from engine.Spot, direction int) engine.Spot {
	if over := lines[from][direction]; p.soldiers.Has(over) && p.empty().Has(lines[over][direction]) {
		return lines[over][direction]
	}
	return engine.Off
}

// jumpers is the set of the Officers who can jump.
func (p position) jumpers() (set grid.Set) {
	for from := range p.officers.All() {
		for direction := range grid.Compass {
			if p.jumpLanding(from, direction) != engine.Off {
				set |= grid.Only(from)
			}
		}
	}
	return set
}

// generator collects the positions after the moves, and logs their steps.
type generator struct {
	out []position
	log *route.Log
}

func (g *generator) soldierSteps(p position) {
	for from := range p.soldiers.All() {
		for to := range (p.fortress.forward[from] & p.empty()).All() {
			next := p
			next.soldiers ^= grid.Only(from) | grid.Only(to)
			g.log.Push(from, to, engine.Play)
			g.endMove(next, engine.Off)
			g.log.Pop(1)
		}
	}
}

// officerSteps lists an Officer's plain steps. If any Officer could have jumped, one is huffed: the one who steps if he
// could have, and otherwise the other.
func (g *generator) officerSteps(p position, from engine.Spot, jumpers grid.Set) {
	for to := range (adjacent[from] & p.empty()).All() {
		huffed := engine.Off
		if jumpers.Has(from) {
			huffed = to
		} else if jumpers != 0 {
			huffed = jumpers.First()
		}
		next := p
		next.officers ^= grid.Only(from) | grid.Only(to)
		g.log.Push(from, to, engine.Play)
		g.endMove(next, huffed)
		g.log.Pop(1)
	}
}

// officerJumps lists every route of jumps, and every place at which it can stop. An Officer who stops while he could
// jump on is huffed. It reports whether there is a jump at all.
func (g *generator) officerJumps(p position, from engine.Spot) (found bool) {
	for direction, over := range lines[from] {
		to := p.jumpLanding(from, direction)
		if to == engine.Off {
			continue
		}
		next, huffed := p, engine.Off
		next.officers ^= grid.Only(from) | grid.Only(to)
		next.soldiers &^= grid.Only(over)
		g.log.Push(from, to, engine.Play)
		g.log.Push(over, engine.Off, engine.Chore)
		if canJumpOn := g.officerJumps(next, to); canJumpOn {
			huffed = to
		}
		g.endMove(next, huffed)
		g.log.Pop(2)
		found = true
	}
	return found
}

// endMove ends a move, and removes the Officer on huffed unless that is Off.
func (g *generator) endMove(p position, huffed engine.Spot) {
	p.officers &^= grid.Only(huffed)
	p.turn = 1 - p.turn
	g.out = append(g.out, p)
	if huffed == engine.Off {
		g.log.Keep()
		return
	}
	g.log.Push(huffed, engine.Off, engine.Forfeit)
	g.log.Keep()
	g.log.Pop(1)
}
