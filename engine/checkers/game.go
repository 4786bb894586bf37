// Package checkers is English draughts.
//
// Squares are numbered as in PDN, from 1 on b8 to 32 on g1, and a square's spot is
// its number less one. A position is a PDN FEN, such as B:W21,22,K30:B1,K2. Moves
// are written 11-15 and 6x13x22.
package checkers

import (
	"image/color"

	"parlour/engine"
	"parlour/engine/internal/glow"
)

// Game is Checkers.
var Game = &engine.Game{
	Name:        "checkers",
	Title:       "Checkers",
	Goal:        goal,
	Rules:       rules,
	Lesson:      gameLesson,
	Words:       words,
	Board:       engine.Board{Files: 8, Ranks: 8, Spots: spots(), Reversible: true, Art: art, Label: label},
	Sides:       sides,
	Endings:     []string{"no pieces left", "no move left"},
	Starts:      []engine.Position{position{own: span(0, 12), foe: span(20, 32)}},
	Parse:       parse,
	Choose:      player.Choose,
	Rate:        player.Rate,
	Perft:       player.Perft,
	Repetitions: 3,
	QuietMoves:  80,
}

const (
	black engine.Side = iota
	white
)

var sides = []engine.Player{
	{Name: "black", Seat: engine.North, Paint: color.RGBA{44, 38, 36, 255}, Glow: glow.Red},
	{Name: "white", Seat: engine.South, Paint: color.RGBA{244, 238, 224, 255}, Glow: glow.White},
}
