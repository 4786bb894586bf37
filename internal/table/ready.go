package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/placement"
	"parlour/internal/referee"
	"parlour/internal/stored"
)

// bareDelay is how long a board must be empty to count as a set-up, so that
// clearing up after one game does not begin the next.
const bareDelay = 3 * time.Second

// dismantled is how many cells may differ from a set-up that is still ready: a
// move, and the beginning of its reply.
const dismantled = 4

// tickReady readies the set-ups that stand, and begins the one that is played.
func (t *Table) tickReady() {
	if t.playing() {
		return
	}
	for i := range t.boards {
		if b := &t.boards[i]; b.live && b.setUp != nil && !b.unsettled && !t.isReady(b.setUp) {
			if !b.setUp.bare || b.virgin || t.now-b.settledAt >= bareDelay {
				t.makeReady(b.setUp, nil)
			}
		}
	}
	for _, g := range t.ready {
		b := t.boardOf(g)
		if b.live && t.hearReady(g, g.referee.Tick(t.now)) {
			return
		}
		if !b.unsettled && g.referee.Moved() && t.untouched(b.settledAt) >= time.Minute {
			t.dropReady(b)
			return
		}
		t.follow(g)
	}
}

// hearReady acts on the verdicts of a ready game's referee, and reports whether
// that changed what is ready.
func (t *Table) hearReady(g *game, verdicts []referee.Verdict) bool {
	for i, v := range verdicts {
		switch {
		case v.Kind == referee.Moved:
			t.begin(g, false)
			t.hear(verdicts[i:])
			return true
		case v.Kind == referee.Restored:
			t.restored()
		case v.Kind != referee.Mismatch || t.mismatch:
		case len(v.Lift) <= 1 && len(v.Place) == 1 && !g.Game.Spins():
			t.complain(g, v) // a first move that is wrong, or long in coming
		default: // somebody is setting up something else
			t.dropReady(t.boardOf(g))
			return true
		}
	}
	return false
}

func (t *Table) isReady(s *setUp) bool {
	return slices.ContainsFunc(t.ready, func(g *game) bool { return g.setUp.start == s.start })
}

// makeReady readies a set-up in place of any other on its board: from both ends,
// if either may begin.
func (t *Table) makeReady(s *setUp, unseen []hw.Cell) {
	b := &t.boards[s.mat.Corner.Board]
	t.dropReady(b)
	start := t.Chance.shuffle(s.start)
	mats := []placement.Placement{s.mat}
	if s.mat.Game.Board.Reversible {
		mats = append(mats, placement.Placement{Game: s.mat.Game, Corner: s.mat.Corner, Turned: true})
	}
	for _, mat := range mats {
		g := t.newGame(mat, &stored.Game{History: engine.History{Game: mat.Game, Start: start}})
		g.setUp = s
		for _, sensor := range unseen {
			c, _ := mat.Cell(sensor)
			g.Unseen = append(g.Unseen, c)
		}
		t.seatReferee(g)
		g.referee.Open(t.now, referee.Terms{Wait: mat.Game.Spins()})
		t.ready = append(t.ready, g)
	}
	if !s.bare {
		t.show(nil)
		if g := t.game; g != nil && g.Over() && b.settledAt > g.endedAt {
			t.game = nil
		}
	}
	t.listUnseen()
}

func (t *Table) dropReady(b *board) {
	t.ready = slices.DeleteFunc(t.ready, func(g *game) bool { return t.boardOf(g) == b })
	t.mismatch = false
	t.listUnseen()
	t.changed()
}

func (t *Table) dropDismantled(b *board) {
	i := slices.IndexFunc(t.ready, func(g *game) bool { return t.boardOf(g) == b })
	if i < 0 {
		return
	}
	g := t.ready[i]
	if lift, place := referee.Compare(&g.Game.Board, g.Start, b.through(g.mat)); len(lift)+len(place) > dismantled+len(g.Unseen) {
		t.dropReady(b)
	}
}

// vouchSetUp readies a set-up that stands but for a sensor or two.
func (t *Table) vouchSetUp() {
	for _, id := range []hw.Board{hw.Reed, hw.Hall} {
		b := &t.boards[id]
		if s, wrong := t.nearestSetUp(b); b.live && s != nil && 0 < len(wrong) && len(wrong) <= referee.MaxUnseen {
			t.restored()
			t.makeReady(s, sensorsOf(s.mat, wrong))
			return
		}
	}
}

// freshSetUp is a set-up that has been made over the game in play, or beside it
// since it was last touched.
func (t *Table) freshSetUp() *setUp {
	g := t.game
	own := t.boardOf(g)
	for _, b := range []*board{&t.boards[hw.Reed], &t.boards[hw.Hall]} { // pieces say more than an empty board
		switch {
		case !b.live || b.setUp == nil || b.unsettled || g.referee.Wants():
		case b == own && g.referee.Moved() && !g.referee.Returning():
			return b.setUp
		case b != own && !b.setUp.bare && b.settledAt > g.activeAt && (b.settledAt > own.settledAt || g.cleared):
			return b.setUp
		}
	}
	return nil
}

// standingReady is a ready game that no hand has touched, bare or not.
func (t *Table) standingReady(bare bool) *game {
	for _, g := range t.ready {
		if g.setUp.bare == bare && !g.referee.Moved() && t.boardOf(g).live {
			return g
		}
	}
	return nil
}

// shownGame is the game that the lights are about, if any.
func (t *Table) shownGame() *game {
	if t.playing() {
		return t.game
	}
	var best *game
	for _, g := range t.ready {
		if g.referee.Begun() {
			return g
		}
		if best == nil && !g.setUp.bare {
			best = g
		}
	}
	if t.game != nil && t.game.Over() {
		return t.game
	}
	return best
}

func sensorsOf(mat placement.Placement, cells []engine.Cell) []hw.Cell {
	sensors := make([]hw.Cell, len(cells))
	for i, c := range cells {
		sensors[i] = mat.Sensor(c)
	}
	return sensors
}
