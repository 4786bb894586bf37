package live

import (
	"parlour/engine"
	"parlour/internal/play/situation"
)

// Describe fills in all that the game has to show.
func (g *Game) Describe(s *situation.Situation) {
	g.Mat.Describe(s, g.suggestion())
	s.Start, s.Position, s.Moves = engine.Public(g.Start), engine.Public(g.Position()), g.plays
	s.Rules, s.Names, s.Computer, s.Match, s.Clocks = g.Rules, g.Names, g.Level, g.Match(), g.clocks()
	s.Spin, s.SpunAt, s.Led = g.arrows.spin, g.arrows.spunAt, g.Led && len(g.Leads) > 0
	s.Landings, s.LandedAt = g.Mat.Stand(g.landings), g.landedAt
	if g.justTookBack {
		s.TakenBack, s.LastMoveIsOld = g.takeBacks, g.Undone != nil
	}
	s.JustTaken = len(g.Doubles) > 0 && g.Fixed() == len(g.Moves) && !g.Doubled()
	if g.Allowed(g.records).Nothing { // no arrow has been played
		s.Left = [2]uint8{1, 1}
	}
	g.phase.describe(g, s)
	if !g.Over() {
		s.Seats = []engine.Seat{g.Mat.Seat(s.Turn)}
	}
}

// suggestion is the move to light, if any: a seat's, or a hint.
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

// askFor sets a phase's own code, unless the referee has something more pressing to ask.
func askFor(s *situation.Situation, code situation.Code) (asked bool) {
	if s.Code != situation.Move {
		return false
	}
	s.Code = code
	return true
}
