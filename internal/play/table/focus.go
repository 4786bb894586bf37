package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
	"parlour/internal/play/tabletop"
)

// focus is the one thing that the lobby is showing. Its lights, its words and its buttons
// all follow from that, so ok goes to what the player sees.
type focus struct {
	code    situation.Code // Move stands for any opening that hands are playing
	setUp   *setUp         // may be nil
	opening *opening       // that ok acts on, or nil

	// puttingBack says that the set-up is a parked game whose pieces are coming back, and
	// any opening is the new game that the same pieces could be.
	puttingBack bool
}

// focus puts what hands are doing before what was asked for, and that before what is merely there.
func (l *lobby) focus() focus {
	if f, found := l.puttingBack(); found {
		return f
	}
	shown := l.shownOpening()
	near := l.nearlySetUp(shown)
	switch {
	case shown != nil && l.isBeingPlayed(shown):
		return focus{code: situation.Move, setUp: shown.setUp, opening: shown}
	case l.preview != nil:
		return l.focusOn(situation.Preview, l.preview)
	case near != nil:
		return l.focusOn(situation.Incomplete, near)
	case l.result != nil:
		return focus{code: situation.Result, opening: l.standingUnderResult()}
	case shown != nil:
		return focus{code: situation.Ready, setUp: shown.setUp, opening: shown}
	}
	return l.idle()
}

func (l *lobby) focusOn(code situation.Code, up *setUp) focus {
	return focus{code: code, setUp: up, opening: l.t.setUps.of(up.Placement).openingOf(up)}
}

// puttingBack is the focus while some of a parked game's pieces have come back to a board
// on which a new game would begin with the same pieces.
func (l *lobby) puttingBack() (f focus, found bool) {
	for i := range l.t.setUps.boards {
		b := &l.t.setUps.boards[i]
		up, o := b.beingPutBack(), b.lead()
		if up == nil || !l.attended || !l.isLatest(b) || o != nil && o.setUp == up && o.status().Wrong == 0 {
			continue
		}
		f = focus{code: situation.Incomplete, setUp: up, puttingBack: true}
		if o != nil && isNew(o) && o.status().Begun {
			f.opening = o
		}
		return f, true
	}
	return f, false
}

// wantedAt is when a board was last touched, or a set-up on it asked for.
func (l *lobby) wantedAt(b *tabletop.Board) time.Duration { return max(b.ChangedAt, l.askedAt[b.ID]) }

// isLatest reports whether a board has been touched since the other, and since any preview
// or result came up.
func (l *lobby) isLatest(b *boardSetUps) bool {
	return l.touchedSinceShown(b) && b.ChangedAt >= l.wantedAt(l.t.setUps.beside(b.Board).Board)
}

func (l *lobby) touchedSinceShown(b *boardSetUps) bool {
	afterPreview := l.preview == nil || b.ChangedAt > l.previewAt
	return afterPreview && (l.result == nil || b.ChangedAt > l.result.EnteredAt())
}

func (l *lobby) isBeingPlayed(o *opening) bool {
	if o.resumes() && !o.touched() { // it is as it was left
		return false
	}
	r := o.status()
	moving := len(o.history.Moves) > 0 || r.Moved && r.Begun || o.Mat.HasMismatch()
	return moving && l.touchedSinceShown(l.t.setUps.of(o.Placement))
}

// shownOpening is the last wanted of the openings that are being played or whose pieces
// stand, or nil.
func (l *lobby) shownOpening() (shown *opening) {
	for i := range l.t.setUps.boards {
		o := l.t.setUps.boards[i].lead()
		if o == nil || shown != nil && l.wantedAt(shown.Mat.Board) > l.wantedAt(o.Mat.Board) {
			continue
		}
		stands := !o.bare && (o.status().Wrong == 0 || o.status().Undisturbed)
		if stands || o.played() || o.Mat.HasMismatch() {
			shown = o
		}
	}
	return shown
}

