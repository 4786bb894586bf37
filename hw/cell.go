package hw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Board is one of the table's two sensor boards.
type Board uint8

// The boards.
const (
	Hall Board = iota
	Reed
)

var boardNames = []string{"hall", "reed"}

func (b Board) String() string { return boardNames[b] }

// MaxSide is the most files or ranks that a board can have.
const MaxSide = 16

// Size is a board's extent. The zero Size is a board that is left out.
type Size struct{ Files, Ranks int }

// Cell is one sensor and the LED beside it, as the players see them. File and
// Rank count from 0 in the south-west.
type Cell struct {
	Board      Board
	File, Rank int
}

func (c Cell) String() string { return fmt.Sprintf("%s:%c%d", c.Board, 'a'+c.File, c.Rank+1) }

// ParseCell reads a name such as "reed:c4", in any letter case.
func ParseCell(text string) (Cell, error) {
	name, square, _ := strings.Cut(strings.ToLower(text), ":")
	if board := slices.Index(boardNames, name); board >= 0 && len(square) > 1 {
		file := int(square[0]) - 'a'
		rank, err := strconv.ParseUint(square[1:], 10, 8)
		validFile := 0 <= file && file < MaxSide
		validRank := err == nil && 1 <= rank && rank <= MaxSide
		if validFile && validRank {
			return Cell{Board(board), file, int(rank) - 1}, nil
		}
	}
	return Cell{}, fmt.Errorf("%.20q is not a cell: write the board, the file and the rank, as in hall:c3 or reed:m10", text)
}

// Magnet is what stands on a sensor. A reed cannot tell the poles apart, so it reports every magnet as Round.
type Magnet uint8

// The magnets.
const (
	None Magnet = iota
	Round
	Square
)

func (m Magnet) String() string { return [...]string{"none", "round", "square"}[m] }
