package military

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
)

const (
	files, ranks = 12, 10

	privatesEach    = 12
	reservesEach    = 3
	crossingsNeeded = 3 // how often Privates must cross the battleline to free the General
)

var (
	// cells is the dark squares of an octagon.
	cells = grid.New(files, ranks, func(c engine.Cell) bool {
		isDark := (c.File+c.Rank)%2 == 1
		fromCorner := min(c.File, files-1-c.File) + min(c.Rank, ranks-1-c.Rank)
		return isDark && fromCorner >= 3
	})
	neighbours = cells.Neighbours()
	adjacent   = grid.Adjacent(neighbours)

	battlefield    = band(4, 7)[red] // the same for both sides
	thirdLine      = band(1, 1)      // a side's rearmost rank: lines are counted back from the Battlefield
	camp           = band(1, 3)
	ownHalf        = band(1, 5)
	enemyLine      = band(8, 8) // the enemy's first line
	privateSquares = band(1, 8) // where a Private may land

	generalPost = [2]engine.Cell{{File: 11, Rank: 4}, {File: 0, Rank: 5}}
)

// band is a run of ranks for each side, counted from 1 at its own end.
func band(first, last int) [2]grid.Set {
	between := func(low, high int) grid.Set {
		return cells.Where(func(c engine.Cell) bool { return low <= c.Rank && c.Rank <= high })
	}
	return [2]grid.Set{between(first-1, last-1), between(ranks-last, ranks-first)}
}

type position struct {
	army               [2]grid.Set
	captains, generals grid.Set
	reserves, crossed  [2]uint8
	turn               engine.Side
}

func setUp() position {
	p := position{army: camp, reserves: [2]uint8{reservesEach, reservesEach}}
	for side, post := range generalPost {
		p.army[side] |= grid.Only(cells.At(post))
		p.generals |= grid.Only(cells.At(post))
	}
	return p
}

func (p position) Turn() engine.Side { return p.turn }

func (p position) occupied() grid.Set { return p.army[red] | p.army[blue] }

func (p position) privates() grid.Set { return p.occupied() &^ (p.captains | p.generals) }

func (p position) Pieces() []engine.Piece {
	var pieces []engine.Piece
	for side := range engine.Side(2) {
		for s := range p.army[side].All() {
			piece := engine.Piece{Spot: s, Side: side}
			switch {
			case p.captains.Has(s):
				piece.Mark = 'C'
			case p.generals.Has(s):
				piece.Mark = 'G'
			}
			pieces = append(pieces, piece)
		}
		for range p.reserves[side] {
			pieces = append(pieces, engine.Piece{Spot: engine.Off, Side: side})
		}
	}
	return pieces
}

func (p position) Result() (engine.Result, bool) {
	switch {
	case p.army[p.turn] == 0:
		return engine.Result{Winner: 1 - p.turn, Reason: "no pieces left"}, true
	case !p.canStep() && !p.canJump():
		return engine.Result{Winner: 1 - p.turn, Reason: "no move left"}, true
	}
	return engine.Result{}, false
}
