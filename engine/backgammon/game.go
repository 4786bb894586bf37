// Package backgammon is Backgammon. The cube and gammons count only in an [engine.Match].
//
// Spots 0 to 23 are White's points 1 to 24, and spot 24 is the bar, which both
// sides share. A position is the side to move and GNU Backgammon's position ID,
// such as white:4HPwATDgc/ABMA. Moves are written in the mover's numbers, an arrow
// at a time: 24/18 13/11*, bar/22, 6/off, pass.
package backgammon

import (
	"image/color"

	"parlour/engine"
	"parlour/engine/internal/glow"
)

// Game is Backgammon. Its positions are an [engine.Spinner].
var Game = &engine.Game{
	Name:    "backgammon",
	Title:   "Backgammon",
	Goal:    goal,
	Rules:   rules,
	Lesson:  gameLesson,
	Words:   words,
	Board:   engine.Board{Files: files, Ranks: ranks, Spots: spots(), Art: art, Label: label},
	Sides:   sides,
	Endings: []string{"all men borne off"},
	Starts:  []engine.Position{position{men: [2]menByPoint{setUp, setUp}}},
	Parse:   parse,
	Choose:  choose,
	Rate:    rate,
	Cube:    cube,
}

const (
	white engine.Side = iota
	black
)

var sides = []engine.Player{
	{Name: "white", Seat: engine.South, Paint: color.RGBA{244, 238, 224, 255}, Glow: glow.White},
	{Name: "black", Seat: engine.North, Paint: color.RGBA{44, 38, 36, 255}, Glow: glow.Red},
}
