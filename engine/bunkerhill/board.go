package bunkerhill

import (
	"slices"

	"parlour/engine"
	"parlour/engine/internal/grid"
)

const (
	size         = 7
	pointCount   = 33
	soldierCount = 24
	officerCount = 2
	board        = grid.Set(1<<pointCount - 1)
)

var (
	// cells is a cross with arms three points wide.
	cells = grid.New(size, size, func(c engine.Cell) bool { return min(offCentre(c.File), offCentre(c.Rank)) <= 1 })

	lines    = drawLines()
	adjacent = grid.Adjacent(lines)
)

func offCentre(n int) int { return max(n-size/2, size/2-n) }

func ring(c engine.Cell) int { return max(offCentre(c.File), offCentre(c.Rank)) }

// drawLines gives each point's neighbours along the lines. Only every other point has diagonals.
func drawLines() [][8]engine.Spot {
	table := cells.Neighbours()
	for s, c := range cells {
		for d := 1; d < len(grid.Compass) && (c.File+c.Rank)%2 == 1; d += 2 {
			table[s][d] = engine.Off
		}
	}
	return table
}

// fortress is one of the two places for the Fortress, and what follows from it.
type fortress struct {
	name    string
	points  grid.Set
	forward [pointCount]grid.Set // where a Soldier steps from each point
	sources [pointCount]grid.Set // whence a Soldier can come to each point, itself included
}

var (
	north = newFortress("north",
		func(c engine.Cell) bool { return c.Rank >= 4 && offCentre(c.File) <= 1 },
		func(from, to engine.Cell) bool {
			inward := from.Rank == 4 && to.Rank == 4 && offCentre(from.File) > max(1, offCentre(to.File))
			return to.Rank > from.Rank || inward
		})
	centre = newFortress("centre",
		func(c engine.Cell) bool { return ring(c) <= 1 },
		func(from, to engine.Cell) bool { return ring(to) < ring(from) })
)

func newFortress(name string, inside func(engine.Cell) bool, isForward func(from, to engine.Cell) bool) *fortress {
	f := &fortress{name: name, points: cells.Where(inside)}
	for s, from := range cells {
		f.forward[s] = adjacent[s] & cells.Where(func(to engine.Cell) bool { return isForward(from, to) })
	}
	for from := range board.All() {
		for to := range flood(grid.Only(from), f.forward[:], board).All() {
			f.sources[to] |= grid.Only(from)
		}
	}
	return f
}

// flood spreads a set along ways, as far as it can within open.
func flood(set grid.Set, ways []grid.Set, open grid.Set) grid.Set {
	for edge := set; edge != 0; {
		s := edge.First()
		fresh := ways[s] & open &^ set
		set |= fresh
		edge = edge&^grid.Only(s) | fresh
	}
	return set
}

type position struct {
	soldiers, officers grid.Set
	fortress           *fortress
	turn               engine.Side
}

// setUps lists every pair of points for the Officers in either Fortress.
func setUps() []engine.Position {
	usual := grid.Only(cells.At(engine.Cell{File: 2, Rank: 6})) | grid.Only(cells.At(engine.Cell{File: 4, Rank: 6}))
	starts := []engine.Position{position{soldiers: board &^ north.points, officers: usual, fortress: north}}
	for _, f := range []*fortress{north, centre} {
		points := slices.Collect(f.points.All())
		for i, a := range points {
			for _, b := range points[i+1:] {
				if pair := grid.Only(a) | grid.Only(b); pair != usual {
					starts = append(starts, position{soldiers: board &^ f.points, officers: pair, fortress: f})
				}
			}
		}
	}
	return starts
}

func (p position) Turn() engine.Side { return p.turn }

func (p position) empty() grid.Set { return board &^ (p.soldiers | p.officers) }

func (p position) Pieces() []engine.Piece {
	var pieces []engine.Piece
	for side, set := range []grid.Set{p.soldiers, p.officers} {
		for s := range set.All() {
			pieces = append(pieces, engine.Piece{Spot: s, Side: engine.Side(side)})
		}
	}
	return pieces
}
