package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
)

// lessonPatience is how long a lesson waits for somebody who has walked away.
const lessonPatience = 3 * time.Minute

// lesson is a game's lesson under way. It has a referee like a game, but no records,
// and leaves any parked game as it is.
type lesson struct {
	*setUp
	refereed // with no referee until the pieces stand
	history  engine.History
	begunAt  time.Duration
	since    time.Duration // when the move that is due was first shown

	// found is the set-up that stood when the lesson began, until it is cleared.
	found engine.Position
}

func (l *lesson) done() bool { return len(l.history.Moves) == len(l.Game.Lesson.Moves) }

// teachable is the game whose lesson the back button would begin, or nil: the one that
// the table is showing, or else the first.
func (t *Table) teachable() *engine.Game {
	var shown situation.Situation
	if t.describeLobby(&shown); shown.Mat.Game == nil && len(t.Games) > 0 {
		shown.Mat = t.Games[0].Placement
	}
	if g := shown.Mat.Game; g != nil && len(g.Lesson.Moves) > 0 {
		return g
	}
	return nil
}

// teach begins a game's lesson, if the table offers the game. One in play is parked.
func (t *Table) teach(game *engine.Game) {
	o, offered := t.offerOf(game)
	if !offered || len(game.Lesson.Moves) == 0 {
		return
	}
	if t.inPlay() {
		t.park()
	} else if g := t.game; g != nil && g.showsResult() {
		t.game = nil
	}
	t.closeLobby()
	l := &lesson{setUp: o.setUp(game.Lesson.Start), history: engine.History{Game: game, Start: game.Lesson.Start}, begunAt: t.now}
	if l.mat, l.board = l.Placement, &t.boards[l.Corner.Board]; l.board.nearest != nil {
		l.found = l.board.nearest.start
	}
	t.lobby.lesson = l
	t.lookAtLesson()
}

// lookAtLesson begins the moves once the pieces stand, as far as sensors that work can tell.
func (t *Table) lookAtLesson() {
	l := t.lobby.lesson
	lift, place := referee.Compare(&l.Felt().Board, l.start, l.board.felt.through(l.mat))
	faulty := t.faults.cellsOn(l.mat)
	if l.referee == nil && !slices.ContainsFunc(slices.Concat(lift, place), func(c engine.Cell) bool { return !slices.Contains(faulty, c) }) {
		l.refereed = t.newRefereed(l.mat, &l.history, nil)
		t.openLesson()
	}
}

// endLesson leaves the lesson, and what was done in it is no move of a parked game.
func (t *Table) endLesson() {
	l := t.lobby.lesson
	if l == nil {
		return
	}
	if update(t, &t.lobby.lesson, nil); t.mismatched == l.referee {
		t.restored()
	}
	if g := t.game; g != nil && g.board == l.board {
		g.referee.Wake(t.now)
		t.enter(g.phase)
	}
}

// stepLesson waits for each move. Setting a game up, on either board, ends the lesson.
func (t *Table) stepLesson() {
	l := t.lobby.lesson
	b := l.board
	if len(b.wrong) > mostAstray {
		l.found = nil
	}
	setUp := func(b *board) bool { return b.nearest != nil && len(b.wrong) == 0 && !b.nearest.bare }
	other := &t.boards[1-b.id]
	replaced := setUp(b) && b.nearest.start != l.found || setUp(other) && other.settledAt > l.begunAt
	switch {
	case replaced || t.untouched(b.settledAt) >= lessonPatience:
		t.endLesson()
	case b.live && l.referee != nil && !l.done():
		switch v := l.referee.Tick(t.now); {
		case v.Kind == referee.Played && v.Move != nil:
			l.history.Moves = append(l.history.Moves, *v.Move)
			t.openLesson()
		case v.Kind == referee.Mismatch:
			t.callMismatch(&l.refereed)
		}
		update(t, &l.lastRevision, l.referee.Revision())
	}
}

func (t *Table) openLesson() {
	l, terms := t.lobby.lesson, referee.Terms{Wait: true}
	if !l.done() {
		next := &l.Game.Lesson.Moves[len(l.history.Moves)]
		terms = referee.Terms{Spin: next.Spin, Only: &next.Move, Otherwise: referee.LessonMove}
	}
	l.referee.Open(&l.history, terms)
	l.since = t.now
	t.changed()
}

func (t *Table) describeLesson(s *situation.Situation) {
	l := t.lobby.lesson
	n, script := len(l.history.Moves), l.Game.Lesson
	s.Lesson = &situation.Lesson{Step: n + 1, Steps: len(script.Moves)}
	switch {
	case l.referee == nil:
		l.describeLaying(s)
	case l.done():
		l.describe(s, nil)
		result, _ := l.history.Result()
		s.Code, s.Seats, s.Cells, s.Frozen = situation.LessonDone, nil, situation.Cells{}, nil
		s.Ending = l.ending(l.history.Position(), l.Game.Sides[result.Winner].Name, result.Reason, l.since)
		s.Ending.Field = nil
	default:
		next := script.Moves[n]
		l.describe(s, &next.Move)
		if s.Lesson.Topic, s.Spin, s.SpunAt = next.Topic, next.Spin, l.since; l.awaitsMove(s) {
			s.Code, s.Play = situation.LessonMove, situation.PlayOf(script.Before(n), next.Spin, next.Move)
		} else if s.Code == situation.Chores && n > 0 && !l.referee.Moved() { // they finish the move before
			s.Lesson.Step, s.Lesson.Topic = n, script.Moves[n-1].Topic
		}
	}
	s.Start, s.Position = engine.Public(l.start), engine.Public(l.history.Position())
	for i, done := range script.Moves[:n] {
		s.Moves = append(s.Moves, situation.PlayOf(script.Before(i), done.Spin, done.Move))
	}
}

// describeLaying asks for the pieces of one kind at a time, since a light that says
// "place here" cannot also say what.
func (l *lesson) describeLaying(s *situation.Situation) {
	s.Code, s.Mat = situation.LessonSetUp, l.mat
	lift, place := referee.Compare(&l.Felt().Board, l.start, l.board.felt.through(l.mat))
	s.Lift = sensorsOf(l.mat, lift)
	for _, piece := range l.board.lay(l.setUp) {
		kind := piece.Piece
		if kind.Spot = 0; l.Game.Board.Shapes { // it is known by its shape, whatever it shows
			kind.Side = engine.Side(kind.Shape)
		}
		wanted := slices.IndexFunc(place, func(c engine.Cell) bool { return slices.Contains(l.Game.Board.Spots[piece.Spot], c) })
		if wanted < 0 {
			s.Pieces = append(s.Pieces, piece)
			continue
		}
		if len(s.Lift) == 0 && (len(s.Place) == 0 || kind == s.Lesson.Wanted) {
			s.Lesson.Wanted, s.Place = kind, append(s.Place, l.mat.Sensor(place[wanted]))
			s.Turn, s.Seats = kind.Side, []engine.Seat{l.mat.Seat(kind.Side)}
		}
		place = slices.Delete(place, wanted, wanted+1)
	}
}
