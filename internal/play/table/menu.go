package table

import (
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
	"parlour/internal/play/tabletop"
)

// This file has the dialogs that end a game or a match before its result.

const (
	menuTime  = 10 * time.Second // how long a menu waits for a button
	agreeTime = 30 * time.Second // how long the other side has to accept an ending
)

// endingMenu shows the ways to end the game in play, one at a time. Holding back opens it.
type endingMenu struct {
	top     *tabletop.Top
	game    *live.Game
	endings []live.EarlyEnding
	showing int // counts the presses of next, and goes on past the end of the list

	openedAt, until time.Duration
	offered         bool // the ending that is showing waits for the other side
}

func newEndingMenu(top *tabletop.Top, g *live.Game) *endingMenu {
	return &endingMenu{top: top, game: g, endings: g.EarlyEndings(), openedAt: top.Now, until: top.Now + menuTime}
}

// stands is false once the players play on. The first ending outlasts a touch, so that
// they may clear the pieces away before they confirm it.
func (m *endingMenu) stands() bool {
	touched := m.showing > 0 && m.game.Mat.Board.ChangedAt > m.openedAt
	return m.top.Now < m.until && m.game.EnteredAt() <= m.openedAt && !touched
}

func (m *endingMenu) ending() live.EarlyEnding { return m.endings[m.showing%len(m.endings)] }

func (m *endingMenu) buttons() (b situation.Buttons) {
	ok, next := &b[hw.OK], &b[hw.Next]
	next.Press, b[hw.Back].Press = command.PlayOn, command.PlayOn
	switch ending := m.ending(); {
	case m.offered: // it takes a hold, so that one person's doubled press is not enough
		ok.Hold = command.Agree
		return b
	case ending.Answerer != engine.Nobody, ending.Verb == command.OfferDraw:
		ok.Press = command.Offer
	case ending.Verb == command.Resign:
		ok.Press = command.Concede
	default:
		ok.Press = command.GiveUp
	}
	if len(m.endings) > 1 {
		next.Press = command.NextEnding
	}
	return b
}

func (m *endingMenu) answer(verb command.Verb) (c command.Command, answered bool) {
	switch verb {
	case command.NextEnding:
		m.showing++
		m.until = m.top.Now + menuTime
		return c, false
	case command.Offer:
		if m.ending().Answerer == engine.Nobody { // it is a far player who answers
			break
		}
		m.offered, m.until = true, m.top.Now+agreeTime
		m.top.PassButtons()
		return c, false
	case command.PlayOn:
		return c, true
	}
	return m.ending().Command, true
}

func (m *endingMenu) describe(s *situation.Situation) {
	ending := m.ending()
	switch {
	case m.offered:
		s.Code, s.Choice, s.Turn = situation.Offered, ending.Command, ending.Answerer
	case ending.Verb == command.Resign:
		s.Code, s.Choice, s.Turn = situation.GiveUp, ending.Command, ending.By
	default:
		s.Code, s.Choice = situation.GiveUp, ending.Command
	}
	s.Seats = []engine.Seat{s.Mat.Seat(s.Turn)}
}

// leaveMatch asks whether to end a match that is between two of its games. Holding back
// opens it. At other times that hold begins a lesson, so it must not end a match by itself.
type leaveMatch struct {
	top     *tabletop.Top
	match   *setUp
	askedAt time.Duration
}

func (d *leaveMatch) stands() bool {
	touchedAt := max(d.top.Boards[hw.Hall].ChangedAt, d.top.Boards[hw.Reed].ChangedAt)
	return d.top.Now-d.askedAt < menuTime && touchedAt <= d.askedAt
}

func (*leaveMatch) buttons() (b situation.Buttons) {
	b[hw.OK].Press, b[hw.Next].Press, b[hw.Back].Press = command.LeaveMatch, command.PlayOn, command.PlayOn
	return b
}

func (d *leaveMatch) answer(verb command.Verb) (command.Command, bool) {
	return command.Command{Verb: verb}, true
}

func (d *leaveMatch) describe(s *situation.Situation) {
	s.Code = situation.LeaveMatch
	s.WaitingMatch = situation.WaitingMatch{Game: d.match.Game, Names: d.match.continues.Names, Match: d.match.continues.Outcome()}
}
