package checkers

import (
	"math/bits"

	"parlour/engine"
	"parlour/engine/internal/route"
)

func (p position) Moves(engine.Spin) []engine.Move {
	moves := route.Moves(p, position.children)
	for i, m := range moves {
		captures := len(m.Steps) > 1
		movesAMan := p.kings&only(m.Steps[0].From) == 0
		moves[i].Progress = captures || movesAMan
	}
	return moves
}

// links is a set of pairs of neighbouring squares. A pair whose squares are 4 bits apart has the bit of its lower
// square. A pair 5 bits apart has that bit in the upper half of the word. One word then holds all the ways to move, and
// one loop goes through them.
type links uint64

func newLinks(four, five squares) links { return links(four | five<<32) }

// first returns the lower square of the first link, and how many bits higher the other square is.
func (l links) first() (low squares, step uint) {
	n := uint(bits.TrailingZeros64(uint64(l)))
	return 1 << (n % 32), 4 + n/32%2 // the %2 tells the compiler that shifts by step are in range
}

// byDirection splits pieces of the side to move into those that may move to higher bits, and to lower. Kings are in
// both.
func (p position) byDirection(pieces squares) (up, down squares) {
	if p.turn == black {
		return pieces, pieces & p.kings
	}
	return pieces & p.kings, pieces
}

// stepLinks is the links along which the side to move can step: those with a piece at one end that may move towards an
// empty square at the other.
func (p position) stepLinks() links {
	up, down := p.byDirection(p.own)
	empty := p.empty()
	return newLinks(up&(empty>>4)|empty&(down>>4), up&(empty>>5)|empty&(down>>5))
}

// jumpLinks finds the jumps that some pieces of the side to move can make. A jump spans two links, with a foe in the
// middle, and the result has the lower of them.
func (p position) jumpLinks(pieces squares) links {
	up, down := p.byDirection(pieces)
	empty := p.empty()
	byFour := p.foe >> 4 & (up&(empty>>8) | empty&(down>>8))
	byFive := p.foe >> 5 & (up&(empty>>10) | empty&(down>>10))
	return newLinks(byFour, byFive)
}

// children appends the position after each legal move. If there is a jump, only jumps are legal.
func (p position) children(out []position, log *route.Log) []position {
	if jumps := p.jumpLinks(p.own); jumps != 0 {
		return p.appendJumps(jumps, out, log)
	}
	for rest := p.stepLinks(); rest != 0; rest &= rest - 1 {
		low, step := rest.first()
		ends := low | low<<step
		out = append(out, p.movePiece(ends).endMove(ends&^p.own))
		if log != nil {
			log.Push((ends & p.own).spot(), (ends &^ p.own).spot(), engine.Play)
			log.Keep()
			log.Pop(1)
		}
	}
	return out
}

// countSteps counts the moves without making them. It returns 0 if a jump is due.
func (p position) countSteps() int {
	if p.jumpLinks(p.own) != 0 {
		return 0
	}
	return bits.OnesCount64(uint64(p.stepLinks()))
}

// appendJumps appends every way to play the given jumps to the end. A man is not crowned until the move ends, so he
// cannot jump on backwards from the crown row.
func (p position) appendJumps(jumps links, out []position, log *route.Log) []position {
	for ; jumps != 0; jumps &= jumps - 1 {
		low, step := jumps.first()
		over, ends := low<<step, low|low<<(2*step)
		to := ends &^ p.own
		next := p.movePiece(ends)
		next.foe &^= over
		next.kings &^= over
		if log != nil {
			log.Push((ends & p.own).spot(), to.spot(), engine.Play)
			log.Push(over.spot(), engine.Off, engine.Chore)
		}
		if more := next.jumpLinks(to); more != 0 {
			out = next.appendJumps(more, out, log)
		} else {
			out = append(out, next.endMove(to))
			log.Keep()
		}
		log.Pop(2)
	}
	return out
}

// movePiece takes the piece that stands on one of two squares to the other.
func (p position) movePiece(ends squares) position {
	p.own ^= ends
	if p.kings&ends != 0 {
		p.kings ^= ends
	}
	return p
}

// endMove passes the turn, and crowns the piece that has come to rest on a square if that is on the crown row.
func (p position) endMove(at squares) position {
	return position{own: p.foe, foe: p.own, kings: p.kings | at&crownRow[p.turn], turn: 1 - p.turn}
}
