package table

import (
	"cmp"
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/referee"
)

// dismantled is how many pieces may be astray in a set-up that is still ready.
const dismantled = 2

// opening is a set-up that stands, seen from one end. Moves made from it while
// another game is in play wait here.
type opening struct {
	*setUp
	refereed
	history engine.History
}

// isReady reports whether the nearest set-up has its openings.
func (b *board) isReady() bool {
	return len(b.openings) > 0 && b.openings[0].start == b.nearest.start && len(b.openings[0].history.Moves) == 0
}

// ready makes a set-up's openings, in place of any other on its board: from both
// ends, if either may begin.
func (t *Table) ready(s *setUp, unseen []hw.Cell) {
	b, start := &t.boards[s.Corner.Board], s.start
	t.drop(b)
	if s.usual() {
		start = t.Chance.shuffle(s.Game, start, t.Rules)
	}
	for _, turned := range []bool{false, true} {
		if turned && !(s.Game.Board.Reversible && s.usual()) {
			break
		}
		o, mat := &opening{setUp: s, history: engine.History{Game: s.Game, Start: start}}, s.Placement
		mat.Turned = turned
		o.refereed = t.newRefereed(mat, &o.history, cellsOf(mat, unseen))
		o.open()
		b.openings = append(b.openings, o)
	}
	if !s.bare {
		t.lobby.preview = nil
		if g := t.game; g != nil && g.showsResult() && b.settledAt > g.since {
			t.game = nil
		}
	}
	t.changed()
}

func (o *opening) played() bool { return len(o.history.Moves) > 0 || o.referee.Begun() }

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
		if t.changed(); t.disputed == o.referee {
			t.restored()
		}
	}
	b.openings = nil
}

// stepOpening hears the referee of the likelier end. With no game in play, the
// first move begins one.
func (t *Table) stepOpening(b *board) {
	if ends := b.openings; len(ends) > 1 && ends[1].likelier(ends[0]) {
		if ends[0], ends[1] = ends[1], ends[0]; t.disputed == ends[1].referee {
			t.restored()
		}
	}
	o := b.openings[0]
	if wrong := o.referee.Wrong(); !b.unsettled && (wrong > dismantled || wrong > 0 && !t.lobby.watched) {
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
			t.complain(&o.refereed)
		}
	}
	update(t, &o.guided, o.referee.Revision())
}

// shownOpening is the opening that the lights are about, if any: one that is on offer, or
// else the last touched of those that are being played or whose pieces stand.
func (t *Table) shownOpening() (shown *opening) {
	for i := range t.boards {
		if b := &t.boards[i]; b.live && len(b.openings) > 0 {
			switch o := b.openings[0]; {
			case o == t.lobby.offer:
				return o
			case shown != nil && shown.board.changedAt > b.changedAt:
			case o.referee.Begun() || o.referee == t.disputed || !o.bare && o.referee.Wrong() == 0:
				shown = o
			}
		}
	}
	return shown
}

// standingOpening is the opening that ok could begin: a set-up of pieces, or else
// an empty board, unless another game is being set up.
func (t *Table) standingOpening() (standing *opening) {
	if o := t.shownOpening(); o != nil && !o.referee.Moved() {
		return o
	} else if o != nil {
		return nil
	}
	for i := range t.boards {
		if b := &t.boards[i]; b.live && len(b.openings) > 0 && b.openings[0].referee.Undisturbed() && (standing == nil || standing.bare) {
			standing = b.openings[0]
		}
	}
	if wanted := cmp.Or(t.lobby.preview, t.nearlySetUp()); standing != nil && standing.bare && wanted != nil && wanted.Game != standing.Game {
		return nil
	}
	return standing
}

// excusable is a board whose set-up would stand but for a sensor or two, or nil.
func (t *Table) excusable() *board {
	i := slices.IndexFunc([]hw.Board{hw.Reed, hw.Hall}, func(id hw.Board) bool {
		b := &t.boards[id]
		return b.live && b.nearest != nil && 0 < len(b.wrong) && len(b.wrong) <= referee.MaxUnseen &&
			(len(b.openings) == 0 || b.openings[0].referee.Moved() && !b.openings[0].carried())
	})
	if i < 0 {
		return nil
	}
	return &t.boards[1-i]
}

// carried reports whether a piece of the set-up has been put down elsewhere.
func (o *opening) carried() bool {
	lift, place := referee.Compare(&o.Felt().Board, o.start, o.board.through(o.mat))
	return len(lift) > 0 && len(place) > 0
}
