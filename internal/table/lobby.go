package table

import (
	"reflect"
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/command"
	"parlour/internal/referee"
)

const (
	// forgetTime is how long the lobby shows something to nobody.
	forgetTime = time.Minute

	// clearedTime is how long the game's own board must be empty for that to be a
	// set-up, and not its pieces in the hand.
	clearedTime = 3 * time.Second

	// leftTime is how long a game that waits for ok must be left before ok goes to
	// a game on the other board.
	leftTime = 30 * time.Second
)

// lobby is the choices for the next game.
type lobby struct {
	level     int              // of the computer, or 0 for a person
	chosen    *command.Choices // for the next game, or nil
	preview   *setUp           // that is lit
	offer     *opening         // for which ok would leave the game
	tested    map[hw.Cell]bool // the cells touched in the sensor test; nil outside it
	lesson    *lesson
	leftMatch bool // lately
	watched   bool // somebody has touched the table lately
	showing   invitation
}

func (l *lobby) teachesOn(b *board) bool { return l.lesson != nil && l.lesson.board == b }

// offerOf finds a game among those that can be started.
func (t *Table) offerOf(game *engine.Game) (o Offer, offered bool) {
	if i := slices.IndexFunc(t.Games, func(o Offer) bool { return o.Game == game }); i >= 0 {
		return t.Games[i], true
	}
	return o, false
}

// setUp is a start position on a mat.
type setUp struct {
	Offer
	start engine.Position
	bare  bool // it is an empty board
}

func (o Offer) setUp(start engine.Position) *setUp {
	return &setUp{o, start, len(o.Lay(start)) == 0}
}

// usual reports whether the rules give the set-up, and not the players.
func (s *setUp) usual() bool { return slices.Contains(s.Game.Starts, s.start) }

// look finds the set-up that a board is most like.
func (t *Table) look(b *board) {
	b.nearest = nil
	try := func(o Offer, starts ...engine.Position) {
		if o.Corner.Board != b.id {
			return
		}
		if start, wrong := referee.Nearest(&o.Felt().Board, starts, b.through(o.Placement)); b.nearest == nil || len(wrong) < len(b.wrong) {
			b.nearest, b.wrong = o.setUp(start), wrong
		}
	}
	if s := t.lobby.preview; s != nil {
		try(s.Offer, s.start)
	}
	if c := t.lobby.chosen; c != nil && c.Position != nil { // however long it takes to set up
		if o, offered := t.offerOf(c.Game); offered {
			try(o, c.Position)
		}
	}
	if len(b.openings) > 0 {
		try(b.openings[0].Offer, b.openings[0].start)
	}
	for _, o := range t.Games {
		// An empty board can be the beginning of any set-up, so it is not looked for
		// on a board that others share, unless that board is there for its sake.
		shares := func(other Offer) bool { return other.Game != o.Game && other.Corner.Board == b.id }
		if o.Felt().Board.Shapes || !o.setUp(o.Game.Starts[0]).bare || !slices.ContainsFunc(t.Games, shares) {
			try(o, o.Game.Starts...)
		}
	}
	if g := t.game; g != nil && g.board == b {
		g.empty = g.cleared()
	}
	if t.lobby.teachesOn(b) {
		t.lookAtLesson()
	}
	t.changed()
}

// nearlySetUp reports whether a set-up of pieces lacks only its last few.
func (b *board) nearlySetUp() bool {
	return b.live && b.nearest != nil && len(b.wrong) > 0 && len(b.wrong) <= min(4, len(b.nearest.Lay(b.nearest.start))/3)
}

// stepLobby readies the set-ups that stand, follows what is played from them, and
// ends what people have walked away from.
func (t *Table) stepLobby() {
	l := &t.lobby
	untouched := t.untouched(t.boards[hw.Hall].settledAt, t.boards[hw.Reed].settledAt)
	if update(t, &l.watched, untouched < forgetTime); !l.watched {
		l.preview, l.tested, l.leftMatch = nil, nil, false
	}
	if untouched >= parkUntouched {
		update(t, &l.level, 0)
		update(t, &l.chosen, nil)
	}
	t.stepTerms(untouched)
	for i := range t.boards {
		b := &t.boards[i]
		switch taken := t.inPlay() && t.game.board == b; {
		case !b.live:
		case l.tested != nil, l.teachesOn(b), taken && t.game.stands():
			t.drop(b)
		case !b.unsettled && b.nearest != nil && len(b.wrong) == 0 && !b.isReady() &&
			(!taken || t.game.referee.Wrong() > 0 || t.now-b.settledAt >= clearedTime):
			t.ready(b.nearest, nil)
		case len(b.openings) > 0:
			t.stepOpening(b)
		}
	}
	update(t, &l.offer, t.findOffer())
	update(t, &l.showing, t.invitation())
}

// findOffer finds the opening that ok should make the game, on the board that was
// touched last.
func (t *Table) findOffer() (offer *opening) {
	for i := range t.boards {
		b := &t.boards[i]
		if b.live && len(b.openings) > 0 && t.offers(b.openings[0]) && (offer == nil || b.settledAt > offer.board.settledAt) {
			offer = b.openings[0]
		}
	}
	return offer
}

// offers reports whether an opening was set up over the game in play, or beside it
// since it was last touched.
func (t *Table) offers(o *opening) bool {
	g, b := t.game, o.board
	switch played := o.played(); {
	case o.referee.Wrong() > 0:
		return false
	case !t.inPlay():
		return len(o.history.Moves) > 0
	case b == g.board:
		return !o.bare || played || t.now-b.settledAt >= clearedTime
	case o.bare && !played, b.settledAt <= max(g.activeAt, g.board.settledAt) && !g.empty:
		return false
	}
	return !g.awaitsOK() || t.untouched(g.board.settledAt) >= leftTime
}

// show lights a set-up.
func (t *Table) show(s *setUp) {
	t.lobby.preview = s
	t.look(&t.boards[s.Corner.Board])
}

// showNext lights the set-up after the one now showing or ready. A game has one for
// each way in which its mat is printed.
func (t *Table) showNext() {
	showing := t.lobby.preview
	if o := t.shownOpening(); showing == nil && o != nil {
		showing = o.setUp
	}
	alike := func(a, b *setUp) bool {
		return a.Game == b.Game && reflect.DeepEqual(a.Game.Board.Art(a.start), b.Game.Board.Art(b.start))
	}
	var all []*setUp
	for _, o := range t.Games {
		for _, start := range o.Game.Starts {
			if s := o.setUp(start); len(all) == 0 || !alike(all[len(all)-1], s) {
				all = append(all, s)
			}
		}
	}
	if i := slices.IndexFunc(all, func(s *setUp) bool { return showing != nil && alike(s, showing) }); len(all) > 0 {
		t.show(all[(i+1)%len(all)])
	}
}
