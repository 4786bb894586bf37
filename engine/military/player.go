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
	Rating:   search.Rating{Nodes: 100_000, TwoToOne: privateValue},
}

// The weights of the evaluation.
const (
	privateValue    = 100
	captainValue    = 130
	generalValue    = 400 // only he can capture the enemy's General, so it is hard to win without him
	reserveValue    = 85
	crossingBonus   = 20
	advanceBonus    = 3 // for a Private out of camp, and again once he is over the battleline
	mobilityBonus   = 5 // a square that is open to the General
	distancePenalty = 4 // for the side that leads, each step from a Captain or General to his target
)

// evaluate scores a position for the side to move. A side that leads by more than a Private is also drawn towards the
// enemy, so that it finishes the game.
func (p position) evaluate() int32 {
	score := p.strength(p.turn) - p.strength(1-p.turn)
	// A lead counts for more as the board empties, so whoever has it trades.
	score += score * 4 / (p.occupied().Len() + 2)
	if score > privateValue {
		score -= distancePenalty * p.totalDistance(p.turn)
	} else if score < -privateValue {
		score += distancePenalty * p.totalDistance(1-p.turn)
	}
	return int32(score)
}

// strength scores one side's pieces and how they stand.
func (p *position) strength(side engine.Side) int {
	army := p.army[side]
	privates := army &^ (p.captains | p.generals)
	score := privateValue*privates.Len() + captainValue*(army&p.captains).Len() + crossingBonus*int(p.crossed[side]) +
		advanceBonus*((privates&^camp[side]).Len()+(privates&^ownHalf[side]).Len())
	if privates&thirdLine[side] != 0 { // a Reserve comes up only when a Private leaves the third line
		score += reserveValue * int(p.reserves[side])
	}
	if general := army & p.generals; general != 0 {
		score += generalValue + mobilityBonus*(neighboursOf(general)&battlefield&^p.occupied()).Len()
	}
	return score
}

// totalDistance sums the steps from each of a side's Captains to the nearest enemy, and
// from its General to the enemy's.
func (p *position) totalDistance(side engine.Side) (sum int) {
	foes := p.army[1-side]
	for piece := range (p.army[side] & (p.captains | p.generals)).All() {
		targets := foes
		if p.generals.Has(piece) && foes&p.generals != 0 {
			targets &= p.generals
		}
		for _, near := range &within[piece] {
			if near&targets != 0 {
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
			near |= neighboursOf(near)
			table[s][steps] = near
		}
	}
	return table
}()

// neighboursOf is the squares next to those of a set.
func neighboursOf(set grid.Set) (next grid.Set) {
	for s := range set.All() {
		next |= adjacent[s]
	}
	return next
}
