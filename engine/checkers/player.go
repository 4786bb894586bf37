package checkers

import "parlour/engine/internal/search"

var player = search.Game[position]{
	Children:      position.children,
	CountChildren: position.steps,
	Evaluate:      position.evaluate,
	Forcing:       func(p position) bool { return p.leaps(p.own) != 0 },
	Levels:        search.Levels{{Noise: 300}, {Nodes: 1500, Noise: 30}, {Nodes: 1_200_000}},
	Rating:        search.Rating{Nodes: 300_000, TwoToOne: man / 2},
}

// What things are worth.
const (
	man      = 100
	king     = 135
	guard    = 8 // a man who keeps the enemy from being crowned
	central  = 4
	advanced = 5 // a man in the enemy's half
	freedom  = 2 // a step that is open
	distance = 3 // for the side that leads, each step from a king to the nearest enemy
)

var (
	centre  = span(9, 11) | span(13, 15) | span(17, 19) | span(21, 23)
	farHalf = [2]squares{span(16, 32), span(0, 16)}
)

func (p position) evaluate() int32 {
	own, foe := p.material(p.own), p.material(p.foe)
	score := own - foe + p.placing() - p.finish(0).placing()
	// A lead counts for more as the board empties, so whoever has it trades.
	score += (own - foe) * 4 / ((p.own | p.foe).count() + 2)
	if own > foe {
		score -= distance * chase(p.own&p.kings, p.foe)
	} else if foe > own {
		score += distance * chase(p.foe&p.kings, p.own)
	}
	return int32(score)
}

func (p position) material(pieces squares) int {
	return man*pieces.count() + (king-man)*(pieces&p.kings).count()
}

// placing scores how the side to move stands.
func (p position) placing() int {
	men := p.own &^ p.kings
	score := central*(p.own&centre).count() + advanced*(men&farHalf[p.turn]).count() + freedom*squares(p.slides()).count()
	if p.foe&^p.kings != 0 {
		score += guard * (men & crownRow[1-p.turn]).count()
	}
	return score
}

// chase sums the steps from each hunter to the nearest of the prey.
func chase(hunters, prey squares) (sum int) {
	for near := prey; hunters != 0 && near != 0; hunters &^= near {
		sum += hunters.count()
		near |= near.spread()
	}
	return sum
}
