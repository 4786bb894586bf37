package live

import (
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/leds"
)

// This file has the phases of the Indicator and the doubling cube.

// readingTime is how long stopped arrows show before the table goes on by itself.
const readingTime = 2400 * time.Millisecond

// spinningForLead: each seat spins in turn for who begins.
type spinningForLead struct{ quiet }

func (spinningForLead) step(g *Game) {
	read := g.Top.Now >= max(g.enteredAt, g.arrows.stopAt())+readingTime
	if read && len(g.Leads) > 0 {
		g.spinForLead()
	}
}

func (spinningForLead) do(g *Game, c command.Command) {
	if c.Verb == command.Spin && !g.arrows.running {
		g.spinForLead()
	}
}

func (spinningForLead) buttons(g *Game, b *situation.Buttons) {
	if !g.arrows.running {
		b[hw.OK].Press = command.Spin
	}
}

func (spinningForLead) describe(g *Game, s *situation.Situation) {
	s.Turn, s.ForLead = g.arrows.spinner, true
	askFor(s, situation.Lead)
}

func (spinningForLead) needsOK(*Game) bool { return true }

// awaitingSpin: the side to move spins, or in a match may double first.
type awaitingSpin struct{ consultation }

func (p *awaitingSpin) step(g *Game) {
	if !g.seatToMove().ByHand() && !g.MayDouble() { // there is nothing to decide
		g.spinForTurn()
		return
	}
	p.consult(g)
}

func (*awaitingSpin) do(g *Game, c command.Command) {
	switch {
	case c.Verb == command.Spin:
		g.spinForTurn()
	case c.Verb == command.Double && g.MayDouble():
		e := situation.Event{Event: "double", Side: g.name(g.decider()), Cube: 2 * g.Match().Cube}
		g.record(stored.DoubleRecord)
		g.Top.Tell(e)
		g.Top.PassButtons()
		g.advance()
	}
}

func (*awaitingSpin) buttons(g *Game, b *situation.Buttons) {
	if !g.seatToMove().ByHand() {
		return
	}
	b[hw.OK].Press = command.Spin
	if g.MayDouble() {
		b[hw.Next].Press = command.Double
	}
}

func (*awaitingSpin) describe(_ *Game, s *situation.Situation) { askFor(s, situation.SpinDue) }
func (*awaitingSpin) needsOK(*Game) bool                       { return true }
func (*awaitingSpin) timed(g *Game) bool                       { return !g.Top.ButtonsRestAt(g.Top.Now) }

// doubled: the other side takes or drops.
type doubled struct{ consultation }

func (p *doubled) step(g *Game) { p.consult(g) }

func (*doubled) do(g *Game, c command.Command) {
	side := g.decider()
	switch c.Verb {
	case command.Take: // which also spins for the doubler
		g.record(stored.TakeRecord)
		g.Top.Tell(situation.Event{Event: "take", Side: g.name(side), Cube: g.Match().Cube})
		g.Top.PassButtons()
		g.spinForTurn()
	case command.Drop:
		g.end(g.WinRecord(g.rival(side), stored.Ending{Code: stored.Dropped, Side: g.name(side)}, 1))
	}
}

func (*doubled) buttons(g *Game, b *situation.Buttons) {
	if g.seatOf(g.decider()).ByHand() {
		b[hw.OK].Press, b[hw.Back].Press = command.Take, command.Drop
	}
}

func (*doubled) describe(g *Game, s *situation.Situation) {
	if askFor(s, situation.Doubled) {
		s.Turn = g.decider()
	}
}

func (*doubled) needsOK(*Game) bool { return true }
func (*doubled) timed(g *Game) bool { return !g.Top.ButtonsRestAt(g.Top.Now) }

// spinning: the arrows run. A quick player may already move.
type spinning struct{ quiet }

func (spinning) step(g *Game) {
	if !g.arrows.running {
		g.advance()
	}
}

// buttons gives ok nothing until a piece has moved, because such a press is the last one, doubled.
func (spinning) buttons(g *Game, b *situation.Buttons) {
	if g.seatToMove().ByHand() && g.Mat.Status().Moved {
		b[hw.OK].Press = command.Confirm
	}
}

func (spinning) describe(g *Game, s *situation.Situation) {
	switch {
	case !g.seatToMove().ByHand():
		askFor(s, situation.Thinking)
	case s.Code == situation.EndTurn && !g.Mat.Status().Moved: // a pass, which must wait for the arrows
		s.Code, s.Left = situation.Move, [2]uint8{1, 1}
	}
}

// spinForLead spins for the next seat or, once the spins have settled the lead, for the
// side that has it.
func (g *Game) spinForLead() {
	side, settled := g.Leader()
	if !settled {
		spin := g.Chance.Spin()
		g.record(stored.LeadRecord(spin))
		leader, nowSettled := g.Leader()
		if opensMatchGame := nowSettled && g.Opening.Length > 0; !opensMatchGame { // there it is the first turn's spin too
			g.runArrows(spinningForLead{}, side, spin)
			return
		}
		side = leader
	}
	g.record(g.LeadsRecord(side))
	g.Top.Tell(situation.Event{Event: "lead", Side: g.name(side), Position: g.Position().String()})
	if opening := g.OpeningSpin(); opening != (engine.Spin{}) {
		g.record(stored.SpinRecord(opening))
	}
	g.spinForTurn()
}

// spinForTurn spins for the side to move. After a take-back it gets the spin that it had.
func (g *Game) spinForTurn() {
	if g.dueSpin() == (engine.Spin{}) {
		g.record(stored.SpinRecord(g.Chance.Spin()))
	}
	g.runArrows(spinning{}, g.Position().Turn(), g.dueSpin())
}

func (g *Game) runArrows(p phase, side engine.Side, spin engine.Spin) {
	g.arrows = arrows{spin: spin, spinner: side, spunAt: g.Top.Now, running: true}
	g.enter(p)
	g.Top.Tell(situation.Event{Event: "spin", Side: g.name(side), Arrows: spin[:], Lead: !g.Led})
}

// recallSpin shows the spin that the side to move already has, if any, at rest.
func (g *Game) recallSpin() {
	g.arrows = arrows{spin: g.dueSpin(), spinner: g.Position().Turn(), spunAt: g.Top.Now - leds.SpinTime}
}
