package engine

import (
	"image/color"
	"strconv"
)

// Cell is a square of a game's grid. The zero Cell is a1, in the south-west.
type Cell struct{ File, Rank int }

func (c Cell) String() string { return string(rune('a'+c.File)) + strconv.Itoa(c.Rank+1) }

// Spot is an index into Board.Spots.
type Spot uint8

// Off is where reserves wait, and where captured and borne-off pieces go.
const Off Spot = 255

// Board is where a game's pieces can stand, and what it looks like.
type Board struct {
	Files, Ranks int

	// Spots lists the cells of each spot, in the order in which pieces are laid
	// on them. A cell that is in no spot is no part of the game.
	Spots [][]Cell

	// Shapes says that the game needs sensors that tell round from square.
	Shapes bool

	// Reversible says that the board and its set-up look the same from both
	// ends, so that whichever end moves first plays the first side.
	Reversible bool

	// Art draws the board for a game that began at start. Later figures cover earlier ones.
	Art func(start Position) []Figure

	// Label is what Art prints on a spot, as a side reads it. If it is nil, spots
	// go by the names of their cells.
	Label func(Spot, Side) Label
}

// Point is a place in a drawing, in cells: X runs east and Y north from the
// south-west corner of a1, whose centre is {0.5, 0.5}.
type Point struct{ X, Y float64 }

// Figure is one element of a board's drawing. With Text it is a label centred
// on Points[0], Size high. Otherwise one point is a circle of radius Size, two
// are a line, and more are a polygon. A transparent colour is not drawn.
type Figure struct {
	Points       []Point
	Size         float64
	Text         string
	Fill, Stroke color.RGBA
	Width        float64 // of the stroke
}
