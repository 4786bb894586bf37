package backgammon

import (
	"parlour/engine"
	"parlour/engine/backgammon/internal/net"
	"parlour/engine/internal/search"
)

const percent = net.Certain / 100

var player = search.SpinGame[position]{
	Results:  turns.Results,
	Evaluate: position.chance,
	Margin:   5 * percent,
	Levels:   search.Levels{{Whim: 30 * percent}, {Nodes: 1000, Whim: 10 * percent}, {Nodes: 150_000}},
}

// chance is how likely a side is to win.
func (p position) chance(side engine.Side) int32 {
	var chance int32 // of the side to move, who has lost if the game is over
	if p.men[1-p.turn] != (army{}) {
		chance = (&net.Men{p.men[p.turn], p.men[1-p.turn]}).Chance()
	}
	if side != p.turn {
		return net.Certain - chance
	}
	return chance
}
