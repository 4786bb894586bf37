package referee

import (
	"cmp"
	"slices"
	"time"

	"parlour/engine"
)

// Feel is what a sensor feels.
type Feel uint8

// The feelings. A board that tells no shapes apart may use either for any piece.
const (
	Empty Feel = iota
	Round
	Square
)

// serial numbers the changes from 1, since those of one scan share a time.
type serial int64

// trailLength bounds the landings remembered. No route has a quarter as many.
const trailLength = 64

// surface is the board as the sensors have it.
type surface struct {
	board *engine.Board
	cells []cell // by rank, then file
	spots []spot
	trail []landing

	latest    change
	changedAt time.Duration

	// stillFrom is when the last change that lasted was made. It goes back to
	// stillBefore if that change is undone within a glitch, so that one weak
	// magnet cannot hold the game up.
	stillFrom, stillBefore time.Duration
}

type cell struct {
	spot    engine.Spot // Off if the cell is no part of the game
	feel    Feel
	unseen  bool
	changed serial
}

type spot struct {
	pile           // on the cells that are believed
	unseen         int
	lifted, landed serial
}

type landing struct {
	spot engine.Spot
	serial
}

type change struct {
	serial
	cell     *cell
	from, to Feel
	undoes   bool // the change before it, within a glitch
}

func newSurface(b *engine.Board, feel func(engine.Cell) Feel) *surface {
	s := &surface{board: b, cells: make([]cell, b.Files*b.Ranks), spots: make([]spot, len(b.Spots))}
	for i := range s.cells {
		s.cells[i].spot = engine.Off
	}
	for i, cells := range b.Spots {
		for _, c := range cells {
			*s.cell(c) = cell{spot: engine.Spot(i), feel: feel(c)}
		}
		s.count(engine.Spot(i))
	}
	return s
}

func (s *surface) cell(c engine.Cell) *cell { return &s.cells[c.Rank*s.board.Files+c.File] }

// feel notes a change, and reports whether it is one that counts.
func (s *surface) feel(now time.Duration, at engine.Cell, f Feel) bool {
	c := s.cell(at)
	if c.spot == engine.Off || c.feel == f {
		return false
	}
	was := c.feel
	c.feel = f
	if c.unseen {
		return false
	}
	last := s.latest
	undoes := last.cell == c && last.from == f && !last.undoes && now-s.changedAt < glitch
	s.latest, s.changedAt = change{last.serial + 1, c, was, f, undoes}, now
	if undoes {
		s.stillFrom = s.stillBefore
	} else {
		s.stillFrom, s.stillBefore = now, s.stillFrom
	}

	c.changed = s.latest.serial
	s.count(c.spot)
	if f == Empty {
		s.spots[c.spot].lifted = c.changed
		return true
	}
	s.spots[c.spot].landed = c.changed
	if !undoes {
		if len(s.trail) == trailLength {
			s.trail = slices.Delete(s.trail, 0, 1)
		}
		s.trail = append(s.trail, landing{c.spot, c.changed})
	}
	return true
}

func (s *surface) count(at engine.Spot) {
	sp := &s.spots[at]
	sp.pile, sp.unseen = pile{}, 0
	for _, c := range s.board.Spots[at] {
		switch c := s.cell(c); {
		case c.unseen:
			sp.unseen++
		case c.feel != Empty:
			sp.count++
			sp.square = s.board.Shapes && c.feel == Square
		}
	}
}

// mask makes these cells unseen, and no others.
func (s *surface) mask(cells []engine.Cell) {
	for at, spot := range s.board.Spots {
		for _, c := range spot {
			s.cell(c).unseen = slices.Contains(cells, c)
		}
		s.count(engine.Spot(at))
	}
}

// still reports whether nothing that lasted has changed for d.
func (s *surface) still(now, d time.Duration) bool {
	return now-s.stillFrom >= d && now-s.changedAt >= min(d, restTime)
}

// touched reports whether a piece was lifted from a spot or landed on it.
func (s *surface) touched(at engine.Spot, since serial) bool {
	return max(s.spots[at].lifted, s.spots[at].landed) > since
}

// blame names the cells behind a gap: those to lift from and those to fill.
// Where a spot has a choice, they are the ones that changed last.
func (s *surface) blame(g gap) (lift, place []engine.Cell) {
	for _, f := range g {
		cells := slices.DeleteFunc(slices.Clone(s.board.Spots[f.spot]), func(c engine.Cell) bool {
			return s.cell(c).unseen || !f.misshapen && (s.cell(c).feel == Empty) == (f.by > 0)
		})
		slices.SortStableFunc(cells, func(a, b engine.Cell) int { return cmp.Compare(s.cell(b).changed, s.cell(a).changed) })
		if f.by > 0 {
			lift = append(lift, cells[:f.by]...)
		} else {
			place = append(place, cells[:-f.by]...)
		}
	}
	return lift, place
}

// vacancy is the cell of a spot on which the next piece belongs.
func (s *surface) vacancy(at engine.Spot) engine.Cell {
	cells := s.board.Spots[at]
	if i := slices.IndexFunc(cells, func(c engine.Cell) bool { return s.cell(c).feel == Empty }); i >= 0 {
		return cells[i]
	}
	return cells[len(cells)-1]
}

// top is the cell of a spot from which the next piece is best taken.
func (s *surface) top(at engine.Spot) engine.Cell {
	cells := s.board.Spots[at]
	for _, c := range slices.Backward(cells) {
		if s.cell(c).feel != Empty {
			return c
		}
	}
	return cells[0]
}
