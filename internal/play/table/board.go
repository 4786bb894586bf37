package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
	"parlour/sensors"
)

const (
	// restDelay is how long a board must rest for a change to count as a touch,
	// so that a flickering sensor cannot keep a game from parking.
	restDelay = 150 * time.Millisecond

	// outage is the shortest silence of a board in which a move could be made.
	outage = 250 * time.Millisecond
)

type magnets [hw.MaxSide][hw.MaxSide]hw.Magnet

// board is what the table knows of a sensor board, whatever game lies on it.
type board struct {
	id hw.Board

	live, everLive bool
	lostAt         time.Duration
	felt           magnets
	changedAt      time.Duration
	unsettled      bool

	// The board as it last rested, the set-up that it was most like, and where it
	// differed from that.
	settled   magnets
	settledAt time.Duration
	nearest   *setUp
	wrong     []engine.Cell

	openings []*opening // from either end, the likelier first
}

// opening is the board's likelier opening, or nil.
func (b *board) opening() *opening {
	if len(b.openings) == 0 {
		return nil
	}
	return b.openings[0]
}

// setUpStands reports whether the board is at rest, with its nearest set-up complete.
func (b *board) setUpStands() bool { return !b.unsettled && b.nearest != nil && len(b.wrong) == 0 }

// through is the magnets as the referee of a game on a mat feels them.
func (m *magnets) through(mat placement.Placement) func(engine.Cell) referee.Feel {
	return func(c engine.Cell) referee.Feel {
		s := mat.Sensor(c)
		return feelOf(m[s.Rank][s.File])
	}
}

// lay puts a set-up's pieces on their sensors, using first those of a spot that feel one.
func (b *board) lay(up *setUp) []placement.Standing {
	pieces := up.Lay(up.start)
	felt := func(c hw.Cell) bool { return b.felt[c.Rank][c.File] != hw.None }
	for i, piece := range pieces {
		for _, other := range sensorsOf(up.Placement, up.Game.Board.Spots[piece.Spot]) {
			if !felt(pieces[i].Sensor) && felt(other) && !slices.ContainsFunc(pieces, func(p placement.Standing) bool { return p.Sensor == other }) {
				pieces[i].Sensor = other
			}
		}
	}
	return pieces
}

func feelOf(m hw.Magnet) referee.Feel {
	return [...]referee.Feel{hw.None: referee.Empty, hw.Round: referee.Round, hw.Square: referee.Square}[m]
}

// refereed is a mat on a board, with its referee: the game, or an opening.
type refereed struct {
	mat          placement.Placement
	board        *board
	referee      *referee.Referee
	lastRevision int // the referee's revision when the situation last took note of it
}

func (t *Table) newRefereed(mat placement.Placement, h *engine.History, unseen []engine.Cell) refereed {
	r := refereed{mat: mat, board: &t.boards[mat.Corner.Board]}
	r.referee = referee.New(t.now, mat.Felt(), t.Settle, r.board.felt.through(mat))
	r.referee.Open(h, referee.Terms{Wait: true})
	r.referee.SetUnseen(unseen)
	r.referee.SetFaulty(t.faults.cellsOn(mat))
	return r
}

// eachRefereed yields the game, any lesson and the openings.
func (t *Table) eachRefereed(yield func(*refereed) bool) {
	if t.game != nil && !yield(&t.game.refereed) {
		return
	}
	if l := t.lobby.lesson; l != nil && l.referee != nil && !yield(&l.refereed) {
		return
	}
	for i := range t.boards {
		for _, o := range t.boards[i].openings {
			if !yield(&o.refereed) {
				return
			}
		}
	}
}

// cleared reports whether no piece stood on the mat when its board last rested.
func (r *refereed) cleared() bool {
	for _, cells := range r.mat.Game.Board.Spots {
		for _, c := range cells {
			if s := r.mat.Sensor(c); r.board.settled[s.Rank][s.File] != hw.None && !slices.Contains(r.referee.Unseen(), c) {
				return false
			}
		}
	}
	return true
}

func (t *Table) feel(c sensors.Change) {
	b := &t.boards[c.Cell.Board]
	b.felt[c.Cell.Rank][c.Cell.File] = c.Magnet
	b.changedAt, b.unsettled = t.now, true
	if t.lobby.tested != nil {
		t.lobby.tested[c.Cell] = true
	}
	for r := range t.eachRefereed {
		if cell, ok := r.mat.Cell(c.Cell); ok {
			r.referee.Feel(t.now, cell, feelOf(c.Magnet))
		}
	}
	t.changed()
}

// watchBoard follows a board's coming and going, and looks at it when it has rested.
func (t *Table) watchBoard(b *board, live bool) {
	if live != b.live {
		if update(t, &b.live, live); live {
			t.boardAnswers(b)
		} else {
			b.lostAt = t.now
		}
	}
	if live && b.unsettled && t.now-b.changedAt >= restDelay {
		if update(t, &b.unsettled, false); b.felt != b.settled {
			b.settled, b.settledAt = b.felt, b.changedAt
			t.findNearest(b)
		}
	}
}

// boardAnswers takes up a board that has begun to answer.
func (t *Table) boardAnswers(b *board) {
	first := !b.everLive
	if first {
		b.everLive, b.settled, b.unsettled = true, b.felt, false
		t.findNearest(b)
	}
	g := t.game
	if brief := !first && t.now-b.lostAt < outage; brief || g == nil || g.board != b {
		return
	}
	if first { // the pieces found at power-on are no landings
		g.refereed = t.newRefereed(g.mat, &g.History, g.Unseen)
		t.enter(g.phase)
	}
	g.referee.Wake(t.now)
	g.activeAt = t.now
	if g.awaitsBoard {
		t.unpark()
		t.advance()
	}
}
