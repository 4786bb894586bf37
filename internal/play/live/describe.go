package live

import (
	"parlour/engine"
	"parlour/internal/play/situation"
)

// Describe fills in all that the game has to show.
func (g *Game) Describe(s *situation.Situation) {
	g.Mat.Describe(s, g.suggestion())
	s.Start, s.Position = engine.Public(g.Start), engine.Public(g.Position())
	s.Moves = g.plays
	s.Rules, s.Names, s.Computer = g.Rules, g.Names, g.Level
	s.Match, s.Clocks = g.Match(), g.clocks()
	s.Spin, s.SpunAt = g.arrows.spin, g.arrows.spunAt
	s.Led = g.Led && len(g.Leads) > 0 // a given position's side to move has won no spin
	s.Landings, s.LandedAt = g.Mat.OnSensors(g.landings), g.landedAt
	if g.justTookBack {
		s.TakenBack, s.LastMoveIsOld = g.takeBacks, g.Undone != nil
	}
	doubledInThisTurn := len(g.Doubles) > 0 && g.FixedMoves() == len(g.Moves)
	s.JustTaken = doubledInThisTurn && !g.Doubled()
	if g.Allowed(g.records).Nothing { // no arrow has been played
		s.Left = [2]uint8{1, 1}
	}
	g.phase.describe(g, s)
	if !g.Over() {
		s.Seats = []engine.Seat{g.Mat.Seat(s.Turn)}
	}
	if g.Far.Exists() {
		g.describeFar(s)
	}
}

// suggestion is the move to light, if any: one that hands are to make for another player, or a hint.
func (g *Game) suggestion() *engine.Move {
	p, isMoving := g.phase.(*moving)
	switch {
	case !isMoving:
		return nil
	case g.Chosen != nil:
		return g.Chosen
	}
	return p.hint
}

// thinkingCode is the code for a wait for somebody who is not at the table.
func (g *Game) thinkingCode() situation.Code {
	if g.Far.Exists() {
		return situation.FarTurn
	}
	return situation.Thinking
}

// askFor sets a phase's own code, unless the referee has something more pressing to ask.
func askFor(s *situation.Situation, code situation.Code) (asked bool) {
	if s.Code != situation.Move {
		return false
	}
	s.Code = code
	return true
}
