package bunkerhill

import (
	"parlour/engine/internal/grid"
	"parlour/engine/internal/net"
	"parlour/engine/internal/search"
)

//go:generate go run ../internal/train -games 300000 -slips 1 bunkerhill

// twoToOne is the score of a side that is twice as likely to win as to lose.
const twoToOne = net.WeightUnit

var player = search.Game[position]{
	Children:  position.children,
	Evaluate:  position.evaluate,
	Forcing:   func(p position) bool { return p.turn == officers && p.jumpers() != 0 },
	TrapBonus: position.trapBonus,
	Levels:    search.Levels{{Noise: 12 * twoToOne}, {Nodes: 500, Noise: twoToOne}, {Nodes: 120_000}},
	Rating:    search.Rating{Nodes: 30_000, TwoToOne: twoToOne},
}

func (p position) evaluate() int32 {
	odds := network.Odds(p.Encode(make([]net.Input, 0, pointCount)))
	return min(max(odds, -search.Win/2), search.Win/2)
}

// trapBonus is how well the Soldiers stand after an average reply, and not the best. It makes them offer jumps, since a
// careless Officer who misses one is huffed. They give that up once it has cost more than one Soldier, and three for
// each Officer huffed.
func (p position) trapBonus() int32 {
	lost, huffed := soldierCount-p.soldiers.Len(), officerCount-p.officers.Len()
	officersMoved := p.turn == soldiers
	if officersMoved || lost > 1+3*huffed {
		return 0
	}
	replies := p.children(nil, nil)
	var sum int32
	for _, reply := range replies {
		sum += reply.evaluate()
	}
	return sum / int32(max(len(replies), 1))
}

// Each Fortress has inputs of its own: for a Soldier on each point, for an Officer on
// each point, and for each side's turn.
const inputsEach = 2*pointCount + 2

// Dimensions implements net.Encoder. There is an output layer for each side's turn.
func (position) Dimensions() (inputs, outputs int) { return 2 * inputsEach, 2 }

// Encode implements net.Encoder.
func (p position) Encode(inputs []net.Input) ([]net.Input, int) {
	index := int32(0)
	if p.fortress == centre {
		index = inputsEach
	}
	for _, pieces := range [2]grid.Set{p.soldiers, p.officers} {
		for s := range pieces.All() {
			inputs = append(inputs, net.Input{Index: index + int32(s), Value: net.InputUnit})
		}
		index += pointCount
	}
	return append(inputs, net.Input{Index: index + int32(p.turn), Value: net.InputUnit}), int(p.turn)
}
