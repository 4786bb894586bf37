package table

import (
	"cmp"
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/live"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

const (
	// forgetTime is how long the lobby shows something to nobody.
	forgetTime = time.Minute

	// putBackTime is how long a new game waits to begin, while its first pieces could also
	// be those of a parked game that is being put back. It waits this long for each piece on the
	// board, since each makes a put-back likelier.
	putBackTime = 2500 * time.Millisecond
)

// lobby is the mode with no game in play. It holds the choices for the next game, and
// shows the result of the last. What it shows is worked out in focus.go.
type lobby struct {
	t *Table

	level   int              // the computer's level in the next game, or 0 for a person
	chosen  *command.Choices // the options for the next game, or nil
	problem *setUp           // the position that was chosen, or nil
	newGame *engine.Game     // a new game of this kind is wanted, and not the parked one

	preview   *setUp // the set-up that is lit, or nil
	previewAt time.Duration
	askedAt   [2]time.Duration // by hw.Board: when a set-up there was last asked for
	result    *live.Game       // a game that is over and still shows, or nil

	attended      bool   // somebody has touched the table lately
	leaving       *setUp // the match that the players were last asked whether to leave
	leftMatch     bool   // they have just left it
	demonstration demonstration

	invitationLapsed bool // a far game was chosen, and has been forgotten
}

// lobbyAfter follows a game that is over. One that was only taken back to its start leaves
// its opponent and its rules for the next.
func lobbyAfter(t *Table, g *live.Game) *lobby {
	l := &lobby{t: t, attended: true, result: g}
	if g.Ending.Code == stored.Withdrawn {
		l.dropResult()
		l.setLevel(g.Level)
		if g.Rules != t.Rules.For(g.Game, g.Start) || len(g.Names) > 0 {
			l.chosen = &command.Choices{Game: g.Game, Rules: g.Rules, Names: g.Names}
		}
	}
	return l
}

func (l *lobby) leave() {
	l.dropResult()
	l.t.setUps.wish(wishes{})
}

func (l *lobby) dropResult() {
	if l.result != nil {
		l.result.Mat.Remove()
		l.result = nil
	}
}

func (l *lobby) step() {
	t := l.t
	l.forgetWhatIsLeft()
	if l.stepResult() {
		return
	}
	t.setUps.wish(wishes{preview: l.preview, problem: l.problem, newGame: l.newGame, opponent: l.level > 0})
	for i := range t.setUps.boards {
		if l.stepBoard(&t.setUps.boards[i]) {
			return
		}
	}
	tabletop.Update(t.top, &l.demonstration, t.demonstration())
}

// forgetWhatIsLeft ends what people have walked away from, and what can no longer be played.
func (l *lobby) forgetWhatIsLeft() {
	t, idle := l.t, l.t.top.Idle()
	tabletop.Update(t.top, &l.attended, idle < forgetTime)
	if !l.attended {
		l.preview, l.leftMatch = nil, false
		if l.chosen == nil {
			l.newGame = nil
		}
	}
	if idle >= live.ParkUntouched {
		l.setLevel(0)
		t.shelf.parkWaitingMatch()
	}
	if idle >= l.patience() {
		l.invitationLapsed = l.invitationLapsed || l.isInviting()
		l.forgetChoices()
	}
	if setup := l.preview; setup != nil && !slices.Contains(t.Games, setup.Playable) && !t.shelf.holds(setup) {
		tabletop.Update(t.top, &l.preview, nil)
	}
}

func (l *lobby) isInviting() bool { return l.chosen != nil && l.chosen.Far }

// patience is how long choices are kept at a table that nobody touches. A link takes time to reach its player.
func (l *lobby) patience() time.Duration {
	if l.isInviting() {
		return live.FarPatience
	}
	return live.ParkUntouched
}

func (l *lobby) forgetChoices() {
	tabletop.Update(l.t.top, &l.chosen, nil)
	l.problem, l.newGame = nil, nil
}

func (l *lobby) setLevel(level int) {
	tabletop.Update(l.t.top, &l.level, level)
	if level > 0 {
		l.t.computerExpected = true
	}
}

// stepResult shows a result until its board is cleared, and reports whether the game has
// come back into play, as it does when its last move is taken back.
func (l *lobby) stepResult() (inPlay bool) {
	g := l.result
	if g == nil {
		return false
	}
	g.Step(false)
	if !g.Over() {
		l.result = nil
		l.t.shelf.remove(g.Records())
		l.t.putInPlay(nil, func() *live.Game { return g })
		return true
	}
	cleared := g.Empty() && g.Mat.Board.SettledAt > g.EnteredAt()
	nextGameIsReady := !g.ResultIsFresh() && l.standingUnderResult() != nil
	if cleared || nextGameIsReady {
		l.dropResult()
	}
	return false
}

// stepBoard follows a board's set-ups, and reports whether a move has brought a game into play.
func (l *lobby) stepBoard(b *boardSetUps) (inPlay bool) {
	if appeared := b.follow(anySetUp); appeared || b.SettledAt > l.previewAt {
		l.noticeSetUp(b)
	}
	pending := b.likeliest()
	if pending == nil || l.waitsForPutBack(b, pending) {
		return false
	}
	if other := l.t.setUps.otherThan(b.Board); pending.resumes() && l.askedAt[other.ID] > b.ChangedAt {
		return false // a move that stood here already must not undo the asking for a game on the other board
	}
	if pending.hasMoves() && !b.touchedWithin(otherBoardTime) { // they were made beside a game that has since ended
		b.drop(isNew)
		return false
	}
	switch v := b.read(pending); {
	case v.Kind == referee.Nothing:
	case v.Kind == referee.Mismatch:
		// The table beeps at one piece that is astray or missing. More may be another set-up being made.
		lift, place := pending.Mat.Board.Compare(pending.Mat.Placement, pending.start)
		if !pending.Game.Spins() && len(lift) <= 1 && len(place) == 1 {
			pending.Mat.CallMismatch()
		}
	case pending.resumes():
		l.t.resume(pending.setUp, v)
		return true
	case v.Kind == referee.Played:
		l.t.begin(pending, l.lineup(pending.setUp))
		return true
	}
	return false
}

// noticeSetUp ends a result or a preview once pieces stand as a set-up. A preview of some other set-up
// stays if it was asked for after they stood.
func (l *lobby) noticeSetUp(b *boardSetUps) {
	if b.Unsettled || !slices.ContainsFunc(b.standing, hasPieces) {
		return
	}
	if p := l.preview; p != nil && (slices.ContainsFunc(b.standing, p.sameAs) || b.SettledAt > l.previewAt) {
		tabletop.Update(l.t.top, &l.preview, nil)
	}
	if l.result != nil && b.SettledAt > l.result.EnteredAt() {
		l.dropResult()
	}
}

// waitsForPutBack reports whether a new game must not begin yet, because its pieces may be
// those of a parked game. If no more come and they are legal moves, it begins after all.
func (l *lobby) waitsForPutBack(b *boardSetUps, pending *pendingGame) bool {
	piecesHaveEntered := isNew(pending) && pending.isEmptyBoard && pending.status().Moved
	if !piecesHaveEntered || b.beingPutBack() == nil {
		return false
	}
	pieces, _ := b.Compare(pending.Placement, pending.start)
	moreMayCome := b.Unsettled || b.touchedWithin(putBackTime*time.Duration(len(pieces)))
	return moreMayCome || pending.status().Wrong > 0
}

// lineup is that of the game that would begin from a set-up.
func (l *lobby) lineup(setup *setUp) live.Lineup {
	if setup.continues != nil {
		return live.NextOfMatch(setup.continues)
	}
	lineup := l.t.houseLineup(setup.Game, setup.start, l.chosen)
	lineup.Opponent.Level, lineup.Problem = l.level, !setup.usual()
	return lineup
}

func (l *lobby) buttons() (b situation.Buttons) {
	f := l.focus()
	b[hw.OK].Press = l.useOfOK(f)
	if l.vouchable() != nil {
		b[hw.OK].Hold = command.Vouch
	}
	b[hw.Next] = situation.Button{Press: command.NextSetUp, Hold: command.TestSensors}

	back, match := &b[hw.Back], l.matchInFocus(f)
	switch {
	case f.code == situation.Result && l.result.ResultIsFresh():
		back.Press = l.result.Buttons()[hw.Back].Press
	case match == nil: // a match keeps its opponent
		back.Press = command.Opponent
	}
	if match != nil {
		back.Hold = command.AskToLeave
	} else if l.teachable(f) != nil {
		back.Hold = command.Learn
	}
	return b
}

// useOfOK gives ok to what the lobby is showing, and to nothing else.
func (l *lobby) useOfOK(f focus) command.Verb {
	pending := f.pending
	switch {
	case pending == nil:
		return ""
	case f.puttingBack, pending.hasMoves():
		return command.Switch
	case pending.touched() && pending.status().Moved && pending.status().WantsOK:
		return command.Confirm
	case pending.resumes() && (pending.status().Wrong == 0 || pending.status().Undisturbed):
		return command.Continue
	case pending.resumes(), !pending.status().Undisturbed, f.code == situation.Move:
		return ""
	case pending.Game.Spins():
		lineup := l.lineup(pending.setUp)
		spun := lineup.Spin != engine.Spin{}
		mayDouble := lineup.Problem && lineup.Match.MayDouble(pending.start.Turn())
		if spun || mayDouble { // the players gave a position in which no spin is due
			return command.Begin
		}
		return command.Spin
	case l.level > 0:
		return command.ComputerBegins
	case l.lineup(pending.setUp).AgainstFar:
		return command.FarBegins
	}
	return ""
}

func (l *lobby) do(c command.Command) {
	t, f := l.t, l.focus()
	switch c.Verb {
	case command.NextSetUp:
		l.showNext(f)
	case command.Opponent:
		if l.isInviting() {
			l.forgetChoices()
		}
		l.setLevel((l.level + 1) % (stored.MaxLevel + 1))
	case command.Confirm:
		f.pending.referee().OK(t.top.Now)
	case command.Switch:
		l.switchTo(f.pending)
	case command.Spin, command.Begin, command.ComputerBegins, command.FarBegins:
		l.beginByOK(f, c.Verb)
	case command.Continue:
		t.resume(f.setUp, referee.Verdict{})
	case command.Resign, command.Draw:
		if l.useOfOK(f) == command.Continue {
			t.resume(f.setUp, referee.Verdict{})
			t.do(c)
		}
	case command.TakeBack:
		l.result.Do(c)
		l.stepResult()
	case command.Vouch:
		b := l.vouchable()
		b.makePendingGames(b.nearest, b.nearest.Sensors(b.wrong))
		l.preview = nil
		l.dropResult()
	case command.Learn:
		t.beginLesson(l.teachable(f))
	case command.TestSensors:
		t.become(func() mode { return newSensorTest(t) })
	case command.AskToLeave:
		l.leaving = l.matchInFocus(f)
		t.ask(&leaveMatch{top: t.top, match: l.leaving, askedAt: t.top.Now})
	case command.LeaveMatch:
		t.shelf.endUnfinished(l.leaving.continues, stored.GivenUp)
		l.leftMatch = true
		l.dropResult()
	}
}

// beginByOK begins the game that is showing, and spins for it if that is what was asked.
func (l *lobby) beginByOK(f focus, verb command.Verb) {
	use := l.useOfOK(f)
	declinesToDouble := verb == command.Spin && use == command.Begin // "do spin" may both begin and spin
	if verb != use && !declinesToDouble {
		return
	}
	lineup := l.lineup(f.pending.setUp)
	lineup.OpponentBegins = true
	l.t.begin(f.pending, lineup)
	if verb == command.Spin {
		l.t.do(command.Command{Verb: command.Spin})
	} else {
		l.t.top.PassButtons()
	}
}

// switchTo makes a pending game the new game that is wanted. It begins if it has been played.
func (l *lobby) switchTo(pending *pendingGame) {
	l.newGame, l.askedAt[pending.Mat.Board.ID] = pending.Game, l.t.top.Now
	if pending.hasMoves() {
		l.t.begin(pending, l.lineup(pending.setUp))
	} else if pending.onlyEmpty() { // light it, or a set-up on the other board would show in its place
		l.show(pending.setUp)
	}
}

// show lights a set-up.
func (l *lobby) show(setup *setUp) {
	l.preview, l.previewAt = setup, l.t.top.Now
	l.askedAt[setup.Corner.Board] = l.t.top.Now
	l.t.top.Changed()
}

// showAfresh lights a set-up, and forgets whatever was begun on its board. If its pieces stand
// already, it is ready at once.
func (l *lobby) showAfresh(setup *setUp) {
	l.t.setUps.of(setup.Placement).drop(func(pending *pendingGame) bool { return !pending.resumes() })
	l.show(setup)
}

// start lights a game's set-up, or a position of it. What was chosen for that game stays,
// unless it was another position.
func (l *lobby) start(p Playable, position engine.Position) {
	c := l.chosen
	isChosenGame := c != nil && c.Game == p.Game
	if isChosenGame && position == nil {
		position = c.Start()
	}
	if !isChosenGame || c.Position != nil && c.Position != position {
		l.forgetChoices()
	}
	l.showAfresh(p.setUp(cmp.Or(position, p.Game.Starts[0])))
	if !l.preview.usual() {
		l.newGame = p.Game
	}
}

func (l *lobby) choose(p Playable, c *command.Choices) {
	l.forgetChoices()
	l.start(p, c.Start())
	l.chosen, l.newGame, l.invitationLapsed = c.WithoutSecret(), c.Game, false
	l.setLevel(c.Level)
	if c.Position != nil { // it is looked for however long it takes to set up
		l.problem = l.preview
	}
}

// vouchable is a board whose set-up would stand but for a sensor or two, or nil.
func (l *lobby) vouchable() *boardSetUps {
	for _, id := range []hw.Board{hw.Reed, hw.Hall} {
		if b := &l.t.setUps.boards[id]; b.vouchable() {
			return b
		}
	}
	return nil
}

// teachable is the game whose lesson the back button would begin, or nil: the one that
// the lobby is showing, or else the first.
func (l *lobby) teachable(f focus) *engine.Game {
	var game *engine.Game
	switch {
	case f.code == situation.Result:
		game = l.result.Game
	case f.setUp != nil:
		game = f.setUp.Game
	case len(l.t.Games) > 0:
		game = l.t.Games[0].Game
	}
	if _, isAvailable := l.t.playable(game); !isAvailable || len(game.Lesson.Moves) == 0 {
		return nil
	}
	return game
}

func (l *lobby) activity() activity {
	nothingChosen := l.level == 0 && l.chosen == nil && l.newGame == nil
	a := activity{atPause: true, replayable: nothingChosen && l.preview == nil}
	for i := range l.t.setUps.boards {
		b := &l.t.setUps.boards[i]
		pending := b.likeliest()
		a.watched[i] = pending != nil && !pending.isEmptyBoard && l.t.top.Untouched(b.SettledAt) < live.ParkUntouched
	}
	return a
}
