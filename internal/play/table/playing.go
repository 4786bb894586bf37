package table

import (
	"cmp"
	"slices"
	"time"

	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/live"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

const (
	// otherBoardTime is how long the table asks about a set-up on the other board after it was touched.
	otherBoardTime = 30 * time.Second

	// pauseTime is how long a game or a lesson must be left for that to be a pause.
	pauseTime = 30 * time.Second
)

// playing is the mode of a game in play. The game knows only itself, so this looks out for
// other games that are set up, and takes the game away when it is over or left.
type playing struct {
	t    *Table
	game *live.Game

	// chosenAt is when the players last chose this game over whatever else stands. A
	// set-up is asked about only if it has been touched since.
	chosenAt  time.Duration
	pressedAt time.Duration // when a button was last pressed for this game

	// menuDueBy is set while back is being held. The ending menu opens if the button is let go
	// before then, so one that has stuck opens nothing.
	menuDueBy time.Duration

	wanted       *pendingGame // the one that somebody seems to want in place of the game, or nil
	asksToChange bool         // the game can spare ok, so the players are asked whether to change
}

func newPlaying(t *Table, g *live.Game) *playing {
	p := &playing{t: t, game: g, chosenAt: t.top.Now}
	if !g.Mat.Board.EverLive { // the power has just come on, and the board may hold anything
		p.chosenAt = -1
	}
	return p
}

// leave parks the game, unless it is over. Its referee goes on following its pieces.
func (p *playing) leave() {
	t, g := p.t, p.game
	g.Leave()
	setup := setUpOf(t.numbered(g.Mat.Placement), g.Records())
	switch {
	case g.MatchGoesOn():
		t.shelf.add(setup)
	case g.Over(): // the lobby shows its result
	case t.shelf.park(setup):
		t.setUps.of(setup.Placement).adopt(setup, g.Mat)
	default:
		g.Mat.Remove()
	}
}

func (p *playing) step() {
	t, g := p.t, p.game
	own, other := t.setUps.of(g.Mat.Placement), t.setUps.otherThan(g.Mat.Board)
	p.followOwnBoard(own)
	other.follow(anySetUp)
	if pending := other.likeliest(); pending != nil && !pending.resumes() {
		other.read(pending)
	}
	covered := p.isCoveredBy(own.likeliest())
	if pending := own.likeliest(); pending != nil && (covered || !pending.resumes()) {
		// A legal move continues a parked game whose position has taken this one's place.
		if v := own.read(pending); pending.resumes() && v.Kind == referee.Played {
			t.resume(pending.setUp, v)
			return
		}
	}

	moves := len(g.Moves)
	g.Step(covered)
	if len(g.Moves) > moves { // the players play on, so no game on the other board was meant
		other.drop(func(pending *pendingGame) bool { return isNew(pending) && pending.played() })
	}
	if g.Ending.Code == stored.Withdrawn { // its set-up stands, and a hand may be about to lift a piece
		own.follow(anySetUp)
	}
	switch {
	case g.Over():
		p.showResult()
	case g.Abandoned():
		t.become(func() mode { return &lobby{t: t} })
	default:
		p.openMenuIfDue()
		p.askAboutChange(own, other)
	}
}

func (p *playing) openMenuIfDue() {
	top := p.t.top
	switch {
	case top.Now >= p.menuDueBy:
		tabletop.Update(top, &p.menuDueBy, 0)
	case !top.Down[hw.Back]:
		p.menuDueBy = 0
		p.t.ask(newEndingMenu(top, p.game))
	}
}

func (p *playing) showResult() {
	p.t.become(func() mode { return lobbyAfter(p.t, p.game) })
}

// followOwnBoard looks for another set-up on the game's own board. There is none while the
// game can account for its pieces, unless its moves were only the pieces of a parked game
// being put back, one by one.
func (p *playing) followOwnBoard(b *boardSetUps) {
	g := p.game
	accountedFor := g.Mat.Status().Wrong == 0 && !g.Restoring
	if accountedFor {
		b.drop(func(pending *pendingGame) bool { return pending.resumes() && pending.status().Moved })
	}
	// A twin is a parked game whose pieces, put back one by one, could have been this game's moves.
	isTwin := func(setup *setUp) bool {
		isParkedOfThisKind := setup.resumes() && setup.Game == g.Game
		return isParkedOfThisKind && !setup.isEmptyBoard && setup.beginsEmpty()
	}
	switch {
	case g.Stands():
		if !slices.ContainsFunc(b.pendingGames, (*pendingGame).inHand) { // or the game may stand only until that piece lands
			b.drop(func(pending *pendingGame) bool { return !isTwin(pending.setUp) })
		}
		b.follow(isTwin)
	case accountedFor && b.touchedWithin(heldTime): // a piece is in the hand, and the rest are no set-up
		b.follow(func(*setUp) bool { return false })
	case g.Restoring: // an empty board is on the way to the position
		b.follow(func(setup *setUp) bool { return !setup.isEmptyBoard && b.SettledAt > p.chosenAt })
	default:
		b.follow(anySetUp)
	}
}

// isCoveredBy reports whether a pending game has taken the place of the game's pieces.
func (p *playing) isCoveredBy(pending *pendingGame) bool {
	isSetUp := pending != nil && pending.status().Wrong == 0 && !pending.onlyEmpty()
	return isSetUp && !p.game.Stands() && !p.game.Mat.Status().OwnPieces
}

// askAboutChange asks whether to change to the set-up that was touched last, if ok can be spared.
func (p *playing) askAboutChange(own, other *boardSetUps) {
	over, beside := p.wantedOnOwnBoard(own), p.wantedOnOtherBoard(other)
	replaced := over != nil && !p.game.Stands()
	wanted := cmp.Or(over, beside)
	if over != nil && beside != nil {
		clearedForAParkedGame := over.onlyEmpty() && beside.continues != nil
		if other.SettledAt > own.SettledAt || clearedForAParkedGame {
			wanted = beside
		}
	}
	tabletop.Update(p.t.top, &p.wanted, wanted)
	tabletop.Update(p.t.top, &p.asksToChange, wanted != nil && (replaced || !p.game.NeedsOK()))
	if p.asksToChange && p.t.dialog == nil && p.menuDueBy == 0 {
		p.t.ask(changeOfGame{p})
	}
}

// wantedOnOwnBoard is a pending game on the game's own board that somebody seems to want, or nil.
func (p *playing) wantedOnOwnBoard(b *boardSetUps) *pendingGame {
	pending := b.likeliest()
	switch {
	case pending == nil, pending.status().Wrong > 0, b.SettledAt <= p.chosenAt:
		return nil
	case p.game.Stands() && !pending.resumes():
		return nil
	case p.game.Mat.Status().OwnPieces: // as when a strict game's first move is slid back
		return nil
	case pending.onlyEmpty() && b.touchedWithin(heldTime):
		return nil
	}
	return pending
}

// wantedOnOtherBoard is the same on the other board. It must have been touched a moment ago, and
// since the game was. Clearing the game away counts as asking for a parked one there.
func (p *playing) wantedOnOtherBoard(b *boardSetUps) *pendingGame {
	pending, g := b.likeliest(), p.game
	switch {
	case pending == nil, pending.status().Wrong > 0, pending.onlyEmpty():
		return nil
	case pending.continues != nil && g.WasCleared():
		if clearedAt := g.Mat.Board.SettledAt; clearedAt <= p.chosenAt || p.t.top.Now-clearedAt >= otherBoardTime {
			return nil
		}
	case !b.touchedWithin(otherBoardTime), b.SettledAt <= max(p.chosenAt, b.AnsweredAt):
		return nil
	case b.SettledAt <= max(g.TouchedAt(), p.pressedAt) && !g.Empty():
		return nil
	}
	return pending
}

func (p *playing) buttons() situation.Buttons {
	b := p.game.Buttons()
	b[hw.Back].Hold = command.AskToGiveUp
	return b
}

func (p *playing) do(c command.Command) {
	t, g := p.t, p.game
	switch c.Verb {
	case command.AskToGiveUp:
		p.menuDueBy = t.top.Now + menuTime
	case command.Switch:
		p.switchTo(p.wanted)
	case command.PlayOn:
		p.chosenAt = t.top.Now
	case command.Pause: // pausing frees ok for another game, so it does not count as playing this one
		g.Do(c)
	default:
		p.pressedAt = t.top.Now
		g.Do(c)
		if g.Over() {
			p.showResult()
		}
	}
}

// switchTo parks the game for a pending game.
func (p *playing) switchTo(pending *pendingGame) {
	t := p.t
	if pending.continues != nil {
		t.resume(pending.setUp, referee.Verdict{})
		return
	}
	t.setUps.drop(func(other *pendingGame) bool { return isNew(other) && other.Mat.Board != pending.Mat.Board })
	t.toLobby().switchTo(pending)
}

func (p *playing) describe(s *situation.Situation) {
	g := p.game
	g.Describe(s)
	s.State, s.InPlay = situation.StatePlaying, true
	s.GivesWay = p.t.shelf.givesWay(g.Records())
	if p.wanted != nil {
		s.Other, s.Continues = p.wanted.Game, p.wanted.continues != nil
	}
	if pending := p.t.setUps.otherThan(g.Mat.Board).likeliest(); pending != nil && pending.continues != nil && pending.status().Wrong == 0 {
		s.ParkedBeside = pending.Game
	}
	if p.menuDueBy != 0 {
		s.Code = situation.LetGo
	}
	if p.t.faults.silences(g.Mat.Board) {
		s.State, s.Code = situation.StateFaulty, situation.BoardSilent
	}
}

func (p *playing) activity() activity {
	g := p.game
	leftAlone := p.t.top.Untouched(g.TouchedAt(), g.EnteredAt()) >= pauseTime
	canSpareButtons := leftAlone && !g.ClockRuns() && !g.NeedsOK()
	a := activity{
		usedAt:     g.TouchedAt(),
		atPause:    g.Paused || canSpareButtons,
		replayable: g.AtRest(),
	}
	a.watched[g.Mat.Board.ID] = true
	if pending := p.t.setUps.otherThan(g.Mat.Board).likeliest(); pending != nil && !pending.isEmptyBoard {
		a.watched[pending.Mat.Board.ID] = p.t.top.Now-pending.Mat.Board.SettledAt < otherBoardTime
	}
	return a
}
