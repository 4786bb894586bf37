package tousel

import (
	"math/bits"

	"parlour/engine"
	"parlour/engine/internal/grid"
)

const (
	size      = 10
	seatCount = 4
)

var (
	cells      = grid.New(size, size, func(engine.Cell) bool { return true })
	neighbours = cells.Neighbours()
	seats      = layOutSeats()
	squares    = layOutSquares()
)

// seatSquares is the squares that belong to one side.
type seatSquares struct {
	pass, box engine.Spot
	barracks  [2]engine.Spot
	inward    int // from the Pass to the Sentry Box, in grid.Compass
}

// layOutSeats rotates south's squares clockwise, by a right angle for each seat.
func layOutSeats() (list [seatCount]seatSquares) {
	for i := range list {
		at := func(file, rank int) engine.Spot {
			c := engine.Cell{File: file, Rank: rank}
			for range i {
				c = clockwise(c)
			}
			return cells.At(c)
		}
		list[i] = seatSquares{
			pass:     at(0, 0),
			box:      at(4, 4),
			barracks: [2]engine.Spot{at(4, 0), at(5, 0)},
			inward:   (9 - 2*i) % 8, // north-east for south, and two directions further clockwise for each seat
		}
	}
	return list
}

func clockwise(c engine.Cell) engine.Cell { return engine.Cell{File: c.Rank, Rank: size - 1 - c.File} }

type square struct {
	inside bool        // it is on the checker board, and not on the ring
	box    bool        // it is a Sentry Box
	next   engine.Spot // the square after it on the ring, which runs anticlockwise
}

// layOutSquares marks the checker board and the Sentry Boxes, and links the squares of the ring.
func layOutSquares() (list [size * size]square) {
	for s, c := range cells {
		list[s].inside = min(c.File, c.Rank) > 0 && max(c.File, c.Rank) < size-1
	}
	for _, seat := range seats {
		list[seat.box].box = true
		// A seat's side of the ring leaves its Pass in the direction just clockwise of the diagonal.
		s := seat.pass
		for range size - 1 {
			list[s].next = neighbours[s][seat.inward-1]
			s = list[s].next
		}
	}
	return list
}

// guards is where a seat's pieces stand: the Relief Guards, in ascending order, and
// then the Post Guard.
type guards [3]engine.Spot

// post is the index of the Post Guard in guards.
const post = 2

var emptySeat = guards{engine.Off, engine.Off, engine.Off}

// sort puts the Relief Guards in order. They are alike, so positions that only swap them must be equal.
func (g *guards) sort() { g[0], g[1] = min(g[0], g[1]), max(g[0], g[1]) }

// reliefInside reports whether a Relief Guard is on the checker board.
func (g guards) reliefInside() bool { return squares[g[0]].inside || squares[g[1]].inside }

type position struct {
	guards [seatCount]guards
	turn   engine.Side
}

// seatings lists every choice of two seats or more, with south and north first.
func seatings() []engine.Position {
	const usual = 0b0101 // a bit for each side
	starts := []engine.Position{setUp(usual)}
	for taken := range uint(1 << seatCount) {
		if bits.OnesCount(taken) >= 2 && taken != usual {
			starts = append(starts, setUp(taken))
		}
	}
	return starts
}

// setUp seats the sides whose bits are set.
func setUp(taken uint) position {
	p := position{turn: engine.Side(bits.TrailingZeros(taken))}
	for i, seat := range seats {
		p.guards[i] = emptySeat
		if taken>>i&1 == 1 {
			p.guards[i] = guards{seat.barracks[0], seat.barracks[1], seat.box}
			p.guards[i].sort()
		}
	}
	return p
}

func (p position) Turn() engine.Side { return p.turn }

func (p position) Seated() []engine.Side {
	var seated []engine.Side
	for side := range engine.Side(seatCount) {
		if p.guards[side] != emptySeat {
			seated = append(seated, side)
		}
	}
	return seated
}

func (p position) Lead(side engine.Side) engine.Position {
	p.turn = side
	return p
}

func (p position) Pieces() []engine.Piece {
	var pieces []engine.Piece
	for _, side := range p.Seated() {
		g := p.guards[side]
		pieces = append(pieces,
			engine.Piece{Spot: g[0], Side: side},
			engine.Piece{Spot: g[1], Side: side},
			engine.Piece{Spot: g[post], Side: side, Mark: 'P'})
	}
	return pieces
}

// occupants counts the pieces on a square, which are all one seat's, and names one of them.
func (p *position) occupants(s engine.Spot) (count int, side engine.Side, guard int) {
	for i := range p.guards {
		for j, at := range &p.guards[i] {
			if at == s {
				count++
				side, guard = engine.Side(i), j
			}
		}
	}
	return count, side, guard
}

func (p *position) hasWon(side engine.Side) bool {
	g, seat := &p.guards[side], &seats[side]
	if reliefInBox := g[0] == seat.box || g[1] == seat.box; !reliefInBox {
		return false
	}
	return g[post] == seat.barracks[0] || g[post] == seat.barracks[1]
}

func (p position) Result() (engine.Result, bool) {
	for side := range engine.Side(seatCount) {
		if p.hasWon(side) {
			return engine.Result{Winner: side, Reason: "the guard is changed"}, true
		}
	}
	return engine.Result{}, false
}
