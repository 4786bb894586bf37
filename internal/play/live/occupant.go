package live

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
)

// Occupant is whoever sits in a seat: hands at the table, the computer or a far player. He chooses one side's
// moves, and answers with commands. Its methods never wait.
type Occupant interface {
	// Name is the kind of event that tells of a move that he has chosen.
	Name() string

	// ByHand reports whether somebody at the table chooses by moving the pieces, and gives
	// his commands with the buttons. Any other occupant is asked, and hands make his moves.
	ByHand() bool

	// Ask puts a decision to him, in place of any other.
	Ask(now time.Duration, d Decision)

	// Answer is called at every step until he gives a command that is due: Move, or
	// before a spin Spin or Double, or when doubled Take or Drop. He may also Resign.
	Answer(now time.Duration) (c command.Command, given bool)

	// Stop withdraws the decision.
	Stop()
}

// Decision is what an occupant is asked. It holds no more than a person at the table has seen.
type Decision struct {
	Game     *engine.Game
	Question engine.Question // in a game with spins, a zero Spin asks about the cube
	Doubled  bool            // he is to take or drop
	Revision int             // see stored.Game.Revision

	// Time is as much as his clock can spare, or 0 with no clock.
	Time time.Duration
}

// Hands is somebody at the table. His commands come from the buttons.
type Hands struct{}

func (Hands) Name() string                                 { return "hands" }
func (Hands) ByHand() bool                                 { return true }
func (Hands) Ask(time.Duration, Decision)                  {}
func (Hands) Answer(time.Duration) (command.Command, bool) { return command.Command{}, false }
func (Hands) Stop()                                        {}

// consultation is a phase's question to the occupant who must decide.
type consultation struct{ askedAt int } // the revision, or 0

// consult asks him once at each revision, and then carries out whatever he answers.
func (c *consultation) consult(g *Game) {
	side := g.decider()
	occupant := g.occupantOf(side)
	if occupant.ByHand() {
		return
	}
	if c.askedAt != g.Revision() {
		c.askedAt = g.Revision()
		occupant.Ask(g.Top.Now, g.decision())
	}
	switch answer, given := occupant.Answer(g.Top.Now); {
	case !given: // he is still thinking
	case answer.Verb == command.Resign:
		g.endEarly(command.Command{Verb: command.Resign, Side: g.name(side), Worth: g.WorstLoss(side)})
	default:
		g.phase.do(g, answer)
	}
}

func (g *Game) decision() Decision {
	n := len(g.Moves)
	return Decision{
		Game: g.Game, Question: g.Question(n, g.Level, g.Chance.Seed(n)),
		Doubled: g.Doubled(), Revision: g.Revision(), Time: g.timeToSpare(),
	}
}

func (g *Game) seatOccupants() {
	g.occupants = nil
	for side := range g.Game.Sides {
		g.occupants = append(g.occupants, g.OccupantOf(g.records, engine.Side(side)))
	}
}

func (g *Game) stopThinking() {
	g.Adviser.Stop()
	for _, occupant := range g.occupants {
		occupant.Stop()
	}
}

func (g *Game) occupantOf(s engine.Side) Occupant { return g.occupants[s] }

func (g *Game) occupantToMove() Occupant { return g.occupantOf(g.Position().Turn()) }

// decider is the side whose decision the game waits for.
func (g *Game) decider() engine.Side {
	if g.Doubled() {
		return 1 - g.Position().Turn()
	}
	return g.Position().Turn()
}

// opponentOf is the other of two seated sides.
func (g *Game) opponentOf(s engine.Side) engine.Side {
	sides := g.seated()
	return sides[1-slices.Index(sides, s)]
}

func (g *Game) emitChosenMove() {
	chooser := g.occupantToMove()
	if chooser.ByHand() { // a guest's own player has used his link in a browser
		chooser = new(FarPlayer)
	}
	g.Top.Emit(situation.Event{Event: chooser.Name(), Move: g.Position().Notate(*g.Chosen)})
}
