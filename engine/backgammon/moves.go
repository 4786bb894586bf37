package backgammon

import (
	"parlour/engine"
	"parlour/engine/internal/stages"
)

var turns = &stages.Rules[position]{
	DoubletPlays: 2,
	Plays:        position.plays,
	// As many arrows as can be played, and the larger of two: so the fewest pips left.
	Priority: func(_ position, spin engine.Spin, left [2]uint8) int {
		return 4*6 - spin[0]*int(left[0]) - spin[1]*int(left[1])
	},
	End: func(p position) position {
		p.turn = 1 - p.turn
		return p
	},
}

func (p position) Moves(spin engine.Spin) []engine.Move { return turns.Moves(p, spin) }

func (p position) Stages(spin engine.Spin) []engine.Stage { return turns.Stages(p, spin) }

func (p position) plays(_ uint8, arrow int, out []stages.Play[position]) []stages.Play[position] {
	own, foe := &p.men[p.turn], &p.men[1-p.turn]
	rear, front := own.rearmost(), 0
	if rear == bar {
		front = bar // nothing else moves until he has entered
	}
	for from := rear; from >= front; from-- {
		to := from - arrow
		blocked := to >= 0 && foe[opposite(to)] > 1
		bearsOff := rear < home && (to == -1 || from == rear)
		if own[from] == 0 || blocked || to < 0 && !bearsOff {
			continue
		}
		out = append(out, stages.Play[position]{After: p})
		play := &out[len(out)-1]
		play.Steps = play.After.carry(from, to)
	}
	return out
}

// carry moves a man, off if to is below 0, and sends a blot that he hits to the bar.
func (p *position) carry(from, to int) stages.Steps {
	own, foe := &p.men[p.turn], &p.men[1-p.turn]
	steps := stages.Steps{{From: spot(p.turn, from), To: spot(p.turn, to)}}
	own[from]--
	if to < 0 {
		return steps
	}
	own[to]++
	if foe[opposite(to)] == 1 {
		foe[opposite(to)] = 0
		foe[bar]++
		steps[1] = engine.Step{From: steps[0].To, To: bar, Kind: engine.Chore}
	}
	return steps
}
