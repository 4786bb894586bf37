// Package games lists the games that Parlour plays.
package games

import (
	"fmt"
	"strings"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/engine/bunkerhill"
	"parlour/engine/checkers"
	"parlour/engine/military"
	"parlour/engine/touche"
	"parlour/engine/tousel"
)

// All lists the games in the order of their numbers, from 1. Treat it as read-only.
var All = []*engine.Game{
	touche.Game,
	checkers.Game,
	military.Game,
	bunkerhill.Game,
	backgammon.Game,
	tousel.Game,
}

// Find looks a game up by its name or its title, in any letter case.
func Find(name string) (*engine.Game, error) {
	var names []string
	for _, g := range All {
		if strings.EqualFold(name, g.Name) || strings.EqualFold(name, g.Title) {
			return g, nil
		}
		names = append(names, g.Name)
	}
	return nil, fmt.Errorf("there is no game %.30q: choose one of %s", name, strings.Join(names, ", "))
}
