package referee

import (
	"maps"
	"slices"
	"time"

	"parlour/engine"
)

// Feel is what a sensor feels.
type Feel uint8

// The things that a sensor can feel. A board that tells no shapes apart may use either for any piece.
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

	changedAt time.Duration // the last change of any kind
	arrivedAt time.Duration // the last time that a piece was felt to arrive, if only to slide past

	// stillFrom is the last change that lasted. If the cell that changed last changes back within
	// a glitch, it returns to stillBefore, so that one weak magnet cannot hold the game up.
	stillFrom, stillBefore time.Duration
	lastChanged            *cell
}

// cell is one sensor.
type cell struct {
	name      engine.Cell
	spot      engine.Spot // Off if the cell is no part of the game
	side      engine.Side // of its piece, or Nobody if that is not known; see noteSides
	feel      Feel
	lastPiece Feel // what last left it
	changedAt time.Duration

	unseen bool
	stuck  Feel // what it felt when it was last believed
}

// spot is a place in the game. Most have one cell, but a Backgammon point has five.
type spot struct {
	unseen    int8          // how many of its cells are not believed
	brushedAt time.Duration // when a piece last slid over it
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
		s.recount(engine.Spot(i))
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
	s.changedAt = now
	if f != Empty {
		s.arrivedAt = now
	}
	s.recount(c.spot)
	s.note(now, c, was)
	return true
}

// recount brings a spot's part of the picture up to date.
func (s *surface) recount(at engine.Spot) {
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

// setUnseen makes these cells unseen, and no others. What a cell has felt by the time
// that it is believed again counts as a touch.
func (s *surface) setUnseen(cells []engine.Cell) {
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
		s.recount(engine.Spot(at))
	}
}

// restartStillness treats the surface as having just changed.
func (s *surface) restartStillness(now time.Duration) {
	s.changedAt, s.stillFrom, s.stillBefore = now, now, now
}

// stillFor reports whether nothing that lasted has changed for d.
func (s *surface) stillFor(now, d time.Duration) bool {
	return now-s.stillFrom >= d && now-s.changedAt >= min(d, restTime)
}

// cellsOf names the cells behind a gap: those to lift from and those to fill.
// Where a spot has a choice, they are the ones that changed last. A cell that has
// become unseen since the gap was measured is left out.
func (s *surface) cellsOf(g gap) (lift, place []engine.Cell) {
	for _, d := range g {
		full, empty := s.cellsByAge(d.spot)
		switch {
		case d.extra > 0:
			lift = append(lift, full[:min(len(full), int(d.extra))]...)
		case d.misshapen: // the right pawn goes where the wrong one stands
			place = append(place, full[:min(len(full), int(-d.extra))]...)
		default:
			place = append(place, empty[:min(len(empty), int(-d.extra))]...)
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

// topOf is like top, but prefers a cell that is known to hold a piece of a side.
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
