package table

import (
	"cmp"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/sensors"
)

type buttons = [3]situation.Button

// commandOf is what a press means: what the situation said that it would.
func (t *Table) commandOf(p sensors.Press) command.Command {
	button := t.Situation().Buttons[p.Button]
	if p.Held {
		return command.Command{Verb: cmp.Or(button.Hold, button.Press)}
	}
	return command.Command{Verb: button.Press}
}

// buttons says what each button would do now.
func (t *Table) buttons() (b buttons) {
	ok, next, back := &b[hw.OK], &b[hw.Next], &b[hw.Back]
	g := t.game
	switch {
	case t.lobby.tested != nil:
		ok.Press, next.Press, back.Press = command.EndTest, command.EndTest, command.EndTest
		return b
	case t.asking != nil:
		ok.Press, next.Press, back.Press = command.Accept, command.Refuse, command.Refuse
		return b
	case t.lobby.lesson != nil:
		return t.lobby.lesson.buttons()
	case !t.inPlay():
		b = t.lobbyButtons()
	case t.menuOpen():
		return g.menuButtons()
	case g.board.live:
		b = g.buttons()
	}
	if t.inPlay() {
		back.Hold = command.AskToGiveUp
		cleared, replaced := g.empty && len(g.Moves) > 0, t.lobby.offer != nil && t.lobby.offer.board == g.board
		if cleared || replaced {
			next.Press, back.Press = "", ""
		}
		if replaced { // or the old game would take the set-up for its own position
			ok.Hold = ""
		}
	}
	if t.lobby.offer != nil {
		ok.Press = command.Switch
	}
	return b
}

// buttons are those of a game in play, by its phase.
func (g *game) buttons() (b buttons) {
	ok, next := &b[hw.OK], &b[hw.Next]
	switch g.phase {
	case spinningForLead, awaitingSpin:
		if !g.running && (!g.Led || g.seatToMove().byHand()) {
			ok.Press = command.Spin
		}
		if g.mayDouble() && g.seatToMove().byHand() {
			next.Press = command.Double
		}
	case doubled:
		if g.seatOf(g.decider()).byHand() {
			ok.Press, b[hw.Back].Press = command.Take, command.Drop
		}
	case spinning: // a press with nothing moved is the last one, doubled
		if g.stopsAt != never && g.seatToMove().byHand() && g.referee.Moved() {
			ok.Press = command.Confirm
		}
	case moving, returning:
		ok.Press = command.Confirm
		if g.phase == moving && g.seatToMove().byHand() && !g.thinking.asked && g.hint == nil && !g.Rules.Strict {
			next.Press = command.Hint
		}
	}
	if g.referee.Asking() {
		ok.Press, next.Press = command.Answer, command.NextChoice
	} else if g.referee.CanVouch() {
		ok.Hold = command.Vouch
	}
	if g.lastOwnMove() >= 0 {
		b[hw.Back].Press = command.TakeBack
	}
	return b
}

func (l *lesson) buttons() (b buttons) {
	switch b[hw.Back].Press = command.EndLesson; {
	case l.done():
		b[hw.OK].Press, b[hw.Next].Press = command.TryLevel1, command.NextSetUp
	case l.referee != nil:
		b[hw.OK].Press = command.Confirm
	}
	return b
}

// lobbyButtons are those with no game in play. For ok, pieces that have been set
// up come before a parked game, and that before an empty board.
func (t *Table) lobbyButtons() (b buttons) {
	b[hw.Next] = situation.Button{Press: command.NextSetUp, Hold: command.TestSensors}
	g, ok := t.game, &b[hw.OK]
	if b[hw.Back].Press = command.Opponent; g != nil && g.mayTakeBack && g.lastOwnMove() >= 0 {
		b[hw.Back].Press = command.TakeBack
	}
	if t.match != nil {
		b[hw.Back].Hold = command.LeaveMatch
		otherGame := t.teachable() != t.match.Game && (t.lobby.preview != nil || t.shownOpening() != nil)
		if b[hw.Back].Press == command.Opponent && !otherGame {
			b[hw.Back].Press = "" // a match keeps its opponent
		}
	} else if t.teachable() != nil {
		b[hw.Back].Hold = command.Learn
	}
	if t.vouchable() != nil {
		ok.Hold = command.Vouch
	}
	switch shown, standing := t.shownOpening(), t.standingOpening(); {
	case shown != nil && shown.referee.Wants() && shown.referee.Moved():
		ok.Press = command.Confirm
	case standing != nil && standing.Game.Spins():
		ok.Press = command.Spin
		tm := t.termsOf(standing.Game, standing.start, standing.usual())
		spun, mayDouble := tm.spin != engine.Spin{}, !standing.usual() && tm.match.MayDouble(standing.start.Turn())
		if spun || mayDouble { // a problem, which ok must not spin for
			ok.Press = command.Begin
		}
	case standing != nil && t.lobby.level > 0:
		ok.Press = command.ComputerBegins
	case g != nil && g.phase == parked && g.board.live && g.referee.Wrong() == 0:
		ok.Press = command.Resume
	}
	return b
}

