package tousel

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/stages"
)

var turnRules = &stages.Rules[position]{
	DoubletPlays: 1,
	Plays:        position.plays,
	// A player who cannot play both arrows may play either. A play that wins is legal even with an arrow left.
	Priority: func(p position, _ engine.Spin, _ [2]uint8) int {
		if p.hasWon(p.turn) {
			return stages.AlwaysLegal
		}
		return 0
	},
	End: func(p position) position {
		for {
			p.turn = (p.turn + 1) % seatCount
			if p.guards[p.turn] != emptySeat {
				return p
			}
		}
	},
}

func (p position) Moves(spin engine.Spin) []engine.Move { return turnRules.Moves(p, spin) }

func (p position) Stages(spin engine.Spin) []engine.Stage { return turnRules.Stages(p, spin) }

type play = stages.Play[position]

// plays appends every way to play one arrow. The memo is that of the arrow before, or noMemo.
func (p position) plays(memo uint8, arrow int, out []play) []play {
	if p.hasWon(p.turn) {
		return out
	}
	own := p.guards[p.turn]
	for guard, from := range own {
		sameAsFirst := guard == 1 && from == own[0] // two Relief Guards on one square have the same plays
		postMustWait := guard == post && squares[from].inside && !own.reliefInside()
		if sameAsFirst || postMustWait {
			continue
		}
		for _, d := range seats[p.turn].destinations(guard, from, arrow, memo, make([]destination, 0, 8)) {
			goesIn := squares[d.to].inside && !squares[from].inside
			if goesIn && own.reliefInside() { // only one Relief Guard may be inside
				continue
			}
			out = p.land(guard, d, out)
		}
	}
	return out
}

// destination is where an arrow takes a guard.
type destination struct {
	to   engine.Spot
	memo uint8 // a directionMemo if he ends on the checker board, and otherwise noMemo
}

// noMemo is the memo before a turn's first arrow, and after an arrow that ends on the ring.
const noMemo = 0

// directionMemo records a move on the checker board, so that the second arrow cannot take the guard straight back. A
// seat has at most one guard of each kind there, so the kind identifies him: a Relief Guard has 1 to 8, by direction,
// and the Post Guard 9 to 16.
func directionMemo(guard, direction int) uint8 { return uint8(1 + guard/post*8 + direction%8) }

// destinations appends where an arrow could take a guard if he were alone on the board.
func (s *seatSquares) destinations(guard int, from engine.Spot, arrow int, memo uint8, out []destination) []destination {
	if squares[from].inside {
		for direction := range grid.Compass {
			if goesBack := memo == directionMemo(guard, direction+4); !goesBack {
				out = s.appendStraight(guard, from, direction, arrow, out)
			}
		}
		return out
	}
	if guard != post && from == s.pass {
		out = s.appendStraight(guard, from, s.inward, arrow, out)
	}
	for range arrow {
		from = squares[from].next
	}
	return append(out, destination{to: from})
}

// appendStraight appends the end of a straight line over the checker board, if a guard may go there. He may pass over
// no Sentry Box, and land on none but his own. Only the Post Guard may leave, and only onto his Pass.
func (s *seatSquares) appendStraight(guard int, at engine.Spot, direction, distance int, out []destination) []destination {
	for range distance - 1 {
		at = neighbours[at][direction]
		if !squares[at].inside || squares[at].box {
			return out
		}
	}
	at = neighbours[at][direction]
	switch {
	case squares[at].inside && !squares[at].box, at == s.box:
		return append(out, destination{at, directionMemo(guard, direction)})
	case guard == post && at == s.pass:
		return append(out, destination{to: at})
	}
	return out
}

// land appends the play that takes a guard to a destination, unless two pieces stand there. A lone opponent there is
// sent back.
func (p position) land(guard int, d destination, out []play) []play {
	count, side, other := p.occupants(d.to)
	if count > 1 {
		return out
	}
	own := &p.guards[p.turn]
	steps := stages.Steps{{From: own[guard], To: d.to}}
	own[guard] = d.to
	own.sort()
	if count == 1 && side != p.turn {
		steps[1] = engine.Step{From: d.to, To: p.displace(side, other), Kind: engine.Chore}
	}
	return append(out, play{After: p, Memo: d.memo, Steps: steps})
}

// displace sends a guard back, and returns where to. A Post Guard goes to his Sentry Box. A Relief Guard goes to
// Barracks 1, or on along the ring to the first square that has room for him.
func (p *position) displace(side engine.Side, guard int) engine.Spot {
	g := &p.guards[side]
	to := seats[side].box
	if guard != post {
		g[guard] = engine.Off // so that he is not counted where he stood
		for to = seats[side].barracks[0]; ; to = squares[to].next {
			if count, holder, _ := p.occupants(to); count == 0 || count == 1 && holder == side {
				break
			}
		}
	}
	g[guard] = to
	g.sort()
	return to
}
