package military

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/search"
)

var player = search.Game[position]{
	Children: position.children,
	Evaluate: position.evaluate,
	Forcing:  position.canJump,
	Levels:   search.Levels{{Noise: 250}, {Nodes: 1500, Noise: 30}, {Nodes: 600_000}},
	Rating:   search.Rating{Nodes: 100_000, TwoToOne: private},
}

// What things are worth.
const (
	private  = 100
	captain  = 130
	general  = 400 // only he can take the other, so a war is hard to win without him
	reserve  = 85
	crossing = 20
	forward  = 3 // a Private out of camp, and again over the battleline
	freedom  = 5 // a square that is open to the General
	distance = 4 // for the side that leads, each step from an officer to his nearest prey
)

func (p position) evaluate() int32 {
	score := p.strength(p.turn) - p.strength(1-p.turn)
	// A lead counts for more as the board empties, so whoever has it trades.
	score += score * 4 / (p.occupied().Len() + 2)
	if score > private {
		score -= distance * p.chase(p.turn)
	} else if score < -private {
		score += distance * p.chase(1-p.turn)
	}
	return int32(score)
}

func (p *position) strength(side engine.Side) int {
	army := p.army[side]
	privates := army &^ (p.captains | p.generals)
	score := private*privates.Len() + captain*(army&p.captains).Len() + crossing*int(p.crossed[side]) +
		forward*((privates&^camp[side]).Len()+(privates&^ownHalf[side]).Len())
	if privates&thirdLine[side] != 0 { // or they can never come up
		score += reserve * int(p.reserves[side])
	}
	if leader := army & p.generals; leader != 0 {
		score += general + freedom*(spread(leader)&battlefield&^p.occupied()).Len()
	}
	return score
}

// chase sums the steps from each of a side's Captains to the nearest enemy, and
// from its General to the other.
func (p *position) chase(side engine.Side) (sum int) {
	foes := p.army[1-side]
	for hunter := range (p.army[side] & (p.captains | p.generals)).All() {
		prey := foes
		if p.generals.Has(hunter) && foes&p.generals != 0 {
			prey &= p.generals
		}
		for _, near := range &within[hunter] {
			if near&prey != 0 {
				break
			}
			sum++
		}
	}
	return sum
}

// within holds the squares up to 1, 2, … steps from each square.
var within = func() [][files]grid.Set {
	table := make([][files]grid.Set, len(cells))
	for s := range table {
		near := grid.Only(engine.Spot(s))
		for steps := range table[s] {
			near |= spread(near)
			table[s][steps] = near
		}
	}
	return table
}()

// spread is the squares next to those of a set.
func spread(set grid.Set) (next grid.Set) {
	for s := range set.All() {
		next |= adjacent[s]
	}
	return next
}
