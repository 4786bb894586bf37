// Package military is Military Checkers, played on an octagon with Privates,
// Captains, Reserves and a General.
//
// A position is written
//
//	turn=red red=b3,Cd5,Gl5 blue=Ga6,c8 reserves=3,3 crossed=0,0
//
// with Red's counts first. Moves are written d3-e4 and e4xg6xe8.
package military

import (
	"image/color"

	"parlour/engine"
	"parlour/engine/internal/glow"
)

// Game is Military Checkers.
var Game = &engine.Game{
	Name:        "military",
	Title:       "Military Checkers",
	Goal:        goal,
	Rules:       rules,
	Lesson:      gameLesson,
	Words:       words,
	Board:       engine.Board{Files: files, Ranks: ranks, Spots: cells.Spots(), Reversible: true, Art: art},
	Sides:       sides,
	Endings:     []string{"no pieces left", "no move left"},
	Starts:      []engine.Position{setUp()},
	Parse:       parse,
	Choose:      player.Choose,
	Rate:        player.Rate,
	Perft:       player.Perft,
	Repetitions: 3,
	QuietMoves:  80,
}

const (
	red engine.Side = iota
	blue
)

var sides = []engine.Player{
	{Name: "red", Seat: engine.South, Paint: color.RGBA{190, 40, 36, 255}, Glow: glow.Red},
	{Name: "blue", Seat: engine.North, Paint: color.RGBA{40, 78, 160, 255}, Glow: glow.Blue},
}
