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
	// be those of a parked game that is being put back. It waits so long for each of them,
	// since each makes that likelier.
	putBackTime = 2500 * time.Millisecond
)

// lobby is the mode with no game in play. It holds the choices for the next game, and
// shows the result of the last. What it shows is worked out in focus.go.
type lobby struct {
	t *Table

	level   int              // of the computer, or 0 for a person
	chosen  *command.Choices // or nil
	problem *setUp           // the position that was chosen, or nil
	newGame *engine.Game     // that was asked for in place of the parked one of its kind

	preview   *setUp // that is lit, or nil
	previewAt time.Duration
	askedAt   [2]time.Duration // by hw.Board: when a set-up there was last lit
	result    *live.Game       // that is over and still shows, or nil

	attended   bool   // somebody has touched the table lately
	leaving    *setUp // the match that the players were last asked whether to leave
	leftMatch  bool
	invitation invitation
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
	tabletop.Update(t.top, &l.invitation, t.invitation())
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
		l.forgetChoices()
		t.shelf.parkWaitingMatch()
	}
	if up := l.preview; up != nil && !slices.Contains(t.Games, up.Playable) && !t.shelf.holds(up) {
		tabletop.Update(t.top, &l.preview, nil)
	}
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
		l.t.play(nil, func() *live.Game { return g })
		return true
	}
	cleared := g.Empty() && g.Mat.Board.SettledAt > g.EnteredAt()
	if cleared || !g.ResultIsFresh() && l.standingUnderResult() != nil {
		l.dropResult()
	}
	return false
}

// stepBoard follows a board's set-ups, and reports whether a move has brought a game into play.
func (l *lobby) stepBoard(b *boardSetUps) (inPlay bool) {
	if appeared := b.follow(anySetUp); appeared || b.SettledAt > l.previewAt {
		l.notice(b)
	}
	o := b.lead()
	if o == nil || l.waitsForPutBack(b, o) {
		return false
	}
	if len(o.history.Moves) > 0 && !b.touchedWithin(offerTime) { // they were made beside a game that has since ended
		b.drop(isNew)
		return false
	}
	switch v := b.read(o); {
	case v.Kind == referee.Nothing:
	case v.Kind == referee.Mismatch:
		// A first move that is wrong or long in coming, unless it is the way to another set-up.
		lift, place := o.Mat.Board.Compare(o.Mat.Placement, o.start)
		if !o.Game.Spins() && len(lift) <= 1 && len(place) == 1 {
			o.Mat.CallMismatch()
		}
	case o.resumes():
		l.t.resume(o.setUp, v)
		return true
	case v.Kind == referee.Played:
		l.t.begin(o, l.lineup(o.setUp))
		return true
	}
	return false
}

// notice takes note of pieces that stand as a set-up. They put an end to a result, and to a
// preview, unless another set-up has been asked for since they stood.
func (l *lobby) notice(b *boardSetUps) {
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
func (l *lobby) waitsForPutBack(b *boardSetUps, o *opening) bool {
	if !isNew(o) || !o.bare || !o.status().Moved {
		return false
	}
	if b.beingPutBack() == nil {
		return false
	}
	pieces, _ := b.Compare(o.Placement, o.start)
	return b.Unsettled || b.touchedWithin(putBackTime*time.Duration(len(pieces))) || o.status().Wrong > 0
}

// lineup is that of the game that would begin from a set-up.
func (l *lobby) lineup(up *setUp) live.Lineup {
	if up.continues != nil {
		return live.NextOfMatch(up.continues)
	}
	lineup := l.t.houseLineup(up.Game, up.start, l.chosen)
	lineup.Opponent.Level, lineup.Problem = l.level, !up.usual()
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
	o := f.opening
	switch {
	case o == nil:
		return ""
	case f.puttingBack, len(o.history.Moves) > 0:
		return command.Switch
	case o.touched() && o.status().Moved && o.status().WantsOK:
		return command.Confirm
	case o.resumes() && (o.status().Wrong == 0 || o.status().Undisturbed):
		return command.Continue
	case o.resumes(), !o.status().Undisturbed, f.code == situation.Move:
		return ""
	case o.Game.Spins():
		lineup := l.lineup(o.setUp)
		spun, mayDouble := lineup.Spin != engine.Spin{}, lineup.Problem && lineup.Match.MayDouble(o.start.Turn())
		if spun || mayDouble { // a problem, which ok must not spin for
			return command.Begin
		}
		return command.Spin
	case l.level > 0:
		return command.ComputerBegins
	}
	return ""
}

func (l *lobby) do(c command.Command) {
	t, f := l.t, l.focus()
	switch c.Verb {
	case command.NextSetUp:
		l.showNext(f)
	case command.Opponent:
		l.setLevel((l.level + 1) % (stored.MaxLevel + 1))
	case command.Confirm:
		f.opening.referee().OK(t.top.Now)
	case command.Switch:
		l.switchTo(f.opening)
	case command.Spin, command.Begin, command.ComputerBegins:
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
		b.makeOpenings(b.nearest, b.nearest.Sensors(b.wrong))
		l.preview = nil
		l.dropResult()
	case command.Learn:
		t.teach(l.teachable(f))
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
	if due := verb == use || verb == command.Spin && use == command.Begin; !due {
		return
	}
	lineup := l.lineup(f.opening.setUp)
	lineup.ComputerBegins = true
	l.t.begin(f.opening, lineup)
	if verb == command.Spin {
		l.t.do(command.Command{Verb: command.Spin})
	} else {
		l.t.top.PassButtons()
	}
}

// switchTo makes an opening the new game that is wanted. It begins if it has been played.
func (l *lobby) switchTo(o *opening) {
	l.newGame = o.Game
	if len(o.history.Moves) > 0 {
		l.t.begin(o, l.lineup(o.setUp))
	} else if o.onlyEmpty() { // or a set-up on the other board would show in its place
		l.show(o.setUp)
	}
}

// show lights a set-up.
func (l *lobby) show(up *setUp) {
	l.preview, l.previewAt = up, l.t.top.Now
	l.askedAt[up.Corner.Board] = l.t.top.Now
	l.t.top.Changed()
}

// showAfresh is show for a set-up that may stand already, and is then ready at once.
func (l *lobby) showAfresh(up *setUp) {
	l.t.setUps.of(up.Placement).drop(func(o *opening) bool { return !o.resumes() })
	l.show(up)
}

// start lights a game's set-up, or a position of it. What was chosen for that game stays,
// unless it was another position.
func (l *lobby) start(p Playable, position engine.Position) {
	c := l.chosen
	if c != nil && c.Game == p.Game && position == nil {
		position = c.Start()
	}
	if c == nil || c.Game != p.Game || c.Position != nil && c.Position != position {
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
	l.chosen, l.newGame = c.WithoutSecret(), c.Game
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
	if _, offered := l.t.playable(game); !offered || len(game.Lesson.Moves) == 0 {
		return nil
	}
	return game
}

func (l *lobby) activity() activity {
	nothingChosen := l.level == 0 && l.chosen == nil && l.newGame == nil
	a := activity{atPause: true, replayable: nothingChosen && l.preview == nil}
	for i := range l.t.setUps.boards {
		b := &l.t.setUps.boards[i]
		o := b.lead()
		a.watched[i] = o != nil && !o.bare && l.t.top.Untouched(b.SettledAt) < live.ParkUntouched
	}
	return a
}
