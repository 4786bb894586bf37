package touche

import (
	"slices"

	"parlour/engine"
	"parlour/engine/internal/grid"
)

const (
	size      = 5
	pawnsEach = 6
	board     = grid.Set(1<<(size*size) - 1)
)

var (
	cells      = grid.New(size, size, func(engine.Cell) bool { return true })
	neighbours = cells.Neighbours()
	baseRow    = [2]grid.Set{rank(0), rank(size - 1)}
	secondRow  = [2]grid.Set{rank(1), rank(size - 2)}
	adjacent   = grid.Adjacent(neighbours)
)

func rank(r int) grid.Set { return cells.Where(func(c engine.Cell) bool { return c.Rank == r }) }

// axis is one of the four directions of a row. Spots are numbered evenly along
// it, so all its rows of four can be looked at together.
type axis struct {
	stride uint8    // from one spot of a row to the next
	starts grid.Set // the first cells of the rows of four that fit on the board
}

var axes = [4]axis{newAxis(0, 1), newAxis(1, -1), newAxis(1, 0), newAxis(1, 1)}

func newAxis(east, north int) axis {
	return axis{uint8(east*size + north), cells.Where(func(c engine.Cell) bool {
		return cells.At(engine.Cell{File: c.File + 3*east, Rank: c.Rank + 3*north}) != engine.Off
	})}
}

// align shifts a set so that the first, second, third and fourth cell of each row fall on its start. ANDing the four
// then finds the rows that are full.
func (a axis) align(set grid.Set) (first, second, third, fourth grid.Set) {
	n := a.stride % 16 // tells the compiler that no shift is out of range
	return set, set >> n, set >> (2 * n), set >> (3 * n)
}

// inRows is the subset of the pawns that stand four in a row.
func inRows(pawns grid.Set) (set grid.Set) {
	for _, axis := range &axes {
		a, b, c, d := axis.align(pawns)
		if starts := a & b & c & d & axis.starts; starts != 0 {
			for i := range uint8(4) {
				set |= starts << (i * axis.stride)
			}
		}
	}
	return set
}

type position struct {
	pawns  [2]grid.Set // by owner: round, then square
	last   grid.Set    // the pawn that may not be moved, if any
	field  grid.Set    // where a round pawn shows white
	turn   engine.Side
	public bool // the field is secret, and holds only the cells under pawns
}

func (p position) Turn() engine.Side { return p.turn }

func (p position) occupied() grid.Set { return p.pawns[white] | p.pawns[red] }

// showing is the set of the pawns that show a colour. A pawn shows its owner's colour on the field, and the other off
// it.
func (p position) showing(colour engine.Side) grid.Set {
	return p.pawns[colour]&p.field | p.pawns[1-colour]&^p.field
}

// shown is how one of an owner's pawns looks on a spot.
func (p position) shown(owner engine.Side, s engine.Spot) engine.Piece {
	piece := engine.Piece{Spot: s, Side: owner, Shape: engine.Shape(owner)}
	if s != engine.Off && !p.field.Has(s) {
		piece.Side = 1 - owner
	}
	return piece
}

func (p position) Pieces() []engine.Piece {
	pieces := make([]engine.Piece, 0, 2*pawnsEach)
	for owner := range engine.Side(2) {
		for s := range p.pawns[owner].All() {
			pieces = append(pieces, p.shown(owner, s))
		}
		for range pawnsEach - p.pawns[owner].Len() {
			pieces = append(pieces, p.shown(owner, engine.Off))
		}
	}
	return pieces
}

func (p position) Result() (engine.Result, bool) {
	for colour := range engine.Side(2) {
		if inRows(p.showing(colour)) != 0 {
			return engine.Result{Winner: colour, Reason: "four in a row"}, true
		}
	}
	return engine.Result{}, false
}

func (p position) Winning() []engine.Spot {
	return slices.Collect((inRows(p.showing(white)) | inRows(p.showing(red))).All())
}
