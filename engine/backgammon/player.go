package backgammon

import (
	"parlour/engine"
	"parlour/engine/internal/net"
	"parlour/engine/internal/search"
)

//go:generate go run ../internal/train -games 600000 backgammon

const percent = net.Certain / 100

var player = search.SpinGame[position]{
	Results:  turns.Results,
	Evaluate: position.chance,
	Margin:   4 * percent,
	Levels:   search.Levels{{Whim: 35 * percent}, {Nodes: 1000, Whim: 12 * percent}, {Nodes: 40_000}},
}

// chance is how likely a side is to win.
func (p position) chance(side engine.Side) int32 {
	var chance int32 // of the side to move, who has lost if the game is over
	if p.men[1-p.turn] != (army{}) {
		chance = net.Chance(network.Odds(p.Encode(make([]net.Input, 0, 40))))
	}
	if side != p.turn {
		return net.Certain - chance
	}
	return chance
}

// Each point has four inputs: for one man, two, three or more, and the men past
// three. Each side has one more for its men off, and the last of all is a bias.
const (
	inputsEach = len(army{})*4 + 1
	bias       = int32(2 * inputsEach)
)

// Shape has one output layer for while a man can be hit, and one for a plain race.
func (position) Shape() (inputs, outputs int) { return int(bias) + 1, 2 }

func (p position) Encode(inputs []net.Input) ([]net.Input, int) {
	index := int32(0)
	for _, side := range [2]engine.Side{p.turn, 1 - p.turn} {
		off := int32(menEach)
		for _, count := range &p.men[side] {
			n := int32(count)
			if n > 0 {
				inputs = append(inputs, net.Input{Index: index + min(n, 3) - 1, Value: net.InputUnit})
			}
			if n > 3 {
				inputs = append(inputs, net.Input{Index: index + 3, Value: (n - 3) * net.InputUnit / 2})
			}
			index, off = index+4, off-n
		}
		if off > 0 {
			inputs = append(inputs, net.Input{Index: index, Value: off})
		}
		index++
	}
	inputs = append(inputs, net.Input{Index: bias, Value: net.InputUnit})
	if p.men[white].rearmost() > opposite(p.men[black].rearmost()) {
		return inputs, 0
	}
	return inputs, 1
}
