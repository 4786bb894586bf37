package tousel

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/stages"
)

var turns = &stages.Rules[position]{
	Doublet: 1,
	Plays:   position.plays,
	// Either arrow will do if both cannot be played, and one that wins always does.
	Worth: func(p position, _ engine.Spin, _ [2]uint8) int {
		if p.hasWon(p.turn) {
			return stages.Always
		}
		return 0
	},
	End: func(p position) position {
		for {
			if p.turn = (p.turn + 1) % seatCount; p.guards[p.turn] != emptySeat {
				return p
			}
		}
	},
}

func (p position) Moves(spin engine.Spin) []engine.Move { return turns.Moves(p, spin) }

func (p position) Stages(spin engine.Spin) []engine.Stage { return turns.Stages(p, spin) }

type play = stages.Play[position]

// heading is the memo of a guard that went in a direction on the checker board,
// where a seat has at most one guard of each kind.
func heading(guard, direction int) uint8 { return uint8(1 + guard/post*8 + direction%8) }

func (p position) plays(memo uint8, arrow int, out []play) []play {
	if p.hasWon(p.turn) {
		return out
	}
	own, seat := p.guards[p.turn], &seats[p.turn]
	for guard, from := range own {
		switch {
		case guard == 1 && from == own[0]: // his fellow has made the same plays
		case !squares[from].inside:
			out = p.land(guard, round(from, arrow), 0, out)
			if guard != post && from == seat.pass && !own.relieved() {
				out = p.land(guard, p.walk(guard, seat.inward, arrow), heading(guard, seat.inward), out)
			}
		case guard != post || own.relieved():
			for direction := range grid.Compass {
				if memo != heading(guard, direction+4) {
					out = p.land(guard, p.walk(guard, direction, arrow), heading(guard, direction), out)
				}
			}
		}
	}
	return out
}

// round is the square some way further round the ring.
func round(s engine.Spot, distance int) engine.Spot {
	for range distance {
		s = squares[s].next
	}
	return s
}

// walk is where a guard of the side to move ends a straight line on the checker
// board, or Off if he may not go there.
func (p *position) walk(guard, direction, distance int) engine.Spot {
	s, seat := p.guards[p.turn][guard], &seats[p.turn]
	for range distance - 1 {
		if s = neighbours[s][direction]; !squares[s].inside || squares[s].box {
			return engine.Off
		}
	}
	s = neighbours[s][direction]
	if squares[s].inside && !squares[s].box || s == seat.box || guard == post && s == seat.pass {
		return s
	}
	return engine.Off
}

// land appends the play that takes a guard to a square, if he can land there.
func (p position) land(guard int, to engine.Spot, memo uint8, out []play) []play {
	if to == engine.Off {
		return out
	}
	count, side, other := p.holders(to)
	if count > 1 {
		return out
	}
	own := &p.guards[p.turn]
	steps := stages.Steps{{From: own[guard], To: to}}
	own[guard] = to
	own.sort()
	if count == 1 && side != p.turn {
		steps[1] = engine.Step{From: to, To: p.displace(side, other), Kind: engine.Chore}
	}
	if !squares[to].inside {
		memo = 0
	}
	return append(out, play{After: p, Memo: memo, Steps: steps})
}

// displace sends a guard back, and says where to.
func (p *position) displace(side engine.Side, guard int) engine.Spot {
	g, to := &p.guards[side], seats[side].box
	if guard != post {
		g[guard] = engine.Off
		for to = seats[side].barracks[0]; ; to = squares[to].next {
			if count, holder, _ := p.holders(to); count == 0 || count == 1 && holder == side {
				break
			}
		}
	}
	g[guard] = to
	g.sort()
	return to
}
