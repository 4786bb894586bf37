package backgammon

import (
	"parlour/engine"
	"parlour/engine/internal/stages"
)

var turnRules = &stages.Rules[position]{
	DoubletPlays: 2,
	Plays:        position.plays,
	// A player must play as many arrows as he can, and the larger if he can play only one. Both rules come to leaving the
	// fewest pips unplayed, out of at most four sixes.
	Priority: func(_ position, spin engine.Spin, left [2]uint8) int {
		return 4*6 - spin[0]*int(left[0]) - spin[1]*int(left[1])
	},
	End: func(p position) position {
		p.turn = 1 - p.turn
		return p
	},
}

func (p position) Moves(spin engine.Spin) []engine.Move { return turnRules.Moves(p, spin) }

func (p position) Stages(spin engine.Spin) []engine.Stage { return turnRules.Stages(p, spin) }

// noMemo is the memo of every play, since in Backgammon one arrow does not limit the next.
const noMemo = 0

// plays appends every way to play one arrow, from the rearmost man forwards.
func (p position) plays(_ uint8, arrow int, out []stages.Play[position]) []stages.Play[position] {
	own, foe := &p.men[p.turn], &p.men[1-p.turn]
	rear, front := own.rearmost(), 0
	if rear == bar {
		front = bar // nothing else moves until he has entered
	}
	for from := rear; from >= front; from-- {
		to := from - arrow
		blocked := to >= 0 && foe[opposite(to)] > 1
		// With all men home, a man bears off by the exact number, and the rearmost also by a higher one.
		mayBearOff := rear < home && (to == -1 || from == rear)
		canLand := !blocked && (to >= 0 || mayBearOff)
		if own[from] == 0 || !canLand {
			continue
		}
		out = append(out, stages.Play[position]{After: p})
		play := &out[len(out)-1]
		play.Steps = play.After.moveMan(from, to)
	}
	return out
}

// moveMan moves a man, or bears him off if to is below 0. It sends a blot that he hits to the bar.
func (p *position) moveMan(from, to int) stages.Steps {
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