// nearlySetUp is a set-up that somebody has all but finished, or nil. A game that
// ended near its start is none, and nor is one that was left for the opening that is shown.
func (l *lobby) nearlySetUp(shown *opening) *setUp {
	for i := range l.t.setUps.boards {
		b, g := &l.t.setUps.boards[i], l.result
		isResult := g != nil && g.Mat.Board == b.Board && (b.SettledAt <= g.EnteredAt() || g.Mat.Status().Wrong == 0)
		isReady := b.lead() != nil && b.lead().status().Wrong == 0
		isLeft := !l.attended || shown != nil && l.wantedAt(shown.Mat.Board) > l.wantedAt(b.Board)
		if b.nearlySetUp() && !isResult && !isReady && !isLeft {
			return b.nearest
		}
	}
	return nil
}

// standingUnderResult is the opening of a game that ended with its pieces still set up, or nil.
func (l *lobby) standingUnderResult() *opening {
	o := l.t.setUps.of(l.result.Mat.Placement).lead()
	if o == nil || o.bare || o.status().Moved {
		return nil
	}
	return o
}

// idle shows a game that a first piece would begin or, for a minute, the pieces that keep
// it from beginning.
func (l *lobby) idle() focus {
	f := focus{code: situation.Idle}
	for i := range l.t.setUps.boards {
		b := &l.t.setUps.boards[i]
		switch o := b.lead(); {
		case o != nil && o.bare && !o.status().Moved:
			f = focus{code: situation.Idle, setUp: o.setUp, opening: o}
		case b.Live && b.nearest != nil && b.nearest.bare && len(b.wrong) > 0 && l.attended:
			f = focus{code: situation.ClearBoard, setUp: b.nearest}
		}
	}
	return f
}

// matchInFocus is the match between two of its games that the lobby is showing, or nil.
func (l *lobby) matchInFocus(f focus) *setUp {
	switch {
	case f.code == situation.Result, f.code == situation.Idle:
		return l.t.shelf.waitingMatch()
	case f.setUp != nil && f.setUp.continues != nil && !f.setUp.resumes():
		return f.setUp
	}
	return nil
}

func (l *lobby) describe(s *situation.Situation) {
	f := l.focus()
	s.State, s.Level, s.ComputerLeft = l.state(f, s), l.level, l.t.computerExpected && l.level == 0
	s.Unattended, s.LeftMatch, s.Chosen = !l.attended, l.leftMatch, l.chosen
	if match := l.t.shelf.waitingMatch(); match != nil {
		s.WaitingMatch = situation.WaitingMatch{Game: match.Game, Match: match.continues.Outcome()}
	}
	switch f.code {
	case situation.Result:
		l.result.Describe(s)
	case situation.Move, situation.Ready:
		l.describeOpening(s, f.opening)
		l.describeLineup(s, f.setUp)
	case situation.Preview, situation.Incomplete:
		l.describeSetUp(s, f.code, f.setUp)
		l.describeLineup(s, f.setUp)
	default:
		l.describeIdle(s, f)
	}
	l.invitation.describe(s)
}

func (l *lobby) state(f focus, s *situation.Situation) situation.State {
	switch shown := l.shownOpening(); {
	case f.code == situation.Result:
		return situation.StateOver
	case shown != nil && !shown.resumes():
		return situation.StateReady
	case l.result != nil:
		return situation.StateOver
	case len(s.Parked) > 0:
		return situation.StateParked
	}
	return situation.StateIdle
}

func (l *lobby) describeIdle(s *situation.Situation, f focus) {
	s.Code = f.code
	up := f.setUp
	if up == nil {
		return
	}
	s.Mat, s.Turn, s.Continues = up.Placement, up.start.Turn(), up.continues != nil
	if f.code == situation.ClearBoard {
		s.Carries = l.t.top.BoardOf(up.Placement).CarriesFor(up.Placement, up.start)
		if len(s.Carries) == 1 { // somebody has tried to begin
			s.MayLand = up.entries()
		}
	}
}

