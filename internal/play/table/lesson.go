package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// lessonPatience is how long a lesson waits for somebody who has walked away.
const lessonPatience = 3 * time.Minute

// lesson is the mode that guides a newcomer through a few moves. It has a referee like a
// game, but stores nothing.
type lesson struct {
	t *Table
	*setUp
	board   *boardSetUps
	mat     *tabletop.Mat // nil until the pieces stand
	history engine.History

	begunAt time.Duration
	shownAt time.Duration // when the move that is due was first lit
	rests   int           // the board's count of rests when it was last compared with the lesson's start

	// found is the set-up that stood when the lesson began, until it is cleared.
	found engine.Position
}

// beginLesson begins a game's lesson, if the table has the game.
func (t *Table) beginLesson(game *engine.Game) {
	p, isAvailable := t.playable(game)
	if !isAvailable || len(game.Lesson.Moves) == 0 {
		return
	}
	t.become(func() mode {
		t.setUps.drop(anyPendingGame) // what is done in a lesson is no move of a parked game
		l := &lesson{
			t: t, setUp: p.setUp(game.Lesson.Start), board: t.setUps.of(p.Placement),
			history: engine.History{Game: game, Start: game.Lesson.Start}, begunAt: t.top.Now, rests: -1,
		}
		l.board.look()
		if near := l.board.nearest; near != nil {
			l.found = near.start
		}
		return l
	})
}

func (l *lesson) leave() {
	if l.mat != nil {
		l.mat.Remove()
	}
}

func (l *lesson) done() bool { return len(l.history.Moves) == len(l.Game.Lesson.Moves) }

func (l *lesson) step() {
	switch {
	case l.gameIsSetUp() || l.t.top.Untouched(l.board.SettledAt) >= lessonPatience:
		l.t.toLobby()
	case !l.board.Live, l.done(): // there is nothing to wait for
	case l.mat == nil:
		l.awaitPieces()
	default:
		l.awaitMove()
	}
}

// gameIsSetUp reports whether somebody has set a game up, on either board. A parked game's
// position does not count on the lesson's own, since the lesson may pass through it.
func (l *lesson) gameIsSetUp() bool {
	own, other := l.board, l.t.setUps.otherThan(l.board.Board)
	own.look()
	other.look()
	if len(own.wrong) > mostAstray {
		l.found = nil
	}
	replaces := func(setup *setUp) bool { return !setup.isEmptyBoard && !setup.resumes() && !l.wasFound(setup) }
	isSetUpBeside := other.SettledAt > l.begunAt && slices.ContainsFunc(other.standing, hasPieces)
	return slices.ContainsFunc(own.standing, replaces) || isSetUpBeside
}

// wasFound reports whether a set-up has stood since before the lesson.
func (l *lesson) wasFound(setup *setUp) bool {
	return setup.start == l.found || l.board.SettledAt <= l.begunAt
}

// awaitPieces begins the moves once the pieces stand, as far as sensors that work can tell.
func (l *lesson) awaitPieces() {
	if l.rests == l.board.Rests {
		return
	}
	l.rests = l.board.Rests
	lift, place := l.board.Compare(l.Placement, l.start)
	works := func(c engine.Cell) bool { return !l.t.top.IsFaulty(l.Sensor(c)) }
	if !slices.ContainsFunc(slices.Concat(lift, place), works) {
		l.mat = l.t.top.NewMat(l.Placement, &l.history, nil)
		l.openMove()
	}
}

func (l *lesson) awaitMove() {
	switch v := l.mat.Referee.Tick(l.t.top.Now); {
	case v.Kind == referee.Played && v.Move != nil:
		l.history.Moves = append(l.history.Moves, *v.Move)
		l.openMove()
	case v.Kind == referee.Mismatch:
		l.mat.CallMismatch()
	}
}

// openMove allows only the lesson's next move.
func (l *lesson) openMove() {
	allowed := referee.Allowed{Nothing: true}
	if !l.done() {
		next := &l.Game.Lesson.Moves[len(l.history.Moves)]
		allowed = referee.Allowed{Spin: next.Spin, Only: &next.Move, Refusal: referee.LessonMove}
	}
	l.mat.Open(&l.history, allowed)
	l.shownAt = l.t.top.Now
}

func (l *lesson) buttons() (b situation.Buttons) {
	b[hw.Back].Press = command.EndLesson
	switch {
	case l.done():
		b[hw.OK].Press, b[hw.Next].Press = command.TryLevel1, command.NextSetUp
	case l.mat != nil:
		b[hw.OK].Press = command.Confirm
	}
	return b
}

func (l *lesson) do(c command.Command) {
	switch c.Verb {
	case command.Confirm:
		l.mat.Referee.OK(l.t.top.Now)
	case command.EndLesson:
		l.t.toLobby()
		l.t.top.PassButtons() // so that a second press of back does not choose an opponent
	case command.NextSetUp:
		l.t.toLobby().do(c)
	case command.TryLevel1:
		lobby := l.t.toLobby()
		lobby.start(l.Playable, nil)
		lobby.setLevel(1)
		lobby.newGame = l.Game
	}
}

func (l *lesson) activity() activity {
	leftAlone := l.t.top.Untouched(l.board.SettledAt) >= pauseTime
	a := activity{usedAt: max(l.begunAt, l.board.SettledAt), atPause: l.done() || leftAlone}
	a.watched[l.board.ID] = true
	return a
}

func (l *lesson) describe(s *situation.Situation) {
	n, script := len(l.history.Moves), l.Game.Lesson
	s.State, s.Lesson = situation.StateLesson, &situation.Lesson{Step: n + 1, Steps: len(script.Moves)}
	switch {
	case l.mat == nil:
		s.Code, s.Mat = situation.LessonSetUp, l.Placement
		s.Pieces, s.Carries = l.board.Standing(l.Placement, l.start), l.board.CarriesFor(l.Placement, l.start)
	case l.done():
		l.describeEnd(s)
	default:
		l.describeMove(s)
	}
	s.Start, s.Position = engine.Public(l.start), engine.Public(l.history.Position())
	for i, done := range script.Moves[:n] {
		s.Moves = append(s.Moves, situation.PlayOf(script.Before(i), done.Spin, done.Move))
	}
}

func (l *lesson) describeMove(s *situation.Situation) {
	n, script := len(l.history.Moves), l.Game.Lesson
	next := script.Moves[n]
	l.mat.Describe(s, &next.Move)
	s.Lesson.Topic, s.Spin, s.SpunAt = next.Topic, next.Spin, l.shownAt
	if l.mat.AwaitsMove(s) {
		s.Code, s.Play = situation.LessonMove, situation.PlayOf(script.Before(n), next.Spin, next.Move)
	} else if s.Code == situation.Chores && n > 0 && !l.mat.Status().Moved { // they finish the move before
		s.Lesson.Step, s.Lesson.Topic = n, script.Moves[n-1].Topic
	}
}

func (l *lesson) describeEnd(s *situation.Situation) {
	l.mat.Describe(s, nil)
	result, _ := l.history.Result()
	s.Code = situation.LessonDone
	s.Seats, s.Cells, s.Frozen = nil, situation.Cells{}, nil
	s.Ending = situation.Ending{Winner: l.Game.Sides[result.Winner].Name, How: stored.EndingOf(result), At: l.shownAt}
	l.mat.Highlight(&s.Ending, l.history.Position())
	s.Ending.Field = nil // a lesson's field is not worth revealing
}
