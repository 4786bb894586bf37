package live

import (
	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
)

// phase is what a game is waiting for. Each owns its state, which goes when it does.
// Those of the Indicator and the cube are in spins.go, a guest's in guest.go, and the rest in turns.go.
type phase interface {
	// step does what takes no hand. It is called at every step while the board answers.
	step(*Game)

	// do carries out a command that is due in this phase, from a button or from a seat's occupant.
	do(*Game, command.Command)

	// buttons adds what the phase gives to ok, next and back.
	buttons(*Game, *situation.Buttons)

	// describe says what the phase asks for, once the referee has had its say.
	describe(*Game, *situation.Situation)

	needsOK(*Game) bool // see Game.NeedsOK
	timed(*Game) bool   // the deciding side's clock runs
}

// inertPhase does nothing. A phase embeds it for the methods that it has no use for.
type inertPhase struct{}

func (inertPhase) step(*Game)                           {}
func (inertPhase) do(*Game, command.Command)            {}
func (inertPhase) buttons(*Game, *situation.Buttons)    {}
func (inertPhase) describe(*Game, *situation.Situation) {}
func (inertPhase) needsOK(*Game) bool                   { return false }
func (inertPhase) timed(*Game) bool                     { return false }

// advance does what follows from the records by itself, and enters the phase that
// they call for. A restart therefore comes back to the same one.
func (g *Game) advance() {
	for !g.Over() && !g.Far.Guest { // a guest takes even these from its host
		if result, over := g.Result(); over {
			g.end(g.EndRecord(result))
			return
		}
		pass, must := referee.ForcedPass(g.Position(), engine.Spin{})
		if !must { // with the Indicator a pass has a spin, and takes an ok
			break
		}
		g.play(pass, nil, g.Top.Now)
	}
	switch {
	case g.Over():
		g.enter(new(over))
	case g.Restoring:
		g.enter(restoring{})
	case g.Paused:
		g.enter(paused{})
	case g.Returning:
		g.enter(returning{})
	case g.Far.Guest && g.needsHost():
		g.enter(awaitingHost{})
	case !g.Led:
		g.enter(spinningForLead{})
	case g.Doubled():
		g.enter(new(doubled))
	case g.Game.Spins() && g.dueSpin() == engine.Spin{}:
		g.enter(new(awaitingSpin))
	case g.Chosen == nil && !g.occupantToMove().ByHand():
		g.enter(new(awaitingChoice))
	default:
		g.enter(new(moving))
	}
}

// enter is the one way into a phase. It tells the referee what may be played there.
func (g *Game) enter(p phase) {
	g.stopThinking()
	g.phase, g.enteredAt = p, g.Top.Now
	allowed := g.Allowed(g.records)
	switch p.(type) {
	case *moving, *awaitingChoice:
		allowed.Undoable = g.undoable()
	}
	g.Mat.Open(&g.History, allowed)
	g.Mat.Finished = g.Over()
	switch {
	case g.Over():
	case g.Restoring: // all the pieces go home, and no move in particular is undone
		g.Mat.GuideHome(new(engine.Move))
	case g.Returning:
		g.Mat.GuideHome(g.Undone)
	}
}

// Buttons says what each button would do now. Holding back is the table's to give.
func (g *Game) Buttons() (b situation.Buttons) {
	if !g.Mat.Board.Live {
		return b
	}
	g.phase.buttons(g, &b)
	if g.Over() {
		return b
	}
	if !g.Paused {
		b[hw.Next].Hold = command.Pause
	}
	if g.Mat.Status().Asking {
		b[hw.OK].Press, b[hw.Next].Press = command.Answer, command.NextChoice
	} else if g.Mat.Status().CanVouch && !g.covered {
		b[hw.OK].Hold = command.Vouch
	}
	if g.mayTakeBack() {
		b[hw.Back].Press = command.TakeBack
	}
	g.offerButtons(&b)
	if g.WasCleared() || g.covered { // there is no position to hint at, or take back from
		b[hw.Next].Press, b[hw.Back].Press = "", ""
	}
	return b
}
