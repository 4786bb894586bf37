package live

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
)

// Seat chooses one side's moves, and answers with commands. Its methods never wait.
type Seat interface {
	// Name is the kind of event that tells of a move that it has chosen.
	Name() string

	// ByHand reports whether somebody at the table chooses by moving the pieces, and gives
	// his commands with the buttons. Any other seat is asked, and hands make its moves.
	ByHand() bool

	// Ask puts a decision to the seat, in place of any other.
	Ask(now time.Duration, d Decision)

	// Answer is called at every step until the seat gives a command that is due: Move, or
	// before a spin Spin or Double, or when doubled Take or Drop. It may also Resign.
	Answer(now time.Duration) (c command.Command, given bool)

	// Stop withdraws the decision.
	Stop()
}

// Decision is what a seat is asked. It holds no more than a person at the table has seen.
type Decision struct {
	Game     *engine.Game
	Question engine.Question // in a game with spins, a zero Spin asks about the cube
	Doubled  bool            // the seat is to take or drop

	// Time is as much as its clock can spare, or 0 with no clock.
	Time time.Duration
}

// Hands is the seat of somebody at the table. Its commands come from the buttons.
type Hands struct{}

func (Hands) Name() string                                 { return "hands" }
func (Hands) ByHand() bool                                 { return true }
func (Hands) Ask(time.Duration, Decision)                  {}
func (Hands) Answer(time.Duration) (command.Command, bool) { return command.Command{}, false }
func (Hands) Stop()                                        {}

// consultation is a phase's question to the seat that must decide.
type consultation struct{ asked bool }

// consult asks the seat once, and then carries out whatever it answers.
func (c *consultation) consult(g *Game) {
	side := g.decider()
	seat := g.seatOf(side)
	if seat.ByHand() {
		return
	}
	if !c.asked {
		c.asked = true
		seat.Ask(g.Top.Now, g.decision())
	}
	switch answer, given := seat.Answer(g.Top.Now); {
	case !given:
	case answer.Verb == command.Resign:
		g.endEarly(command.Command{Verb: command.Resign, Side: g.name(side), Worth: g.WorstLoss(side)})
	default:
		g.phase.do(g, answer)
	}
}

func (g *Game) decision() Decision {
	n := len(g.Moves)
	return Decision{Game: g.Game, Question: g.Question(n, g.Level, g.Chance.Seed(n)), Doubled: g.Doubled(), Time: g.timeToSpare()}
}

func (g *Game) stopThinking() {
	g.Adviser.Stop()
	for _, seat := range g.seats {
		seat.Stop()
	}
}

func (g *Game) seatOf(s engine.Side) Seat { return g.seats[s] }

func (g *Game) seatToMove() Seat { return g.seatOf(g.Position().Turn()) }

// decider is the side whose decision the game waits for.
func (g *Game) decider() engine.Side {
	if g.Doubled() {
		return 1 - g.Position().Turn()
	}
	return g.Position().Turn()
}

// rival is the other of two seated sides.
func (g *Game) rival(s engine.Side) engine.Side {
	sides := g.seated()
	return sides[1-slices.Index(sides, s)]
}

func (g *Game) tellChosen() {
	g.Top.Tell(situation.Event{Event: g.seatToMove().Name(), Move: g.Position().Notate(*g.Chosen)})
}
