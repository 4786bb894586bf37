// Package tousel is Tousel, in which two to four seats race to change their guard.
//
// A position is written
//
//	turn=south south=e1,Pe5,f1 north=e10,Pf6,f10
//
// with P before a Post Guard. Moves are written an arrow at a time, with x where
// a piece is displaced: e1-h1 f1xj2, Pe5-c3, pass.
package tousel

import (
	"image/color"

	"parlour/engine"
	"parlour/engine/internal/glow"
)

// Game is Tousel. Its positions are an [engine.Spinner].
var Game = &engine.Game{
	Name:    "tousel",
	Title:   "Tousel",
	Goal:    goal,
	Rules:   rules,
	Lesson:  gameLesson,
	Words:   words,
	Board:   engine.Board{Files: size, Ranks: size, Spots: cells.Spots(), Art: art, Label: label},
	Sides:   sides,
	Endings: []string{"the guard is changed"},
	Starts:  seatings(),
	Parse:   parse,
	Choose:  player.Choose,
	Rate:    rate,
}

var sides = []engine.Player{
	{Name: "south", Seat: engine.South, Paint: color.RGBA{190, 40, 36, 255}, Glow: glow.Red},
	{Name: "west", Seat: engine.West, Paint: color.RGBA{244, 238, 224, 255}, Glow: glow.White},
	{Name: "north", Seat: engine.North, Paint: color.RGBA{40, 78, 160, 255}, Glow: glow.Blue},
	{Name: "east", Seat: engine.East, Paint: color.RGBA{128, 56, 150, 255}, Glow: glow.Violet},
}
