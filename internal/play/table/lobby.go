package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/referee"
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
	level      int              // of the computer, or 0 for a person
	chosen     *command.Choices // for the next game, or nil
	preview    *setUp           // that is lit
	offer      *opening         // for which ok would leave the game
	tested     map[hw.Cell]bool // the cells touched in the sensor test; nil outside it
	lesson     *lesson
	leftMatch  bool // lately
	attended   bool // somebody has touched the table lately
	invitation invitation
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

// looksFor reports whether a game's usual set-ups are recognised without being asked for.
// An empty board can be the beginning of any set-up, so it is not looked for on a board
// that others share, unless that board is there for its sake.
func (t *Table) looksFor(o Offer) bool {
	shares := func(other Offer) bool { return other.Game != o.Game && other.Corner.Board == o.Corner.Board }
	return o.Felt().Board.Shapes || !o.setUp(o.Game.Starts[0]).bare || !slices.ContainsFunc(t.Games, shares)
}

// findNearest finds the set-up that a board is most like.
func (t *Table) findNearest(b *board) {
	b.nearest = nil
	try := func(o Offer, starts ...engine.Position) {
		if o.Corner.Board != b.id {
			return
		}
		if start, wrong := referee.Nearest(&o.Felt().Board, starts, b.settled.through(o.Placement)); b.nearest == nil || len(wrong) < len(b.wrong) {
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
	if o := b.opening(); o != nil {
		try(o.Offer, o.start)
	}
	for _, o := range t.Games {
		if t.looksFor(o) {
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
	if update(t, &l.attended, untouched < forgetTime); !l.attended {
		l.preview, l.tested, l.leftMatch = nil, nil, false
	}
	if untouched >= parkUntouched {
		update(t, &l.level, 0)
		update(t, &l.chosen, nil)
	}
	t.stepTerms(untouched)
	for i := range t.boards {
		if b := &t.boards[i]; b.live {
			t.stepBoard(b)
		}
	}
	update(t, &l.offer, t.findOffer())
	update(t, &l.invitation, t.invitation())
}

// stepBoard makes, follows and drops a board's openings.
func (t *Table) stepBoard(b *board) {
	g := t.game
	underGame := t.playsOn(b)
	// Its pieces may be only in the hand, if the game can account for them all.
	mayBeHeld := underGame && g.referee.Wrong() == 0 && t.now-b.settledAt < clearedTime
	setUpStands := b.setUpStands() && !mayBeHeld
	switch {
	case t.lobby.tested != nil, t.lobby.teachesOn(b):
		t.drop(b)
	case underGame && g.stands():
		if !slices.ContainsFunc(b.openings, (*opening).inHand) { // or the game may stand only until that piece lands
			t.drop(b)
		}
	case setUpStands && !b.isReady():
		t.ready(b.nearest, nil)
	case setUpStands && b.opening().madeAt < b.changedAt: // what was touched before is no part of a first move
		t.makeOpenings(b.nearest, nil)
	case len(b.openings) > 0:
		t.stepOpening(b)
	}
}

// findOffer finds the opening that ok should make the game. Only the one that was
// touched last is considered: while it must wait, no older one takes its place.
func (t *Table) findOffer() *opening {
	var last *opening
	for i := range t.boards {
		if o := t.wantedOn(&t.boards[i]); o != nil && (last == nil || o.board.settledAt > last.board.settledAt) {
			last = o
		}
	}
	switch {
	case last == nil:
		return nil
	case !t.inPlay() && len(last.history.Moves) == 0: // it begins as any game does
		return nil
	case t.inPlay() && t.keepsOK():
		return nil
	}
	return last
}

// wantedOn is a board's opening if somebody seems to want it, or nil. It must have been
// set up over any game in play, or beside it since that was last touched.
func (t *Table) wantedOn(b *board) *opening {
	o, g := b.opening(), t.game
	if !b.live || o == nil || o.referee.Wrong() > 0 {
		return nil
	}
	wanted := !o.onlyEmpty()
	switch {
	case !t.inPlay():
	case b == g.board:
		wanted = !g.stands() && (wanted || t.now-b.settledAt >= clearedTime)
	default:
		wanted = wanted && (g.empty || b.settledAt > max(g.activeAt, g.board.settledAt))
	}
	if !wanted {
		return nil
	}
	return o
}

// keepsOK reports whether the game in play has its own use for ok, and has been neither
// left alone nor set up over.
func (t *Table) keepsOK() bool {
	g := t.game
	return g.awaitsOK() && t.untouched(g.board.settledAt) < leftTime && t.wantedOn(g.board) == nil
}

// show lights a set-up.
func (t *Table) show(s *setUp) {
	t.lobby.preview = s
	t.findNearest(&t.boards[s.Corner.Board])
}

// showNext lights the set-up after the one now showing or ready. A game has one for
// each way in which its mat is printed.
func (t *Table) showNext() {
	showing := t.lobby.preview
	if o := t.shownOpening(); showing == nil && o != nil {
		showing = o.setUp
	}
	i := slices.IndexFunc(t.Games, func(o Offer) bool { return showing != nil && o.Game == showing.Game })
	if i >= 0 {
		if start := nextMat(showing.Game, showing.start); start != nil {
			t.show(t.Games[i].setUp(start))
			return
		}
	}
	if len(t.Games) > 0 {
		next := t.Games[(i+1)%len(t.Games)]
		t.show(next.setUp(next.Game.Starts[0]))
	}
}

// nextMat is the first of a game's starts on the mat that follows the one for this start, or nil.
func nextMat(g *engine.Game, start engine.Position) engine.Position {
	mat, passed := g.Board.Art(start), false
	for _, other := range g.Starts {
		same := slices.EqualFunc(mat, g.Board.Art(other), sameFigure)
		if passed && !same {
			return other
		}
		passed = same
	}
	return nil
}

// sameFigure takes under half the time of reflect.DeepEqual, and the scan waits for it.
func sameFigure(a, b engine.Figure) bool {
	return slices.Equal(a.Points, b.Points) && a.Size == b.Size && a.Text == b.Text && a.Fill == b.Fill && a.Stroke == b.Stroke && a.Width == b.Width
}
