package web

import (
	"parlour/engine"
	"parlour/internal/play/placement"
)

// The trays, which hold the pieces that are not on a board.
const (
	southTray = "south"
	northTray = "north"
)

// piece is a piece as a page draws it.
type piece struct {
	Place  string      `json:"place"`
	Side   engine.Side `json:"side"`
	Square bool        `json:"square,omitempty"`
	Mark   string      `json:"mark,omitempty"`
}

func pieceAt(place string, p engine.Piece) piece {
	drawn := piece{Place: place, Side: p.Side, Square: p.Shape == engine.Square}
	if p.Mark != 0 {
		drawn.Mark = string(rune(p.Mark))
	}
	return drawn
}

// position is what onlookers see on a mat.
type position struct {
	Pieces []piece `json:"pieces"`
	Field  []piece `json:"field"` // the secret of a game that is over
}

// positionOf lays a position out on a mat, without its secret. Field is the secret of a game that is over, or nil.
func positionOf(p placement.Placement, pos engine.Position, field []engine.Piece) position {
	drawn := position{Pieces: []piece{}, Field: []piece{}}
	if p.Game == nil {
		return drawn
	}
	pos = engine.Public(pos)
	for _, standing := range p.Lay(pos) {
		drawn.Pieces = append(drawn.Pieces, pieceAt(standing.Sensor.String(), standing.Piece))
	}
	for _, reserve := range pos.Pieces() {
		if reserve.Spot == engine.Off {
			drawn.Pieces = append(drawn.Pieces, pieceAt(trayOf(p, reserve.Side), reserve))
		}
	}
	for _, hidden := range field {
		sensor := p.Sensor(p.Game.Board.Spots[hidden.Spot][0])
		drawn.Field = append(drawn.Field, pieceAt(sensor.String(), hidden))
	}
	return drawn
}

// trayOf is the tray for a side's pieces. There are only two, so West shares South's, and East shares North's.
func trayOf(p placement.Placement, s engine.Side) string {
	if p.Seat(s) < engine.North {
		return southTray
	}
	return northTray
}
