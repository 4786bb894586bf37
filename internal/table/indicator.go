package table

import (
	"time"

	"parlour/engine"
	"parlour/internal/referee"
	"parlour/internal/stored"
	"parlour/leds"
)

// readingTime is how long stopped arrows show before the table goes on by itself.
const readingTime = 2400 * time.Millisecond

// spin spins the Indicator: for the lead until that is settled, and then for the
// side to move. A spin that was taken back comes up again.
func (t *Table) spin() {
	g := t.game
	g.autoAt = 0
	if !g.Led {
		side, settled := g.Leader()
		if !settled {
			spin := t.Chance.spin()
			t.record(stored.LeadRecord(spin))
			t.tellSpin(side, spin, true)
			return
		}
		t.record(g.LeadsRecord(side))
		position := g.Position()
		t.tell(Event{Event: "lead", Side: g.name(side), Position: position.String()}, func() { g.told.position = position })
	}
	if len(g.Spins) == len(g.Moves) {
		t.record(stored.SpinRecord(t.Chance.spin()))
	}
	t.tellSpin(g.Position().Turn(), g.Spin(len(g.Moves)), false)
}

func (t *Table) tellSpin(side engine.Side, spin engine.Spin, lead bool) {
	g, turn := t.game, len(t.game.Moves)
	t.tell(Event{Event: "spin", Side: g.name(side), Arrows: spin[:], Lead: lead}, func() {
		if t.game != g || g.Over() || len(g.Moves) != turn {
			return // given up or taken back while the disk was busy
		}
		g.told.spin, g.told.spinner, g.told.spunAt = spin, side, t.now
		g.spun = !lead
		if g.spun {
			t.open(g)
		}
		if _, pass := referee.ForcedPass(g.Position(), spin); lead || pass && g.computers(turn) {
			g.autoAt = t.now + leds.SpinTime + readingTime
		}
	})
}

// recallSpin shows the spin that the side to move already has, if any, at rest.
func (g *game) recallSpin(now time.Duration) {
	spin := g.Spin(len(g.Moves))
	g.spun = spin != engine.Spin{}
	g.told.spin, g.told.spinner, g.told.spunAt = spin, g.Position().Turn(), now-leds.SpinTime
}

// spinning reports whether the arrows have yet to stop.
func (t *Table) spinning() bool {
	g := t.game
	return g.Game.Spins() && (len(t.outbox.letters) > 0 || g.told.spin != engine.Spin{} && t.now < g.told.spunAt+leds.SpinTime)
}

// tickIndicator spins and passes for the computer, and goes on with the spins
// for the lead if nobody presses ok.
func (t *Table) tickIndicator() {
	g := t.game
	if !g.Game.Spins() || t.spinning() {
		return
	}
	due := g.autoAt != 0 && t.now >= g.autoAt
	switch {
	case due && g.spun:
		pass, _ := referee.ForcedPass(g.Position(), g.told.spin)
		t.play(pass)
		t.advance()
	case due, g.Led && !g.spun && g.computers(len(g.Moves)):
		t.spin()
	}
}
