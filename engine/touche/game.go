// Package touche is Touché, in which magnets hidden under the board decide the
// colour that a pawn shows.
//
// A position is written
//
//	turn=white round=a1,c3 square=b5 last=b5 field=10111/10000/01101/00101/00011
//
// with the field from rank 1 and file a; without field= it is the unshuffled one.
// Moves are written @c1, @c2-c4, b2-c3 and a1-c3-e3.
package touche

import (
	"image/color"

	"parlour/engine"
	"parlour/engine/internal/glow"
	"parlour/engine/internal/search"
)

// Game is Touché. Its positions are an [engine.Secret] and an [engine.Highlighter].
var Game = &engine.Game{
	Name:        "touche",
	Title:       "Touché",
	Goal:        goal,
	Rules:       rules,
	Lesson:      gameLesson,
	Words:       words,
	Board:       engine.Board{Files: size, Ranks: size, Spots: cells.Spots(), Shapes: true, Art: art},
	Sides:       sides,
	Endings:     []string{"four in a row"},
	Starts:      []engine.Position{position{field: unshuffled}},
	Parse:       parse,
	Choose:      choose,
	Rate:        rate,
	Perft:       search.Game[position]{Children: position.children}.Perft,
	Final:       true,
	Repetitions: 3,
}

const (
	white engine.Side = iota // enters the round pawns
	red                      // enters the square pawns
)

var sides = []engine.Player{
	{Name: "white", Seat: engine.South, Paint: color.RGBA{244, 238, 224, 255}, Glow: glow.White},
	{Name: "red", Seat: engine.North, Paint: color.RGBA{190, 40, 36, 255}, Glow: glow.Red},
}
