package checkers

import (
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

// steps lists each side's diagonals, the two forward ones first.
var steps = [2][4]int{{4, 5, -4, -5}, {-4, -5, 4, 5}}

func (p position) children(out []position, log *route.Log) []position {
	if jumpers := p.jumpers(); jumpers != 0 {
		for ; jumpers != 0; jumpers &= jumpers - 1 {
			out = p.jumps(jumpers&-jumpers, out, log)
		}
		return out
	}
	empty, movers := p.empty(), p.own
	for i, step := range &steps[p.turn] {
		if i == 2 {
			if movers &= p.kings; movers == 0 {
				break
			}
		}
		for rest := movers.shift(step) & empty; rest != 0; rest &= rest - 1 {
			to := rest & -rest
			from := to.shift(-step)
			out = append(out, p.slide(from, to).end(to))
			if log != nil {
				log.Push(from.spot(), to.spot(), engine.Play)
				log.Keep()
				log.Pop(1)
			}
		}
	}
	return out
}

// open is the empty squares to which a side can step.
func (p position) open(side engine.Side) squares {
	pieces, ways := p.of(side), &steps[side]
	return (pieces.shift(ways[0]) | pieces.shift(ways[1]) | (pieces & p.kings).spread()) & p.empty()
}

// jumpers is the pieces of the side to move that can jump.
func (p position) jumpers() squares {
	empty := p.empty()
	up := (empty>>4&p.foe)>>4 | (empty>>5&p.foe)>>5
	down := (empty<<4&p.foe)<<4 | (empty<<5&p.foe)<<5
	if p.turn == black {
		return p.own & (up | down&p.kings)
	}
	return p.own & (down | up&p.kings)
}

// jumps appends every way in which a piece can jump on to the end. A man is not
// crowned until then, so his move ends on the crown row.
func (p position) jumps(from squares, out []position, log *route.Log) []position {
	ways, before := steps[p.turn][:], len(out)
	if p.kings&from == 0 {
		ways = ways[:2]
	}
	for _, step := range ways {
		over := from.shift(step) & p.foe
		to := over.shift(step) & p.empty()
		if to == 0 {
			continue
		}
		next := p.slide(from, to)
		next.foe &^= over
		next.kings &^= over
		if log != nil {
			log.Push(from.spot(), to.spot(), engine.Play)
			log.Push(over.spot(), engine.Off, engine.Chore)
		}
		out = next.jumps(to, out, log)
		log.Pop(2)
	}
	if len(out) == before {
		log.Keep()
		out = append(out, p.end(from))
	}
	return out
}

func (p position) slide(from, to squares) position {
	p.own ^= from | to
	if p.kings&from != 0 {
		p.kings ^= from | to
	}
	return p
}

// end finishes a move whose piece has come to rest on a square.
func (p position) end(at squares) position {
	return position{own: p.foe, foe: p.own, kings: p.kings | at&crownRow[p.turn], turn: 1 - p.turn}
}
