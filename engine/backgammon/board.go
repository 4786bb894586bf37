package backgammon

import "parlour/engine"

const (
	files, ranks = 13, 10

	menEach = 15
	home    = 6  // points in a home board
	bar     = 24 // the bar's index in a menByPoint, and its spot
)

// menByPoint counts a side's men in its own direction: index 0 is its point 1, index 23 its point 24, and index 24 the
// bar. Men that are borne off are not counted.
type menByPoint [bar + 1]uint8

var setUp = menByPoint{5: 5, 7: 3, 12: 5, 23: 2}

// opposite is the index that the other side has for a point.
func opposite(point int) int { return bar - 1 - point }

// rearmost is the index of the man with the farthest to go, or -1 if all are off.
func (a *menByPoint) rearmost() int {
	i := bar
	for i >= 0 && a[i] == 0 {
		i--
	}
	return i
}

// spot is where one of a side's indexes lies on the board. An index below 0 is Off.
func spot(side engine.Side, index int) engine.Spot {
	switch {
	case index < 0:
		return engine.Off
	case side == black && index != bar:
		return engine.Spot(opposite(index))
	}
	return engine.Spot(index)
}

// spots lists the cells of each point, from the edge of the board inwards, and then those of the bar.
func spots() [][]engine.Cell {
	list := make([][]engine.Cell, bar+1)
	for depth := range ranks / 2 {
		for point := range bar / 2 {
			file := point + point/home // file g is the bar
			list[point] = append(list[point], engine.Cell{File: file, Rank: depth})
			list[opposite(point)] = append(list[opposite(point)], engine.Cell{File: file, Rank: ranks - 1 - depth})
		}
		// The bar fills outwards from the middle of the board.
		list[bar] = append(list[bar],
			engine.Cell{File: home, Rank: ranks/2 - 1 - depth}, engine.Cell{File: home, Rank: ranks/2 + depth})
	}
	return list
}

type position struct {
	men  [2]menByPoint
	turn engine.Side
}

func (p position) Turn() engine.Side { return p.turn }

func (p position) Seated() []engine.Side { return []engine.Side{white, black} }

func (p position) Lead(side engine.Side) engine.Position {
	p.turn = side
	return p
}

func (p position) Pieces() []engine.Piece {
	pieces := make([]engine.Piece, 0, 2*menEach)
	for side := range engine.Side(2) {
		for index, count := range p.men[side] {
			for range count {
				pieces = append(pieces, engine.Piece{Spot: spot(side, index), Side: side})
			}
		}
	}
	return pieces
}

func (p position) Result() (engine.Result, bool) {
	for side := range engine.Side(2) {
		if p.men[side] == (menByPoint{}) {
			return engine.Result{Winner: side, Reason: "all men borne off"}, true
		}
	}
	return engine.Result{}, false
}
