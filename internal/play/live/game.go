// Package live is one game while it is on the table: its phases, players, clocks and cube.
//
// A game is in one phase at a time, and the phase follows from the game's records alone.
// It knows nothing of the lobby, of other games or of how it is shown. Package table
// begins it, gives it commands, and takes it away when it is parked or over.
package live

import (
	"time"

	"parlour/engine"
	"parlour/internal/play/chance"
	"parlour/internal/play/command"
	"parlour/internal/play/houserules"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
	"parlour/leds"
)

const (
	// ParkUntouched is how long a game waits for players who have walked away.
	ParkUntouched = 10 * time.Minute

	// parkEmpty is the same, once they have cleared its board.
	parkEmpty = time.Minute
)

// Surroundings are what a game needs of its table.
type Surroundings struct {
	Top     *tabletop.Top
	Chance  *chance.Source
	Adviser *Computer // gives hints

	// OccupantOf says who chooses a side's moves.
	OccupantOf func(*stored.Game, engine.Side) Occupant
}

type records = stored.Game

// Game is a stored game on a mat.
type Game struct {
	*records
	Surroundings
	Mat *tabletop.Mat

	phase     phase
	enteredAt time.Duration // when the phase began
	cameAt    time.Duration // when the game came to the table
	occupants []Occupant    // by side
	clock     clock
	arrows    arrows
	farSeats  farSeats
	guest     guest

	covered bool // another game has been set up over it
	empty   bool // no piece is on its mat
	rests   int  // its board's count of rests when empty was last worked out

	plays    []situation.Play // its moves, as they are shown
	landings []engine.Piece   // in Touché, the last move's pawn as it showed on each landing
	landedAt time.Duration

	takeBacks    int  // how many there have been since it came to the table
	justTookBack bool // one came with or after its last move
}

// arrows are the Indicator's, as they show.
type arrows struct {
	spin    engine.Spin // zero if none is showing
	spinner engine.Side
	spunAt  time.Duration
	running bool
}

func (a *arrows) stopAt() time.Duration { return a.spunAt + leds.SpinTime }

// putOnMat puts a game's records on a mat. Call advance next.
func putOnMat(s Surroundings, saved *stored.Game, mat *tabletop.Mat) *Game {
	const neverLooked = -1
	g := &Game{records: saved, Surroundings: s, Mat: mat, cameAt: s.Top.Now, rests: neverLooked}
	g.seatOccupants()
	g.plays = playsOf(saved)
	g.clock = clock{Times: g.Times, sides: g.seated(), side: g.decider(), movesCredited: len(g.Moves)}
	g.recallSpin()
	return g
}

// Continue brings a game back to the table, after a restart or from being parked. It does
// nothing else: it does not spin, or answer a double. The verdict is that of a move by
// which hands have continued it, if any.
func Continue(s Surroundings, saved *stored.Game, mat *tabletop.Mat, v referee.Verdict) *Game {
	g := putOnMat(s, saved, mat)
	g.Top.CloseMismatch()
	if g.Parked {
		g.record(stored.ResumeRecord)
	}
	g.emitPosition("resume")
	if g.Chosen != nil {
		g.emitChosenMove()
	}
	if v.Kind != referee.Played { // a move advances the game itself
		g.advance()
	}
	g.obey(v)
	return g
}

// AwaitPieces makes play wait until the position has been put back, if it does not stand.
func (g *Game) AwaitPieces() {
	if g.Mat.Status().Moved {
		g.record(stored.RestoringRecord)
		g.advance()
	}
}

// Records is the game as it is stored.
func (g *Game) Records() *stored.Game { return g.records }

// Step carries out the referee's verdicts, and lets time pass. While the game is covered
// by another's set-up, nothing on its board is meant for it.
func (g *Game) Step(covered bool) {
	tabletop.Update(g.Top, &g.covered, covered)
	b := g.Mat.Board
	if g.rests != b.Rests {
		g.rests, g.empty = b.Rests, g.Mat.Cleared()
	}
	for b.Live && !covered && g.Ending.Code != stored.Withdrawn {
		if !g.obey(g.Mat.Referee.Tick(g.Top.Now)) {
			break
		}
	}
	g.storeFindings()
	tabletop.Update(g.Top, &g.arrows.running, g.Top.Now < g.arrows.stopAt())
	if g.Far.Exists() {
		g.stepFar()
	}
	if b.Live {
		g.phase.step(g)
	}
	g.stepClock()
}

// Do carries out a command from the table. One that is not due does nothing, and nor does
// one that would decide for somebody who is not at the table.
func (g *Game) Do(c command.Command) {
	switch c.Verb {
	case command.Spin, command.Double, command.Take, command.Drop:
		isForTheTable := !g.Led || g.occupantOf(g.decider()).ByHand() // anybody may spin for the lead
		if g.Mat.Board.Live && isForTheTable {
			g.phase.do(g, c)
		}
	case command.Confirm, command.ConfirmBack, command.Answer:
		g.Mat.Referee.OK(g.Top.Now)
	case command.NextChoice:
		g.Mat.Referee.Next()
	case command.Vouch:
		g.Mat.Referee.Vouch()
	case command.TakeBack:
		g.takeBackByButton()
	case command.Pause:
		g.pause()
	case command.Resign, command.Draw, command.GiveUp:
		g.endEarly(c)
	case command.Hint, command.Unpause:
		g.phase.do(g, c)
	default:
		g.orderForTable(buttonOrders[c.Verb])
	}
}

