package tousel

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/stages"
)

var turns = &stages.Rules[position]{
	DoubletPlays: 1,
	Plays:        position.plays,
	// Either arrow will do if both cannot be played, and one that wins always does.
	Priority: func(p position, _ engine.Spin, _ [2]uint8) int {
		if p.hasWon(p.turn) {
			return stages.AlwaysLegal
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

func (p position) plays(memo uint8, arrow int, out []play) []play {
	if p.hasWon(p.turn) {
		return out
	}
	own := p.guards[p.turn]
	for guard, from := range own {
		twin := guard == 1 && from == own[0] // his fellow has made the same plays
		if twin || guard == post && squares[from].inside && !own.relieved() {
			continue
		}
		for _, w := range seats[p.turn].ways(guard, from, arrow, memo, make([]way, 0, 8)) {
			if goesIn := squares[w.to].inside && !squares[from].inside; !goesIn || !own.relieved() {
				out = p.land(guard, w, out)
			}
		}
	}
	return out
}

// way is where an arrow takes a guard. On the checker board, where a seat has at
// most one guard of each kind, its memo holds the kind and the direction.
type way struct {
	to   engine.Spot
	memo uint8
}

func heading(guard, direction int) uint8 { return uint8(1 + guard/post*8 + direction%8) }

// ways appends where an arrow could take a guard if he were alone on the board.
func (s *seat) ways(guard int, from engine.Spot, arrow int, memo uint8, out []way) []way {
	if squares[from].inside {
		for direction := range grid.Compass {
			if memo != heading(guard, direction+4) {
				out = s.walk(guard, from, direction, arrow, out)
			}
		}
		return out
	}
	if guard != post && from == s.pass {
		out = s.walk(guard, from, s.inward, arrow, out)
	}
	for range arrow {
		from = squares[from].next
	}
	return append(out, way{to: from})
}

// walk appends the end of a straight line over the checker board, if a guard may go there.
func (s *seat) walk(guard int, at engine.Spot, direction, distance int, out []way) []way {
	for range distance - 1 {
		if at = neighbours[at][direction]; !squares[at].inside || squares[at].box {
			return out
		}
	}
	switch at = neighbours[at][direction]; {
	case squares[at].inside && !squares[at].box, at == s.box:
		return append(out, way{at, heading(guard, direction)})
	case guard == post && at == s.pass:
		return append(out, way{to: at})
	}
	return out
}

// land appends the play that takes a guard a way, if he can land there.
func (p position) land(guard int, w way, out []play) []play {
	to := w.to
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
	return append(out, play{After: p, Memo: w.memo, Steps: steps})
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
