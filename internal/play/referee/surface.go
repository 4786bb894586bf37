package referee

import (
	"cmp"
	"maps"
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

// surface is the board as the sensors have it.
type surface struct {
	board   *engine.Board
	cells   []cell // by rank, then file
	spots   []spot
	picture picture // of the cells that are believed
	touches []touch // oldest first

	// changedAt is the time of the last change, and stillFrom of the last that
	// lasted. That goes back to stillBefore if the change is undone within a glitch,
	// so that one weak magnet cannot hold the game up.
	changedAt, stillFrom, stillBefore time.Duration
	arrivedAt                         time.Duration // a piece, last, if only to slide past
	lastChanged                       *cell
}

type cell struct {
	name      engine.Cell
	spot      engine.Spot // Off if the cell is no part of the game
	side      engine.Side // of its piece, or Nobody if that is not known; see noteSides
	feel      Feel
	lifted    Feel // what last left it
	changedAt time.Duration

	unseen bool
	stuck  Feel // what it felt when it was last believed
}

type spot struct {
	unseen    int8 // cells
	brushedAt time.Duration
}

func newSurface(b *engine.Board, feel func(engine.Cell) Feel) *surface {
	s := &surface{board: b, cells: make([]cell, b.Files*b.Ranks), spots: make([]spot, len(b.Spots)), picture: make(picture, len(b.Spots))}
	for i := range s.cells {
		s.cells[i].spot = engine.Off
	}
	for i, cells := range b.Spots {
		for _, c := range cells {
			*s.cell(c) = cell{name: c, spot: engine.Spot(i), side: engine.Nobody, feel: feel(c)}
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
	c.feel, c.changedAt, c.side = f, now, engine.Nobody
	if c.unseen {
		return false
	}
	if s.lastChanged == c && now-s.changedAt < glitchTime {
		s.stillFrom, s.lastChanged = s.stillBefore, nil
	} else {
		s.stillFrom, s.stillBefore, s.lastChanged = now, s.stillFrom, c
	}
	if s.changedAt = now; f != Empty {
		s.arrivedAt = now
	}
	s.count(c.spot)
	s.note(now, c, was)
	return true
}

func (s *surface) count(at engine.Spot) {
	var felt pile
	s.spots[at].unseen = 0
	for _, c := range s.board.Spots[at] {
		switch c := s.cell(c); {
		case c.unseen:
			s.spots[at].unseen++
		case c.feel != Empty:
			felt = felt.and(s.board.Shapes && c.feel == Square)
		}
	}
	s.picture[at] = felt
}

// mask makes these cells unseen, and no others. What a cell has felt by the time
// that it is believed again counts as a touch.
func (s *surface) mask(cells []engine.Cell) {
	for at, spot := range s.board.Spots {
		for _, name := range spot {
			c, unseen := s.cell(name), slices.Contains(cells, name)
			switch {
			case unseen && !c.unseen:
				c.stuck = c.feel
				s.touches = slices.DeleteFunc(s.touches, func(t touch) bool { return t.cell == c })
			case !unseen && c.unseen && c.feel != c.stuck:
				s.note(max(c.changedAt, s.changedAt), c, c.stuck)
			}
			c.unseen = unseen
		}
		s.count(engine.Spot(at))
	}
}

// still reports whether nothing that lasted has changed for d.
func (s *surface) still(now, d time.Duration) bool {
	return now-s.stillFrom >= d && now-s.changedAt >= min(d, restTime)
}

// cellsOf names the cells behind a gap: those to lift from and those to fill.
// Where a spot has a choice, they are the ones that changed last.
func (s *surface) cellsOf(g gap) (lift, place []engine.Cell) {
	for _, f := range g {
		cells := slices.DeleteFunc(slices.Clone(s.board.Spots[f.spot]), func(c engine.Cell) bool {
			return s.cell(c).unseen || !f.misshapen && (s.cell(c).feel == Empty) == (f.by > 0)
		})
		slices.SortStableFunc(cells, func(a, b engine.Cell) int { return cmp.Compare(s.cell(b).changedAt, s.cell(a).changedAt) })
		if f.by > 0 {
			lift = append(lift, cells[:f.by]...)
		} else {
			place = append(place, cells[:-f.by]...)
		}
	}
	return lift, place
}

// wrongCells lists the cells behind a gap, each once.
func (s *surface) wrongCells(g gap) []engine.Cell {
	lift, place := s.cellsOf(g)
	return append(lift, slices.DeleteFunc(place, func(c engine.Cell) bool { return slices.Contains(lift, c) })...)
}

// vacancy is the cell of a spot on which the next piece belongs.
func (s *surface) vacancy(at engine.Spot) engine.Cell {
	cells := s.board.Spots[at]
	if i := slices.IndexFunc(cells, func(c engine.Cell) bool { return s.cell(c).feel == Empty }); i >= 0 {
		return cells[i]
	}
	return cells[len(cells)-1]
}

// oldest is the cell of a spot on which a piece has stood longest.
func (s *surface) oldest(at engine.Spot) engine.Cell {
	oldest := s.top(at)
	for _, c := range s.board.Spots[at] {
		if s.cell(c).feel != Empty && s.cell(c).changedAt < s.cell(oldest).changedAt {
			oldest = c
		}
	}
	return oldest
}

// noteSides works out whose piece is on each cell of the spots that have several. That
// matters where two sides share one, as on Backgammon's bar.
func (s *surface) noteSides(position engine.Position) {
	pieces := position.Pieces()
	for at, cells := range s.board.Spots {
		if len(cells) == 1 || s.picture[at] == 0 {
			continue
		}
		unplaced := map[engine.Side]int{}
		for _, p := range pieces {
			unplaced[p.Side] += oneIf(p.Spot == engine.Spot(at))
		}
		for _, c := range cells {
			if side := s.cell(c).side; side != engine.Nobody {
				unplaced[side]--
			}
		}
		maps.DeleteFunc(unplaced, func(_ engine.Side, n int) bool { return n <= 0 })
		sides := slices.Collect(maps.Keys(unplaced))
		if len(sides) != 1 {
			continue
		}
		for _, c := range cells {
			if c := s.cell(c); c.feel != Empty && c.side == engine.Nobody {
				c.side = sides[0]
			}
		}
	}
}

// topOf is top, on a spot that may also have another side's pieces.
func (s *surface) topOf(at engine.Spot, side engine.Side) engine.Cell {
	for _, c := range slices.Backward(s.board.Spots[at]) {
		if s.cell(c).side == side {
			return c
		}
	}
	return s.top(at)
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