// Leave takes the game off the table, with its clocks stored. Its mat stays.
func (g *Game) Leave() {
	g.stopThinking()
	if g.clock.running && !g.Over() {
		g.clock.stop(g.Top.Now)
		g.saveClock()
	}
}

// Abandoned reports whether the players have left. A game is not left while a clock runs.
func (g *Game) Abandoned() bool {
	untouched, patience := g.Top.Untouched(g.TouchedAt(), g.farSeats.heardAt), ParkUntouched
	isBare := g.empty
	if g.Far.Exists() { // the first move may be a long time coming
		isBare = g.WasCleared() && !g.Restoring
	}
	if untouched >= patience && g.awaitsFarPlayer() {
		patience = FarPatience
	}
	walkedAway := untouched >= patience && !g.clock.running
	clearedAway := isBare && untouched >= parkEmpty
	return walkedAway || clearedAway
}

// AtRest reports whether the game's records and pieces are all that it would need to go on in the same way.
func (g *Game) AtRest() bool { return !g.Mat.Status().Moved && !g.holdsAnOrder() }

// TouchedAt is when the game came to the table, or its board last changed or came back.
func (g *Game) TouchedAt() time.Duration {
	return max(g.cameAt, g.Mat.Board.SettledAt, g.Mat.Board.AnsweredAt)
}

// EnteredAt is when the game's phase began.
func (g *Game) EnteredAt() time.Duration { return g.enteredAt }

// Stands reports whether the pieces are just as the game could have them.
func (g *Game) Stands() bool { return g.Mat.Status().Exact && !g.Returning && !g.Restoring }

// Empty reports whether the game's mat has no piece on it.
func (g *Game) Empty() bool { return g.empty }

// WasCleared reports whether the game's pieces have been taken away. A game that begins on an
// empty board has not been cleared before its first move.
func (g *Game) WasCleared() bool { return g.empty && len(g.Moves) > 0 }

// NeedsOK reports whether nothing goes on until somebody presses ok, or ok would take a
// move. A game that is paused, or whose pieces have been cleared away, has no such claim.
func (g *Game) NeedsOK() bool {
	if g.Paused || g.WasCleared() {
		return false
	}
	return g.phase.needsOK(g) || g.Mat.Status().WantsOK
}

// ClockRuns reports whether either side is being charged.
func (g *Game) ClockRuns() bool { return g.clock.running }

func (g *Game) record(record string) { g.Top.Record(g.records, record) }

func (g *Game) name(s engine.Side) string { return g.Game.Sides[s].Name }

func (g *Game) seated() []engine.Side { return houserules.Seated(g.Game, g.Start) }

// dueSpin is that of the side to move, or zero.
func (g *Game) dueSpin() engine.Spin { return g.Spin(len(g.Moves)) }

func playsOf(g *stored.Game) (plays []situation.Play) {
	for n := range g.Moves {
		plays = append(plays, playAt(g, n))
	}
	return plays
}

// playAt describes the move with index n.
func playAt(g *stored.Game, n int) situation.Play {
	play := situation.PlayOf(g.At(n), g.Spin(n), g.Moves[n])
	play.Shown = g.ColoursShown(n)
	return play
}

// emitPosition emits an event with the position, and any spin that is to be played in it.
func (g *Game) emitPosition(kind string) {
	e := situation.Event{Event: kind, Game: g.Game.Name, Position: engine.Public(g.Position()).String()}
	if spin := g.dueSpin(); spin != (engine.Spin{}) {
		e.Arrows = spin[:]
	}
	g.Top.Emit(e)
}

// Allowed says what hands may play next in a game.
func (s Surroundings) Allowed(g *stored.Game) referee.Allowed {
	allowed := referee.Allowed{Spin: g.Spin(len(g.Moves)), Only: g.Chosen}
	unspun := g.Game.Spins() && allowed.Spin == engine.Spin{}
	byHand := s.OccupantOf(g, g.Position().Turn()).ByHand()
	undecided := !byHand && g.Chosen == nil
	isInPlay := !g.Over() && !g.Restoring && !g.Unheard
	allowed.Nothing = !isInPlay || unspun || undecided
	awaitsOtherEnd := !byHand || g.Chosen != nil || g.Unheard
	switch {
	case !g.Led:
		allowed.Refusal = referee.LeadFirst
	case g.Far.Exists() && awaitsOtherEnd:
		allowed.Refusal = referee.FarMove
	case !byHand:
		allowed.Refusal = referee.ComputersMove
	case unspun:
		allowed.Refusal = referee.SpinFirst
	}
	switch {
	case g.Rules.Strict:
		allowed.NoTakeBack = referee.NoTakeBacks
	case g.Far.Exists() && !g.Game.Final:
		allowed.NoTakeBack = referee.AskFirst
	}
	return allowed
}
