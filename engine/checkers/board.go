package checkers

import (
	"math/bits"

	"parlour/engine"
)

// squares is a set of squares, with square 1 as the lowest bit. A bit is left out after every eighth, so that each
// diagonal step is the same shift everywhere: 4 or 5 bits up for Black, and down for White. A step off the side of the
// board lands on a bit that was left out.
type squares uint64

const (
	squareCount = 32
	piecesEach  = 12

	board squares = 0xff<<27 | 0xff<<18 | 0xff<<9 | 0xff
)

// crownRow is where each side's men are crowned.
var crownRow = [2]squares{span(28, 32), span(0, 4)}

// only is the set of one square.
func only(s engine.Spot) squares { return 1 << (s + s/8) }

// span is the set of the spots from one up to, but not including, another.
func span(from, to engine.Spot) squares { return (only(to) - only(from)) & board }

// spot is the lowest square of a set.
func (s squares) spot() engine.Spot {
	bit := bits.TrailingZeros64(uint64(s))
	return engine.Spot(bit - bit/9) // less the bits that were left out below it
}

func (s squares) count() int { return bits.OnesCount64(uint64(s)) }

// neighbours is the squares next to those of a set.
func (s squares) neighbours() squares { return (s<<4 | s<<5 | s>>4 | s>>5) & board }

func spots() (list [][]engine.Cell) {
	for s := range squareCount {
		row := s / 4
		list = append(list, []engine.Cell{{File: s%4*2 + 1 - row%2, Rank: 7 - row}})
	}
	return list
}

type position struct {
	own, foe squares // the pieces of the side to move, and of the other side
	kings    squares
	turn     engine.Side
}

func (p position) Turn() engine.Side { return p.turn }

func (p position) empty() squares { return board &^ (p.own | p.foe) }

func (p position) of(side engine.Side) squares {
	if side == p.turn {
		return p.own
	}
	return p.foe
}

func (p position) Pieces() []engine.Piece {
	pieces := make([]engine.Piece, 0, 2*piecesEach)
	for side := range engine.Side(2) {
		for rest := p.of(side); rest != 0; rest &= rest - 1 {
			piece := engine.Piece{Spot: rest.spot(), Side: side}
			if p.kings&only(piece.Spot) != 0 {
				piece.Mark = 'K'
			}
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func (p position) Result() (engine.Result, bool) {
	switch {
	case p.own == 0:
		return engine.Result{Winner: 1 - p.turn, Reason: "no pieces left"}, true
	case p.stepLinks() == 0 && p.jumpLinks(p.own) == 0:
		return engine.Result{Winner: 1 - p.turn, Reason: "no move left"}, true
	}
	return engine.Result{}, false
}
