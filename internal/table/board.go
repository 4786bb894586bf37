package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/placement"
	"parlour/internal/referee"
	"parlour/sensors"
)

const (
	// surveyDelay is how long a board must rest for a change to count as a touch,
	// so that a flickering sensor cannot keep a game from parking.
	surveyDelay = 150 * time.Millisecond

	// outage is the shortest silence of a board in which a move could be made.
	outage = 250 * time.Millisecond
)

type magnets [hw.MaxSide][hw.MaxSide]hw.Magnet

// board is what the table knows of a sensor board, whatever game lies on it.
type board struct {
	id hw.Board

	live      bool
	everLive  bool
	lostAt    time.Duration
	felt      magnets
	changedAt time.Duration
	unsettled bool

	// The board as it last rested.
	settled   magnets
	settledAt time.Duration
	virgin    bool   // it has been empty since power-on
	setUp     *setUp // that stands on it
}

// setUp is a start position on a board.
type setUp struct {
	mat   placement.Placement
	start engine.Position
	bare  bool // it is an empty board
}

func (t *Table) boardOf(g *game) *board { return &t.boards[g.mat.Corner.Board] }

// through is the board as the referee of a game on it feels it.
func (b *board) through(mat placement.Placement) func(engine.Cell) referee.Feel {
	return func(c engine.Cell) referee.Feel {
		s := mat.Sensor(c)
		return feelOf(b.felt[s.Rank][s.File])
	}
}

func feelOf(m hw.Magnet) referee.Feel {
	return [...]referee.Feel{hw.None: referee.Empty, hw.Round: referee.Round, hw.Square: referee.Square}[m]
}

// clear reports whether no piece stood on a game's cells when the board last rested.
func (b *board) clear(g *game) bool {
	for _, cells := range g.Game.Board.Spots {
		for _, c := range cells {
			if s := g.mat.Sensor(c); b.settled[s.Rank][s.File] != hw.None && !g.overlooks(c) {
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
	if t.test != nil {
		t.test.touch(c.Cell)
	}
	if t.game != nil {
		t.game.feel(t.now, c)
	}
	for _, g := range t.ready {
		g.feel(t.now, c)
	}
	t.changed()
}

// survey follows a board's coming and going, and looks at it when it has rested.
func (t *Table) survey(b *board, live bool) {
	if live != b.live {
		b.live = live
		t.changed()
		if live {
			t.revive(b)
		} else {
			b.lostAt = t.now
		}
	}
	if !live || !b.unsettled || t.now-b.changedAt < surveyDelay {
		return
	}
	b.unsettled = false
	if b.felt != b.settled {
		b.settled, b.settledAt, b.virgin = b.felt, b.changedAt, false
		t.look(b)
	}
}

// revive takes up a board that has begun to answer.
func (t *Table) revive(b *board) {
	g := t.game
	if g != nil && t.boardOf(g) != b {
		g = nil
	}
	switch {
	case !b.everLive:
		b.everLive, b.settled, b.virgin = true, b.felt, b.felt == magnets{}
		if g != nil {
			// The pieces found at power-on are no landings.
			t.seatReferee(g)
			t.open(g)
			if g.resumed {
				g.referee.Wake(t.now)
			}
		}
		t.look(b)
	case g != nil && t.now-b.lostAt >= outage:
		g.referee.Wake(t.now)
	}
	if g != nil && !g.Over() && (!g.parked || g.stranded) && t.now-b.lostAt >= outage {
		g.activeAt = t.now
		t.wake()
		t.open(g)
	}
}

// look finds what has been set up on a board, or that it has been cleared.
func (t *Table) look(b *board) {
	b.setUp = nil
	if s, wrong := t.nearestSetUp(b); s != nil && len(wrong) == 0 {
		b.setUp = s
	}
	if g := t.game; g != nil && t.boardOf(g) == b {
		g.cleared = b.clear(g)
	}
	t.dropDismantled(b)
	t.changed()
}

// nearestSetUp is the set-up with the fewest wrong cells among the games offered
// on a board, or nil if there are none.
func (t *Table) nearestSetUp(b *board) (nearest *setUp, wrong []engine.Cell) {
	for _, offer := range t.Games {
		if offer.Corner.Board != b.id || !t.recognises(offer) {
			continue
		}
		start, cells := referee.Nearest(offer.Game, b.through(offer.Placement))
		if nearest == nil || len(cells) < len(wrong) {
			nearest, wrong = &setUp{offer.Placement, start, offer.bare()}, cells
		}
	}
	return nearest, wrong
}

// recognises reports whether a game's set-up is looked for. An empty board can be
// the beginning of any set-up, so a game that starts from one must have its board
// to itself, or be the one that next is showing.
func (t *Table) recognises(offer Offer) bool {
	shares := func(other Offer) bool { return other.Game != offer.Game && other.Corner.Board == offer.Corner.Board }
	return !offer.bare() || !slices.ContainsFunc(t.Games, shares) || t.preview != nil && t.preview.Game == offer.Game
}

// bare reports whether the game starts from an empty board.
func (o Offer) bare() bool {
	return !slices.ContainsFunc(o.Game.Starts[0].Pieces(), func(p engine.Piece) bool { return p.Spot != engine.Off })
}

// show lights a game's set-up, or with nil none.
func (t *Table) show(offer *Offer) {
	before := t.preview
	t.preview = offer
	for _, o := range []*Offer{before, offer} {
		if o != nil && o.bare() {
			b := &t.boards[o.Corner.Board]
			if !t.recognises(*o) {
				t.dropReady(b)
			}
			t.look(b)
		}
	}
}
