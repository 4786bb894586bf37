package table

import (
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
	// offerTime is how long a set-up on the other board is offered after it was touched.
	offerTime = 30 * time.Second

	// pauseTime is how long a game or a lesson must be left for that to be a pause.
	pauseTime = 30 * time.Second
)

// playing is the mode of a game in play. The game knows only itself, so this looks out for
// other games that are set up, and takes the game away when it is over or left.
type playing struct {
	t    *Table
	game *live.Game

	// chosenAt is when the players last chose this game over whatever else stands. A
	// set-up is offered only if it has been touched since.
	chosenAt  time.Duration
	pressedAt time.Duration // a button, for this game

	// menuDueBy is set while back is being held. The ending menu opens when it comes up in
	// time, which a button that has stuck does not.
	menuDueBy time.Duration

	beside  *opening // that somebody has set up in place of the game, or nil
	offered bool     // the game can spare ok for it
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
	up := setUpOf(t.numbered(g.Mat.Placement), g.Records())
	switch {
	case g.MatchGoesOn():
		t.shelf.add(up)
	case g.Over(): // the lobby shows its result
	case t.shelf.park(up):
		t.setUps.of(up.Placement).adopt(up, g.Mat)
	default:
		g.Mat.Remove()
	}
}

func (p *playing) step() {
	t, g := p.t, p.game
	own, other := t.setUps.of(g.Mat.Placement), t.setUps.beside(g.Mat.Board)
	p.followOwnBoard(own)
	other.follow(anySetUp)
	if o := other.lead(); o != nil && !o.resumes() {
		other.read(o)
	}
	covered := p.isCoveredBy(own.lead())
	if o := own.lead(); o != nil && (covered || !o.resumes()) {
		// A legal move continues a parked game whose position has taken this one's place.
		if v := own.read(o); o.resumes() && v.Kind == referee.Played {
			t.resume(o.setUp, v)
			return
		}
	}

	moves := len(g.Moves)
	g.Step(covered)
	if len(g.Moves) > moves { // moves that were made there meanwhile were not meant
		other.drop(func(o *opening) bool { return isNew(o) && o.played() })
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
		p.offerChange(own, other)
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
		b.drop(func(o *opening) bool { return o.resumes() && o.status().Moved })
	}
	isTwin := func(up *setUp) bool { return up.resumes() && up.Game == g.Game && !up.bare && up.beginsEmpty() }
	switch {
	case g.Stands():
		if !slices.ContainsFunc(b.openings, (*opening).inHand) { // or the game may stand only until that piece lands
			b.drop(func(o *opening) bool { return !isTwin(o.setUp) })
		}
		b.follow(isTwin)
	case accountedFor && b.touchedWithin(heldTime):
		b.follow(func(*setUp) bool { return false })
	case g.Restoring: // an empty board is on the way to the position
		b.follow(func(up *setUp) bool { return !up.bare && b.SettledAt > p.chosenAt })
	default:
		b.follow(anySetUp)
	}
}

// isCoveredBy reports whether an opening has taken the place of the game's pieces.
func (p *playing) isCoveredBy(o *opening) bool {
	isSetUp := o != nil && o.status().Wrong == 0 && !o.onlyEmpty()
	return isSetUp && !p.game.Stands() && !p.game.Mat.Status().OwnPieces
}

// offerChange asks whether to change to the set-up that was touched last, if ok can be spared.
func (p *playing) offerChange(own, other *boardSetUps) {
	over, beside := p.wantedOver(own), p.wantedBeside(other)
	wanted, replaced := over, over != nil && !p.game.Stands()
	if beside != nil && (over == nil || other.SettledAt > own.SettledAt || over.onlyEmpty() && beside.continues != nil) {
		wanted = beside
	}
	tabletop.Update(p.t.top, &p.beside, wanted)
	tabletop.Update(p.t.top, &p.offered, wanted != nil && (replaced || !p.game.NeedsOK()))
	if p.offered && p.t.dialog == nil && p.menuDueBy == 0 {
		p.t.ask(changeOfGame{p})
	}
}

// wantedOver is an opening on the game's own board that somebody seems to want, or nil.
func (p *playing) wantedOver(b *boardSetUps) *opening {
	o := b.lead()
	switch {
	case o == nil, o.status().Wrong > 0, b.SettledAt <= p.chosenAt:
		return nil
	case p.game.Stands() && !o.resumes():
		return nil
	case p.game.Mat.Status().OwnPieces: // as when a strict game's first move is slid back
		return nil
	case o.onlyEmpty() && b.touchedWithin(heldTime):
		return nil
	}
	return o
}

// wantedBeside is the same on the other board. It must have been touched a moment ago, and
// since the game was. Clearing the game away counts as asking for a parked one there.
func (p *playing) wantedBeside(b *boardSetUps) *opening {
	o, g := b.lead(), p.game
	switch {
	case o == nil, o.status().Wrong > 0, o.onlyEmpty():
		return nil
	case o.continues != nil && g.Empty() && len(g.Moves) > 0:
		if clearedAt := g.Mat.Board.SettledAt; clearedAt <= p.chosenAt || p.t.top.Now-clearedAt >= offerTime {
			return nil
		}
	case !b.touchedWithin(offerTime), b.SettledAt <= max(p.chosenAt, b.AnsweredAt):
		return nil
	case b.SettledAt <= max(g.TouchedAt(), p.pressedAt) && !g.Empty():
		return nil
	}
	return o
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
		p.switchTo(p.beside)
	case command.PlayOn:
		p.chosenAt = t.top.Now
	case command.Pause: // is how somebody gets ok for another game, so it is no use of this one
		g.Do(c)
	default:
		p.pressedAt = t.top.Now
		g.Do(c)
		if g.Over() {
			p.showResult()
		}
	}
}

// switchTo parks the game for an opening.
func (p *playing) switchTo(o *opening) {
	t := p.t
	if o.continues != nil {
		t.resume(o.setUp, referee.Verdict{})
		return
	}
	t.setUps.drop(func(other *opening) bool { return isNew(other) && other.Mat.Board != o.Mat.Board })
	t.toLobby().switchTo(o)
}

func (p *playing) describe(s *situation.Situation) {
	g := p.game
	g.Describe(s)
	s.State, s.InPlay, s.GivesWay = situation.StatePlaying, true, p.t.shelf.givesWay(g.Records())
	if p.beside != nil {
		s.Other, s.Continues = p.beside.Game, p.beside.continues != nil
	}
	if o := p.t.setUps.beside(g.Mat.Board).lead(); o != nil && o.continues != nil && o.status().Wrong == 0 {
		s.ParkedBeside = o.Game
	}
	if p.menuDueBy != 0 {
		s.Code = situation.LetGo
	}
	if p.t.faults.silence(g.Mat.Board) {
		s.State, s.Code = situation.StateFaulty, situation.BoardSilent
	}
}

func (p *playing) activity() activity {
	g := p.game
	leftAlone := p.t.top.Untouched(g.TouchedAt(), g.EnteredAt()) >= pauseTime
	a := activity{
		usedAt:     g.TouchedAt(),
		atPause:    g.Paused || leftAlone && !g.ClockRuns() && !g.NeedsOK(),
		replayable: !g.Mat.Status().Moved,
	}
	a.watched[g.Mat.Board.ID] = true
	if o := p.t.setUps.beside(g.Mat.Board).lead(); o != nil && !o.bare {
		a.watched[o.Mat.Board.ID] = p.t.top.Now-o.Mat.Board.SettledAt < offerTime
	}
	return a
}
