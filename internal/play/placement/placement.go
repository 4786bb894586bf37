// Package placement lays a game's board on the table's sensors.
package placement

import (
	"cmp"
	"fmt"
	"slices"

	"parlour/engine"
	"parlour/hw"
)

// Placement is a game's mat on a sensor board.
type Placement struct {
	Game   *engine.Game
	Corner hw.Cell // the sensor under the mat's a1
	Turned bool    // the first side sits at the other end of a Reversible board
	Blind  bool    // the game has shapes, and the sensors cannot tell them apart
}

// AsFelt is the game as its sensors can feel it.
func (p Placement) AsFelt() *engine.Game {
	if !p.Blind {
		return p.Game
	}
	g := *p.Game
	g.Board.Shapes = false
	return &g
}

// board is what a sensor board can feel.
type board struct {
	slot hw.Board
	hw.Size
	feelsShapes bool // it tells round from square
}

// Fit centres a game on a sensor board, rounding down. A game with shapes goes on the Hall board if
// that is large enough, and any other on the reed board. Failing that, it goes on the other one.
// Sizes is indexed by hw.Board. The error says why the game does not fit its first choice.
func Fit(g *engine.Game, sizes [2]hw.Size) (Placement, error) {
	var first error
	boards := []board{{hw.Reed, sizes[hw.Reed], false}, {hw.Hall, sizes[hw.Hall], true}}
	if g.Board.Shapes {
		slices.Reverse(boards)
	}
	for _, b := range boards {
		err := b.holds(g)
		if err == nil {
			corner := hw.Cell{Board: b.slot, File: (b.Files - g.Board.Files) / 2, Rank: (b.Ranks - g.Board.Ranks) / 2}
			return Placement{Game: g, Corner: corner, Blind: g.Board.Shapes && !b.feelsShapes}, nil
		}
		first = cmp.Or(first, err)
	}
	return Placement{}, first
}

func (b board) holds(g *engine.Game) error {
	switch {
	case b.Size == hw.Size{}:
		return fmt.Errorf("%s needs the %s board, which this table does not have", g.Title, b.slot)
	case b.Files < g.Board.Files || b.Ranks < g.Board.Ranks:
		return fmt.Errorf("%s needs %d files and %d ranks, and the %s board has %d and %d",
			g.Title, g.Board.Files, g.Board.Ranks, b.slot, b.Files, b.Ranks)
	}
	return nil
}

// Sensor is the sensor under one of the game's cells.
func (p Placement) Sensor(c engine.Cell) hw.Cell {
	c = p.rotate(c)
	return hw.Cell{Board: p.Corner.Board, File: p.Corner.File + c.File, Rank: p.Corner.Rank + c.Rank}
}

// Cell is the game's cell over a sensor, if the sensor is under its grid.
func (p Placement) Cell(s hw.Cell) (engine.Cell, bool) {
	c := engine.Cell{File: s.File - p.Corner.File, Rank: s.Rank - p.Corner.Rank}
	b := &p.Game.Board
	fileFits := 0 <= c.File && c.File < b.Files
	rankFits := 0 <= c.Rank && c.Rank < b.Ranks
	return p.rotate(c), s.Board == p.Corner.Board && fileFits && rankFits
}

// Sensors lists the sensors under some of the game's cells.
func (p Placement) Sensors(cells []engine.Cell) (sensors []hw.Cell) {
	for _, c := range cells {
		sensors = append(sensors, p.Sensor(c))
	}
	return sensors
}

// Cells lists the game's cells over those of some sensors that are under its grid.
func (p Placement) Cells(sensors []hw.Cell) (cells []engine.Cell) {
	for _, sensor := range sensors {
		if c, on := p.Cell(sensor); on {
			cells = append(cells, c)
		}
	}
	return cells
}

// rotate maps a cell between the game and the mat, which is the same both ways.
func (p Placement) rotate(c engine.Cell) engine.Cell {
	if p.Turned {
		return engine.Cell{File: p.Game.Board.Files - 1 - c.File, Rank: p.Game.Board.Ranks - 1 - c.Rank}
	}
	return c
}

// Seat is the edge of the table at which a side sits.
func (p Placement) Seat(s engine.Side) engine.Seat {
	seat := p.Game.Sides[s].Seat
	if p.Turned {
		return (seat + 2) % 4 // the opposite edge
	}
	return seat
}

// Standing is a piece on a sensor.
type Standing struct {
	engine.Piece
	Sensor hw.Cell
}

// Magnet is what the piece's sensor feels.
func (s Standing) Magnet() hw.Magnet {
	if s.Shape == engine.Square {
		return hw.Square
	}
	return hw.Round
}

// Lay puts the pieces of a position on their sensors. Those for which a spot has
// no cell left are stacked on its cells again, in the same order.
func (p Placement) Lay(pos engine.Position) []Standing {
	var laid []Standing
	count := make([]int, len(p.Game.Board.Spots))
	for _, piece := range pos.Pieces() {
		if piece.Spot == engine.Off {
			continue
		}
		cells := p.Game.Board.Spots[piece.Spot]
		laid = append(laid, Standing{piece, p.Sensor(cells[count[piece.Spot]%len(cells)])})
		count[piece.Spot]++
	}
	return laid
}
