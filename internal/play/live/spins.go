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

// viewingTime is how long stopped arrows show before the table goes on by itself.
const viewingTime = 2400 * time.Millisecond

// spinningForLead: each seat spins in turn for who begins.
type spinningForLead struct{ inertPhase }

func (spinningForLead) step(g *Game) {
	// The first spin waits for ok. The table makes the others if nobody does.
	hasBeenSeen := g.Top.Now >= max(g.enteredAt, g.arrows.stopAt())+viewingTime
	if hasBeenSeen && len(g.Leads) > 0 {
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
	if !g.occupantToMove().ByHand() && !g.MayDouble() { // there is nothing to decide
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
		g.double()
		g.advance()
	}
}

func (g *Game) double() {
	e := situation.Event{Event: "double", Side: g.name(g.decider()), Cube: 2 * g.Match().Cube}
	g.record(stored.DoubleRecord)
	g.Top.Emit(e)
	g.Top.PassButtons()
}

func (g *Game) takeDouble() {
	taker := g.decider()
	g.record(stored.TakeRecord)
	g.Top.Emit(situation.Event{Event: "take", Side: g.name(taker), Cube: g.Match().Cube})
	g.Top.PassButtons()
}

func (*awaitingSpin) buttons(g *Game, b *situation.Buttons) {
	if !g.occupantToMove().ByHand() {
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
	case command.Take: // taking also spins for the doubler
		g.takeDouble()
		g.spinForTurn()
	case command.Drop:
		g.end(g.WinRecord(g.opponentOf(side), stored.Ending{Code: stored.Dropped, Side: g.name(side)}, 1))
	}
}

func (*doubled) buttons(g *Game, b *situation.Buttons) {
	if g.occupantOf(g.decider()).ByHand() {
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
type spinning struct{ inertPhase }

func (spinning) step(g *Game) {
	if !g.arrows.running {
		g.advance()
	}
}

// buttons gives ok nothing until a piece has moved, because an earlier press is only a
// repeat of the one that spun.
func (spinning) buttons(g *Game, b *situation.Buttons) {
	if g.occupantToMove().ByHand() && g.Mat.Status().Moved {
		b[hw.OK].Press = command.Confirm
	}
}

func (spinning) describe(g *Game, s *situation.Situation) {
	switch {
	case !g.occupantToMove().ByHand():
		askFor(s, g.thinkingCode())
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
		// In a match, the spin that settles the lead is also the first turn's, and is shown as that.
		isFirstTurnsSpin := nowSettled && g.MatchAtStart.Length > 0
		if !isFirstTurnsSpin {
			g.runArrows(spinningForLead{}, side, spin)
			return
		}
		side = leader
	}
	g.record(g.LeadsRecord(side))
	g.Top.Emit(situation.Event{Event: "lead", Side: g.name(side), Position: g.Position().String()})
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
	g.emitSpin(side, spin)
}

func (g *Game) emitSpin(side engine.Side, spin engine.Spin) {
	g.Top.Emit(situation.Event{Event: "spin", Side: g.name(side), Arrows: spin[:], Lead: !g.Led})
}

// recallSpin shows the spin that the side to move already has, if any, at rest.
func (g *Game) recallSpin() {
	g.arrows = arrows{spin: g.dueSpin(), spinner: g.Position().Turn(), spunAt: g.Top.Now - leds.SpinTime}
}

// isUnspun reports whether the side to move needs a spin, and has none yet.
func (g *Game) isUnspun() bool { return g.Game.Spins() && g.dueSpin() == engine.Spin{} }
