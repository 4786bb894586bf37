package touche

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/route"
)

func (p position) Moves(engine.Spin) []engine.Move { return route.Moves(p, position.children) }

// children appends the position after each legal move: first the entries, and then the moves of each pawn but the last
// one played. Two routes to one cell are two moves.
func (p position) children(out []position, log *route.Log) []position {
	if _, over := p.Result(); over {
		return out
	}
	g := generator{out: out, log: log}
	plain, jumping := p.entries()
	g.withoutPawn = p
	g.owner = p.turn
	for to := range plain.All() {
		g.step(engine.Off, to)
	}
	for to := range jumping.All() {
		g.jump(engine.Off, to, 0)
	}
	for from := range (p.occupied() &^ p.last).All() {
		g.withoutPawn = p
		g.owner = p.owner(from)
		g.withoutPawn.pawns[g.owner] &^= grid.Only(from)
		for to := range (adjacent[from] &^ p.occupied()).All() {
			g.step(from, to)
		}
		g.jumpOn(from, grid.Only(from))
	}
	return g.out
}

// owner is the side whose pawn stands on a spot, or would enter from Off.
func (p position) owner(s engine.Spot) engine.Side {
	if p.pawns[1-p.turn].Has(s) {
		return 1 - p.turn
	}
	return p.turn
}

// entries is where the side to move can enter a pawn: on its base row, and by
// jumping a pawn there.
func (p position) entries() (plain, jumping grid.Set) {
	if p.pawns[p.turn].Len() == pawnsEach {
		return 0, 0
	}
	for s := range (baseRow[p.turn] & p.occupied()).All() {
		jumping |= adjacent[s] & secondRow[p.turn]
	}
	return baseRow[p.turn] &^ p.occupied(), jumping &^ p.occupied()
}

// jumpLandings is where a pawn can land with one jump.
func jumpLandings(from engine.Spot, occupied grid.Set) (set grid.Set) {
	for over := range (adjacent[from] & occupied).All() {
		// Spots are numbered evenly along a line, but a line may leave the board.
		if to := 2*over - from; adjacent[over].Has(to) {
			set |= grid.Only(to)
		}
	}
	return set &^ occupied
}

// put ends a move by setting down a pawn that is not on the board.
func (p position) put(owner engine.Side, s engine.Spot) position {
	p.last = grid.Only(s)
	p.pawns[owner] |= p.last
	p.turn = 1 - p.turn
	return p
}

// generator lists the moves of one pawn at a time.
type generator struct {
	withoutPawn position
	owner       engine.Side
	out         []position
	log         *route.Log
}

func (g *generator) step(from, to engine.Spot) {
	g.land(from, to)
	g.log.Pop(1)
}

// jump lists the move that ends with this jump, and all that go on from it without landing on a visited cell.
func (g *generator) jump(from, to engine.Spot, visited grid.Set) {
	g.land(from, to)
	g.jumpOn(to, visited|grid.Only(to))
	g.log.Pop(1)
}

func (g *generator) jumpOn(from engine.Spot, visited grid.Set) {
	for to := range (jumpLandings(from, g.withoutPawn.occupied()) &^ visited).All() {
		g.jump(from, to, visited)
	}
}

// land lists the move that ends with this step. It leaves the step in the log, for the caller to pop.
func (g *generator) land(from, to engine.Spot) {
	g.log.Push(from, to, engine.Play)
	g.log.Keep()
	g.out = append(g.out, g.withoutPawn.put(g.owner, to))
}
