// Package search is the look-ahead that the computer players share.
package search

import (
	"parlour/engine"
	"parlour/engine/internal/route"
)

// Position is a game's own type of position.
type Position interface {
	comparable
	engine.Position
}

// Game is what a game without the Indicator brings to the search.
type Game[P Position] struct {
	// Children appends the position after each legal move, in the order of Moves.
	Children func(P, []P, *route.Log) []P
}
