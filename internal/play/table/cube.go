package table

import (
	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/stored"
)

// decider is the side whose decision the game waits for.
func (g *game) decider() engine.Side {
	if g.Doubled() {
		return 1 - g.Position().Turn()
	}
	return g.Position().Turn()
}

func (g *game) mayDouble() bool { return g.phase == awaitingSpin && g.MayDouble() }

// useCube does what a person has asked, if that is due.
func (t *Table) useCube(verb command.Verb) {
	switch g := t.game; {
	case g == nil || !g.board.live || !g.seatOf(g.decider()).byHand():
	case verb == command.Double && g.mayDouble():
		t.double()
	case verb == command.Take && g.phase == doubled:
		t.take()
	case verb == command.Drop && g.phase == doubled:
		t.dropDouble()
	}
}

func (t *Table) double() {
	g := t.game
	e := Event{Event: "double", Side: g.name(g.decider()), Cube: 2 * g.Match().Cube}
	t.record(stored.DoubleRecord)
	t.tell(e, nil)
	t.advance()
}

// take also spins for the doubler.
func (t *Table) take() {
	g := t.game
	side := g.name(g.decider())
	t.record(stored.TakeRecord)
	match := g.Match()
	t.tell(Event{Event: "take", Side: side, Cube: match.Cube}, func() { g.told.match = match })
	t.spin()
}

func (t *Table) dropDouble() {
	g := t.game
	t.end(g.WinRecord(engine.Result{Winner: 1 - g.decider(), Reason: g.name(g.decider()) + " dropped"}, 1))
}

// weighCube plays the cube for a seat that is no person. If the computer fails, the
// game goes on.
func (t *Table) weighCube() {
	g := t.game
	if !g.thinking.asked {
		t.think(t.question(g.Level))
	}
	answer, done, err := t.answer()
	if !done {
		return
	}
	switch t.faults.computer = computerFault(err); {
	case g.Doubled() && (answer.Cube.Take || err != nil):
		t.take()
	case g.Doubled():
		t.dropDouble()
	case answer.Cube.Double:
		t.double()
	default:
		t.spin()
	}
}
