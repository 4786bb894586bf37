package bunkerhill

import (
	"parlour/engine/internal/search"
)

var player = search.Game[position]{
	Children: position.children,
	Evaluate: position.evaluate,
	Forcing:  func(p position) bool { return p.turn == officers && p.jumpers() != 0 },
	Levels:   search.Levels{{Whim: 250}, {Nodes: 300, Whim: 60}, {Nodes: 700_000}},
}

// What things are worth.
const (
	soldier  = 100 // one who can still come to the Fortress
	officer  = 700
	held     = 25 // a point of the Fortress under a Soldier
	citadel  = 25 // more for one that he cannot leave, as it has to be filled first
	garrison = 30 // an Officer in the Fortress
	freedom  = 8  // a step that is open to an Officer
)

func (p position) evaluate() int32 {
	f, score := p.fortress, 0
	useful := f.points
	for point := range (f.points &^ p.soldiers).All() {
		useful |= f.sources[point]
	}
	score += soldier * (p.soldiers & useful).Len()
	for s := range (p.soldiers & f.points).All() {
		if score += held; f.forward[s] == 0 {
			score += citadel
		}
	}
	for s := range p.officers.All() {
		score -= officer + freedom*(adjacent[s]&p.empty()).Len()
	}
	score -= garrison*(p.officers&f.points).Len() + evenGame
	if p.turn == officers {
		score = -score
	}
	return int32(score)
}

// evenGame is the Soldiers' sum at which a draw is a fair result.
const evenGame = 18*soldier - 2*officer
