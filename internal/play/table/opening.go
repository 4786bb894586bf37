package table

import (
	"cmp"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/referee"
)

// mostAstray is how many pieces may be astray in a set-up that is still ready.
const mostAstray = 2

// opening is a set-up that stands, seen from one end. Moves made from it while
// another game is in play wait here.
type opening struct {
	*setUp
	refereed
	history engine.History
	madeAt  time.Duration
}

// isReady reports whether the nearest set-up has its openings.
func (b *board) isReady() bool {
	o := b.opening()
	return o != nil && o.start == b.nearest.start && len(o.history.Moves) == 0
}

// ready takes up a set-up that stands. Its pieces put an end to a result that was showing,
// and to a preview, unless another game has been asked for since they were set up.
func (t *Table) ready(s *setUp, unseen []hw.Cell) {
	if t.makeOpenings(s, unseen); s.bare {
		return
	}
	setUpAt := t.boards[s.Corner.Board].settledAt
	if p := t.lobby.preview; p != nil && (p.Game == s.Game || setUpAt >= t.pressedAt) {
		t.lobby.preview = nil
	}
	if g := t.game; g != nil && g.showsResult() && setUpAt > g.since {
		t.game = nil
	}
}

// makeOpenings makes a set-up's openings, in place of any other on its board: from both
// ends, if either may begin.
func (t *Table) makeOpenings(s *setUp, unseen []hw.Cell) {
	b, start := &t.boards[s.Corner.Board], s.start
	t.drop(b)
	if s.usual() {
		start = t.Chance.shuffle(s.Game, start, t.Rules)
	}
	for _, turned := range []bool{false, true} {
		if turned && !(s.Game.Board.Reversible && s.usual()) {
			break
		}
		o, mat := &opening{setUp: s, history: engine.History{Game: s.Game, Start: start}, madeAt: t.now}, s.Placement
		mat.Turned = turned
		o.refereed = t.newRefereed(mat, &o.history, cellsOf(mat, unseen))
		o.open()
		b.openings = append(b.openings, o)
	}
	t.changed()
}

func (o *opening) played() bool { return len(o.history.Moves) > 0 || o.referee.Begun() }

// inHand reports whether a move has been begun, and its piece has yet to land.
func (o *opening) inHand() bool { return o.referee.Begun() && !o.referee.Exact() }

// onlyEmpty reports whether it is an empty board on which nothing has been played.
func (o *opening) onlyEmpty() bool { return o.bare && !o.played() }

// likelier reports whether one end has the better story. Of two that have none, it is
// the one whose piece was touched.
func (o *opening) likelier(other *opening) bool {
	if cost, rival := o.referee.Cost(), other.referee.Cost(); cost != rival {
		return cost < rival
	}
	return other.referee.Reason() == engine.OutOfTurn && o.referee.Reason() != engine.OutOfTurn
}

func (o *opening) open() {
	_, over := o.history.Result()
	terms := referee.Terms{Wait: over}
	if o.Game.Spins() {
		terms = referee.Terms{Wait: true, Otherwise: referee.LeadFirst}
	}
	o.referee.Open(&o.history, terms)
}

// drop forgets a board's openings.
func (t *Table) drop(b *board) {
	for _, o := range b.openings {
		if t.changed(); t.mismatched == o.referee {
			t.restored()
		}
	}
	b.openings = nil
}

// stepOpening follows the referee of the likelier end. With no game in play, the
// first move begins one.
func (t *Table) stepOpening(b *board) {
	if ends := b.openings; len(ends) > 1 && ends[1].likelier(ends[0]) {
		if ends[0], ends[1] = ends[1], ends[0]; t.mismatched == ends[1].referee {
			t.restored()
		}
	}
	o := b.openings[0]
	if wrong := o.referee.Wrong(); !b.unsettled && (wrong > mostAstray || wrong > 0 && !t.lobby.attended) {
		t.drop(b)
		return
	}
	switch v := o.referee.Tick(t.now); v.Kind {
	case referee.Played:
		o.history.Moves, b.openings = append(o.history.Moves, *v.Move), b.openings[:1]
		if o.open(); !t.inPlay() {
			t.begin(o, false)
		}
	case referee.Mismatch: // a first move that is wrong or long in coming, unless it is another set-up
		if g := o.referee.Guide(nil); !t.inPlay() && !o.Game.Spins() && len(g.Lift) <= 1 && len(g.Place) == 1 {
			t.callMismatch(&o.refereed)
		}
	}
	update(t, &o.lastRevision, o.referee.Revision())
}

// shownOpening is the opening that the lights are about, if any: one that is on offer, or
// else the last touched of those that are being played or whose pieces stand.
func (t *Table) shownOpening() (shown *opening) {
	for i := range t.boards {
		switch o := t.boards[i].opening(); {
		case o == nil || !o.board.live:
		case o == t.lobby.offer:
			return o
		case shown != nil && shown.board.changedAt > o.board.changedAt:
		case o.referee.Begun(), o.referee == t.mismatched, !o.bare && o.referee.Wrong() == 0:
			shown = o
		}
	}
	return shown
}

// standingOpening is the opening that ok could begin: a set-up of pieces, or else
// an empty board, unless another game is being set up.
func (t *Table) standingOpening() (standing *opening) {
	if o := t.shownOpening(); o != nil {
		if o.referee.Moved() {
			return nil
		}
		return o
	}
	for i := range t.boards {
		o := t.boards[i].opening()
		if o == nil || !o.board.live || !o.referee.Undisturbed() {
			continue
		}
		if standing == nil || standing.bare {
			standing = o
		}
	}
	if wanted := cmp.Or(t.lobby.preview, t.nearlySetUp()); standing != nil && standing.bare && wanted != nil && wanted.Game != standing.Game {
		return nil
	}
	return standing
}

// vouchable is a board whose set-up would stand but for a sensor or two, or nil.
func (t *Table) vouchable() *board {
	for _, id := range []hw.Board{hw.Reed, hw.Hall} {
		b := &t.boards[id]
		o := b.opening()
		nearly := b.live && b.nearest != nil && 0 < len(b.wrong) && len(b.wrong) <= referee.MaxUnseen
		if nearly && (o == nil || o.referee.Moved() && !o.carried()) {
			return b
		}
	}
	return nil
}

// carried reports whether a piece of the set-up has been put down elsewhere.
func (o *opening) carried() bool {
	lift, place := referee.Compare(&o.Felt().Board, o.start, o.board.felt.through(o.mat))
	return len(lift) > 0 && len(place) > 0
}
