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

	lines    = neighboursAlongLines()
	adjacent = grid.Adjacent(lines)
)

func offCentre(n int) int { return max(n-size/2, size/2-n) }

func ringsFromCentre(c engine.Cell) int { return max(offCentre(c.File), offCentre(c.Rank)) }

// neighboursAlongLines gives each point's neighbours along the lines. Only every other point has diagonals.
func neighboursAlongLines() [][8]engine.Spot {
	table := cells.Neighbours()
	for s, c := range cells {
		if hasDiagonals := (c.File+c.Rank)%2 == 0; hasDiagonals {
			continue
		}
		for diagonal := 1; diagonal < len(grid.Compass); diagonal += 2 {
			table[s][diagonal] = engine.Off
		}
	}
	return table
}

// fortress is one of the two places for the Fortress, and what follows from it.
type fortress struct {
	name    string
	points  grid.Set
	forward [pointCount]grid.Set // where a Soldier steps from each point
	sources [pointCount]grid.Set // the points from which a Soldier can ever reach each point, itself included
}

var (
	north = newFortress("north",
		func(c engine.Cell) bool { return c.Rank >= 4 && offCentre(c.File) <= 1 },
		func(from, to engine.Cell) bool {
			// On the top rank of the side arms a Soldier can go no higher, so he goes sideways to the Fortress.
			inward := from.Rank == 4 && to.Rank == 4 && offCentre(from.File) > max(1, offCentre(to.File))
			return to.Rank > from.Rank || inward
		})
	centre = newFortress("centre",
		func(c engine.Cell) bool { return ringsFromCentre(c) <= 1 },
		func(from, to engine.Cell) bool { return ringsFromCentre(to) < ringsFromCentre(from) })
)

// newFortress makes a Fortress from the points that are inside it, and the rule for which way Soldiers may step.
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

// flood returns a set with every point that can be reached from it, by steps from a point s to steps[s] that land only
// on open points.
func flood(set grid.Set, steps []grid.Set, open grid.Set) grid.Set {
	for unvisited := set; unvisited != 0; {
		s := unvisited.First()
		found := steps[s] & open &^ set
		set |= found
		unvisited = unvisited&^grid.Only(s) | found
	}
	return set
}

type position struct {
	soldiers, officers grid.Set
	fortress           *fortress
	turn               engine.Side
}

// setUps lists a start for every pair of points that the Officers can take in either Fortress, with the usual one
// first.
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