// do carries out a command. Those of buttons are due, since the situation chose them.
func (t *Table) do(c command.Command) {
	g := t.game
	if t.changed(); c.Verb == command.Propose { // nobody has touched the table
		t.proposal = &proposal{c.Choices, t.now}
		return
	}
	t.pressedAt = t.now
	var open menu
	if g != nil && (c.Verb != "" || !g.menu.offered) {
		open, g.menu = g.menu, menu{}
	}
	switch c.Verb {
	case command.Confirm, command.Answer:
		if t.inPlay() {
			g.referee.OK(t.now)
		} else if l := t.lobby.lesson; l != nil {
			l.referee.OK(t.now)
		} else {
			t.shownOpening().referee.OK(t.now)
		}
	case command.NextChoice:
		g.referee.Next()
	case command.Spin:
		t.spinIfDue()
	case command.Hint:
		t.askHint()
	case command.TakeBack:
		t.takeBack(g.lastOwnMove())
		t.record(stored.ReturningRecord)
		t.advance()
	case command.Vouch:
		if t.inPlay() {
			g.referee.Vouch()
		} else {
			b := t.vouchable()
			t.ready(b.nearest, sensorsOf(b.nearest.Placement, b.wrong))
		}
	case command.AskToGiveUp, command.NextEnding, command.Offer, command.GiveUp, command.Concede, command.Agree:
		t.useMenu(c.Verb, open)
	case command.Double, command.Take, command.Drop:
		t.useCube(c.Verb)
	case command.LeaveMatch:
		t.leaveMatch()
	case command.Choose:
		t.choose(c.Choices)
	case command.Accept:
		t.choose(t.asking)
	case command.Refuse:
		t.proposal = nil
	case command.Resign, command.Draw:
		t.agree(c)
	case command.Switch:
		t.switchTo(t.lobby.offer)
	case command.Start:
		t.startFrom(c.Game, c.Position)
	case command.Learn:
		t.teach(cmp.Or(c.Game, t.teachable()))
	case command.EndLesson:
		t.endLesson()
	case command.TryLevel1:
		t.startFrom(t.lobby.lesson.Game, nil)
		t.lobby.level = 1
	case command.NextSetUp:
		t.endLesson()
		t.showNext()
	case command.Opponent:
		t.lobby.level = (t.lobby.level + 1) % (stored.MaxLevel + 1)
	case command.ComputerBegins, command.Begin:
		t.begin(t.standingOpening(), true)
	case command.Resume:
		t.resume()
	case command.TestSensors:
		t.closeLobby()
		t.lobby.tested = map[hw.Cell]bool{}
	case command.EndTest:
		t.lobby.tested = nil
	}
	t.asking = t.proposed()
}

func (t *Table) resume() {
	g := t.game
	if g == nil || g.phase != parked {
		return
	}
	t.unpark()
	if t.advance(); g.referee.Wants() && g.referee.Moved() {
		g.referee.OK(t.now)
	}
	t.spinIfDue()
}

func (t *Table) spinIfDue() {
	if o := t.standingOpening(); !t.inPlay() && o != nil && o.Game.Spins() {
		t.begin(o, true)
	}
	if g := t.game; t.inPlay() && g.board.live && g.buttons()[hw.OK].Press == command.Spin {
		t.spin()
	}
}

// switchTo leaves the game for an opening, which begins if it has been played.
func (t *Table) switchTo(o *opening) {
	t.proposal = nil // the people at the table have chosen
	t.drop(&t.boards[1-o.board.id])
	if t.inPlay() {
		t.end(stored.UnfinishedRecord("another game was set up"))
		t.game = nil
	}
	if t.lobby.offer = nil; len(o.history.Moves) > 0 {
		t.begin(o, false)
	}
}

// startFrom lights a set-up, if the table offers its game. A game in play is parked.
func (t *Table) startFrom(game *engine.Game, position engine.Position) {
	o, offered := t.offerOf(game)
	if position = cmp.Or(position, game.Starts[0]); !offered {
		return
	}
	if t.inPlay() {
		t.park()
	}
	t.endLesson()
	t.lobby.tested, t.lobby.chosen = nil, nil
	t.drop(&t.boards[o.Corner.Board])
	t.show(o.setUp(position))
}
