package checkers

import (
	"math/bits"

	"parlour/engine"
	"parlour/engine/internal/route"
)

func (p position) Moves(engine.Spin) []engine.Move {
	moves := route.Moves(p, position.children)
	for i, m := range moves {
		moves[i].Progress = len(m.Steps) > 1 || p.kings&only(m.Steps[0].From) == 0
	}
	return moves
}

// A link joins two squares on a diagonal, and is named by the lower of them: as it
// is if the other is 4 bits up, and 32 bits higher if that is 5. One word then holds
// all the ways to move, and one loop goes through them.
type links uint64

func link(four, five squares) links { return links(four | five<<32) }

// first is the lower square of the first link, and the bits up to the other.
func (l links) first() (low squares, step uint) {
	n := uint(bits.TrailingZeros64(uint64(l)))
	return 1 << (n % 32), 4 + n/32%2
}

// climbers splits pieces of the side to move into those that can go up, and down.
func (p position) climbers(pieces squares) (up, down squares) {
	if p.turn == black {
		return pieces, pieces & p.kings
	}
	return pieces & p.kings, pieces
}

// slides is the links along which the side to move can step.
func (p position) slides() links {
	up, down := p.climbers(p.own)
	empty := p.empty()
	return link(up&(empty>>4)|empty&(down>>4), up&(empty>>5)|empty&(down>>5))
}

// leaps is the lower link of each jump that some pieces of the side to move can make.
func (p position) leaps(pieces squares) links {
	up, down := p.climbers(pieces)
	empty := p.empty()
	return link(p.foe>>4&(up&(empty>>8)|empty&(down>>8)), p.foe>>5&(up&(empty>>10)|empty&(down>>10)))
}

func (p position) children(out []position, log *route.Log) []position {
	if leaps := p.leaps(p.own); leaps != 0 {
		return p.jumps(leaps, out, log)
	}
	for rest := p.slides(); rest != 0; rest &= rest - 1 {
		low, step := rest.first()
		ends := low | low<<step
		out = append(out, p.carry(ends).finish(ends&^p.own))
		if log != nil {
			log.Push((ends & p.own).spot(), (ends &^ p.own).spot(), engine.Play)
			log.Keep()
			log.Pop(1)
		}
	}
	return out
}

// steps counts the moves, unless a jump is due.
func (p position) steps() int {
	if p.leaps(p.own) != 0 {
		return 0
	}
	return bits.OnesCount64(uint64(p.slides()))
}

// jumps appends every way in which some leaps can be played to the end. A man is not
// crowned until then, so his move ends on the crown row.
func (p position) jumps(leaps links, out []position, log *route.Log) []position {
	for ; leaps != 0; leaps &= leaps - 1 {
		low, step := leaps.first()
		over, ends := low<<step, low|low<<(2*step)
		next, to := p.carry(ends), ends&^p.own
		next.foe &^= over
		next.kings &^= over
		if log != nil {
			log.Push((ends & p.own).spot(), to.spot(), engine.Play)
			log.Push(over.spot(), engine.Off, engine.Chore)
		}
		if more := next.leaps(to); more != 0 {
			out = next.jumps(more, out, log)
		} else {
			out = append(out, next.finish(to))
			log.Keep()
		}
		log.Pop(2)
	}
	return out
}

// carry takes the piece on one of two squares to the other.
func (p position) carry(ends squares) position {
	p.own ^= ends
	if p.kings&ends != 0 {
		p.kings ^= ends
	}
	return p
}

// finish ends a move whose piece has come to rest on a square.
func (p position) finish(at squares) position {
	return position{own: p.foe, foe: p.own, kings: p.kings | at&crownRow[p.turn], turn: 1 - p.turn}
}