func (l *lobby) describeSetUp(s *situation.Situation, code situation.Code, up *setUp) {
	s.Code, s.Start, s.Number = code, engine.Public(up.start), up.Number
	if up.resumes() {
		s.Start, s.Position = engine.Public(up.continues.Start), engine.Public(up.start)
	}
	b := l.t.top.BoardOf(up.Placement)
	s.Mat, s.Pieces, s.Carries = up.Placement, b.Lay(up.Placement, up.start), b.CarriesFor(up.Placement, up.start)
	switch {
	case up.Game.Board.Shapes: // its colours are not for showing yet, and would not say which pawn goes where
		s.Pieces = nil
	case code == situation.Preview: // the whole set-up glows, and only what is in its way blinks
		s.Carries = slices.DeleteFunc(s.Carries, func(c situation.Carry) bool { return !c.From.OnBoard() })
	}
	if up.bare && len(s.Carries) == 0 { // then show where it begins
		s.MayLand = up.entries()
	}
}

// entries lists the sensors on which the first piece of a bare set-up may land.
func (up *setUp) entries() (sensors []hw.Cell) {
	for _, move := range up.start.Moves(engine.Spin{}) {
		sensors = append(sensors, up.Sensor(up.Game.Board.Spots[move.Steps[0].To][0]))
	}
	return sensors
}

func (l *lobby) describeOpening(s *situation.Situation, o *opening) {
	o.Mat.Describe(s, nil)
	s.Start, s.Position = engine.Public(o.start), engine.Public(o.start)
	if !o.resumes() {
		s.Start, s.Position = engine.Public(o.history.Start), engine.Public(o.history.Start)
	} else {
		s.Start = engine.Public(o.continues.Start)
	}
	switch untouched := !l.isBeingPlayed(o); {
	case len(o.history.Moves) > 0:
		s.Code, s.Other = situation.Switch, o.Game
	case untouched && o.resumes():
		s.Code, s.Cells, s.Reason = situation.Parked, situation.Cells{}, ""
	case untouched:
		s.Code, s.Seats, s.Cells, s.Reason = situation.Ready, nil, situation.Cells{}, ""
		for _, end := range l.t.setUps.of(o.Placement).openings {
			if end.sameAs(o.setUp) && !o.Game.Spins() {
				s.Seats = append(s.Seats, end.Mat.Seat(s.Turn))
			}
		}
	}
}

// describeLineup says who would play from a set-up, and under what rules.
func (l *lobby) describeLineup(s *situation.Situation, up *setUp) {
	s.Continues = up.continues != nil
	if g := up.continues; up.resumes() {
		s.Rules, s.Names, s.Match, s.Computer, s.Clocks = g.Rules, g.Names, g.Match(), g.Level, live.ClocksOf(g, g.Times)
		return
	}
	lineup := l.lineup(up)
	s.Rules, s.Names, s.Match = lineup.Rules, lineup.Names, lineup.Match
	if s.Continues {
		s.Computer = lineup.Opponent.Level
	}
}

// showNext lights the set-up after the one that is showing. A game has one for each way
// in which its mat is printed, and then its parked game if it has one.
func (l *lobby) showNext(f focus) {
	t := l.t
	var showing *setUp
	if f.code != situation.Idle && f.code != situation.ClearBoard {
		showing = f.setUp
	}
	next := t.setUpAfter(showing)
	if next == nil {
		return
	}
	l.newGame = nil
	switch match := t.shelf.waitingMatch(); {
	case match != nil && match.Game == next.Game && next.continues == nil && (l.chosen == nil || l.chosen.Game != next.Game):
		next = match // whose players may only want to see where the pieces go
	case next.continues == nil:
		l.newGame = next.Game
	}
	l.show(next)
}

// setUpAfter is the next in the round of set-ups, or with nil the first.
func (t *Table) setUpAfter(showing *setUp) *setUp {
	i := slices.IndexFunc(t.Games, func(p Playable) bool { return showing != nil && p.Game == showing.Game })
	if i >= 0 && (showing.continues == nil || !showing.continues.Parked) {
		if start := nextMat(showing.Game, showing.start); start != nil {
			return t.Games[i].setUp(start)
		}
		if parked := t.shelf.parked(showing.Game); parked != nil {
			return parked
		}
	}
	if len(t.Games) == 0 {
		return nil
	}
	next := t.Games[(i+1)%len(t.Games)]
	return next.setUp(next.Game.Starts[0])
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
