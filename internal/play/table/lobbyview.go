package table

import (
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
)

// This file describes what the lobby has in focus.

func (l *lobby) describe(s *situation.Situation) {
	f := l.focus()
	s.State, s.Unattended = l.state(f, s), !l.attended
	s.Level, s.Chosen = l.level, l.chosen
	s.ComputerLeft = l.t.computerExpected && l.level == 0
	s.LeftMatch, s.InvitationLapsed = l.leftMatch, l.invitationLapsed
	if match := l.t.shelf.waitingMatch(); match != nil {
		s.WaitingMatch = situation.WaitingMatch{Game: match.Game, Names: match.continues.Names, Match: match.continues.Outcome()}
	}
	switch f.code {
	case situation.Result:
		l.result.Describe(s)
	case situation.Move, situation.Ready:
		l.describePendingGame(s, f.pending)
		l.describeLineup(s, f.setUp)
	case situation.Preview, situation.Incomplete:
		l.describeSetUp(s, f.code, f.setUp)
		l.describeLineup(s, f.setUp)
	default:
		l.describeIdle(s, f)
	}
	l.demonstration.describe(s)
}

func (l *lobby) state(f focus, s *situation.Situation) situation.State {
	switch shown := l.shownPendingGame(); {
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
	setup := f.setUp
	if setup == nil {
		return
	}
	s.Mat, s.Turn, s.Continues = setup.Placement, setup.start.Turn(), setup.continues != nil
	if f.code == situation.ClearBoard {
		s.Carries = l.t.top.BoardOf(setup.Placement).CarriesFor(setup.Placement, setup.start)
		if len(s.Carries) == 1 { // somebody has tried to begin
			s.MayLand = setup.entries()
		}
	}
}

func (l *lobby) describeSetUp(s *situation.Situation, code situation.Code, setup *setUp) {
	s.Code, s.Start, s.Number = code, engine.Public(setup.start), setup.Number
	if setup.resumes() {
		s.Start, s.Position = engine.Public(setup.continues.Start), engine.Public(setup.start)
	}
	b := l.t.top.BoardOf(setup.Placement)
	s.Mat = setup.Placement
	s.Pieces = b.Lay(setup.Placement, setup.start)
	s.Carries = b.CarriesFor(setup.Placement, setup.start)
	switch {
	case setup.Game.Board.Shapes: // its colours are not for showing yet, and would not say which pawn goes where
		s.Pieces = nil
	case code == situation.Preview: // the whole set-up glows, and only what is in its way blinks
		s.Carries = slices.DeleteFunc(s.Carries, func(c situation.Carry) bool { return !c.From.OnBoard() })
	}
	if setup.isEmptyBoard && len(s.Carries) == 0 { // then show where it begins
		s.MayLand = setup.entries()
	}
}

// entries lists the sensors on which the first piece may land, in a game that begins empty.
func (setup *setUp) entries() (sensors []hw.Cell) {
	for _, move := range setup.start.Moves(engine.Spin{}) {
		sensors = append(sensors, setup.Sensor(setup.Game.Board.Spots[move.Steps[0].To][0]))
	}
	return sensors
}

func (l *lobby) describePendingGame(s *situation.Situation, pending *pendingGame) {
	pending.Mat.Describe(s, nil)
	if pending.resumes() {
		s.Start, s.Position = engine.Public(pending.continues.Start), engine.Public(pending.start)
	} else {
		s.Start, s.Position = engine.Public(pending.history.Start), engine.Public(pending.history.Start)
	}
	switch untouched := !l.isBeingPlayed(pending); {
	case pending.hasMoves():
		s.Code, s.Other = situation.Switch, pending.Game
	case untouched && pending.resumes():
		s.Code = situation.Parked
		s.Cells, s.Reason = situation.Cells{}, ""
	case untouched:
		s.Code = situation.Ready
		s.Cells, s.Reason = situation.Cells{}, ""
		// The ring points at each end from which the game may be begun.
		s.Seats = nil
		for _, end := range l.t.setUps.of(pending.Placement).pendingGames {
			if end.sameAs(pending.setUp) && !pending.Game.Spins() {
				s.Seats = append(s.Seats, end.Mat.Seat(s.Turn))
			}
		}
	}
}

// describeLineup says who would play from a set-up, and under what rules.
func (l *lobby) describeLineup(s *situation.Situation, setup *setUp) {
	s.Continues = setup.continues != nil
	if g := setup.continues; setup.resumes() {
		s.Rules, s.Names, s.Computer = g.Rules, g.Names, g.Level
		s.AgainstFar = g.Far.Exists()
		s.Match, s.Clocks = g.Match(), live.ClocksOf(g, g.Times)
		return
	}
	lineup := l.lineup(setup)
	s.Rules, s.Names, s.Match = lineup.Rules, lineup.Names, lineup.Match
	s.AgainstFar = lineup.AgainstFar
	if s.Continues {
		s.Computer = lineup.Opponent.Level
	}
}
