// Package bunkerhill is the Battle of Bunker Hill, in which 24 Soldiers storm a
// Fortress that two Officers hold.
//
// A position is written
//
//	turn=soldiers soldiers=a3,a4 officers=c7,e7 fortress=north
//
// or with fortress=centre. Moves are written d4-d5, d6xd4xb4 and pass; in
// d6-d7^d7 the Officer on d7 is huffed.
package bunkerhill

import (
	"image/color"

	"parlour/engine"
	"parlour/engine/internal/glow"
)

// Game is the Battle of Bunker Hill.
var Game = &engine.Game{
	Name:    "bunkerhill",
	Title:   "Battle of Bunker Hill",
	Goal:    goal,
	Rules:   rules,
	Lesson:  gameLesson,
	Words:   words,
	Board:   engine.Board{Files: size, Ranks: size, Spots: cells.Spots(), Art: art},
	Sides:   sides,
	Endings: []string{"the Fortress is taken", "the Fortress is held", "neither side can hold the Fortress"},
	Starts:  setUps(),
	Parse:   parse,
	Choose:  player.Choose,
	Rate:    player.Rate,
	Perft:   player.Perft,
}

const (
	soldiers engine.Side = iota
	officers
)

var sides = []engine.Player{
	{Name: "soldiers", Seat: engine.South, Paint: color.RGBA{190, 40, 36, 255}, Glow: glow.Red},
	{Name: "officers", Seat: engine.North, Paint: color.RGBA{40, 78, 160, 255}, Glow: glow.Blue},
}
