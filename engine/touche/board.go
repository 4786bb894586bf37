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
	around     = grid.Adjacent(neighbours)
	lines      = fours()
)

func rank(r int) grid.Set { return cells.Where(func(c engine.Cell) bool { return c.Rank == r }) }

// fours lists every four cells in a row.
func fours() (sets []grid.Set) {
	for start := range board.All() {
		for direction := range 4 {
			var line grid.Set
			for s := start; s != engine.Off && line.Len() < 4; s = neighbours[s][direction] {
				line |= grid.Only(s)
			}
			if line.Len() == 4 {
				sets = append(sets, line)
			}
		}
	}
	return sets
}

// hasFour reports whether any of the pawns stand four in a row.
func hasFour(pawns grid.Set) bool {
	return pawns.Len() >= 4 && slices.ContainsFunc(lines, func(line grid.Set) bool { return pawns&line == line })
}

type position struct {
	pawns  [2]grid.Set // by owner: round, then square
	last   grid.Set    // the pawn that may not be moved, if any
	field  grid.Set    // where a round pawn shows white
	turn   engine.Side
	public bool // field is cut down to the cells under pawns
}

func (p position) Turn() engine.Side { return p.turn }

func (p position) occupied() grid.Set { return p.pawns[white] | p.pawns[red] }

// showing is the pawns that show a colour.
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
		if hasFour(p.showing(colour)) {
			return engine.Result{Winner: colour, Reason: "four in a row"}, true
		}
	}
	return engine.Result{}, false
}

func (p position) Winning() []engine.Spot {
	var set grid.Set
	for _, line := range lines {
		if p.showing(white)&line == line || p.showing(red)&line == line {
			set |= line
		}
	}
	return slices.Collect(set.All())
}
