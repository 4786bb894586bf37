package checkers

import "parlour/engine/internal/search"

var player = search.Game[position]{
	Children:      position.children,
	CountChildren: position.countSteps,
	Evaluate:      position.evaluate,
	Forcing:       func(p position) bool { return p.jumpLinks(p.own) != 0 },
	Levels:        search.Levels{{Noise: 300}, {Nodes: 1500, Noise: 30}, {Nodes: 1_200_000}},
	Rating:        search.Rating{Nodes: 300_000, TwoToOne: manValue / 2},
}

// The weights of the evaluation.
const (
	manValue        = 100
	kingValue       = 135
	backRowBonus    = 8 // a man on his own back row, who keeps the enemy from being crowned
	centreBonus     = 4
	advanceBonus    = 5 // a man in the enemy's half
	mobilityBonus   = 2 // each step that can be made
	distancePenalty = 3 // for the side that leads, each step from a king to the nearest enemy
)

var (
	centre  = span(9, 11) | span(13, 15) | span(17, 19) | span(21, 23)
	farHalf = [2]squares{span(16, 32), span(0, 16)}
)

// evaluate scores a position for the side to move. The side that leads is also drawn towards the enemy, so that it
// finishes the game.
func (p position) evaluate() int32 {
	own, foe := p.material(p.own), p.material(p.foe)
	foeToMove := p.endMove(0)
	score := own - foe + p.placing() - foeToMove.placing()
	// A lead counts for more as the board empties, so whoever has it trades.
	score += (own - foe) * 4 / ((p.own | p.foe).count() + 2)
	if own > foe {
		score -= distancePenalty * totalDistance(p.own&p.kings, p.foe)
	} else if foe > own {
		score += distancePenalty * totalDistance(p.foe&p.kings, p.own)
	}
	return int32(score)
}

func (p position) material(pieces squares) int {
	return manValue*pieces.count() + (kingValue-manValue)*(pieces&p.kings).count()
}

// placing scores how the side to move stands.
func (p position) placing() int {
	men := p.own &^ p.kings
	score := centreBonus*(p.own&centre).count() +
		advanceBonus*(men&farHalf[p.turn]).count() +
		mobilityBonus*squares(p.stepLinks()).count()
	if foeHasMen := p.foe&^p.kings != 0; foeHasMen {
		score += backRowBonus * (men & crownRow[1-p.turn]).count()
	}
	return score
}

// totalDistance sums the steps from each king to the nearest of the targets. It grows the area round the targets a step
// at a time, and each step counts once for every king who is still outside it.
func totalDistance(kings, targets squares) (sum int) {
	for area := targets; kings != 0 && area != 0; kings &^= area {
		sum += kings.count()
		area |= area.neighbours()
	}
	return sum
}
