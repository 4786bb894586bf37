package live

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// This file turns the referee's verdicts into moves and take-backs.

// obey carries out a verdict, and reports whether there was one.
func (g *Game) obey(v referee.Verdict) bool {
	switch {
	case v.Kind == referee.Played:
		g.obeyPlayed(v)
	case g.Over(): // nobody is questioned or beeped at after the end
	case v.Kind == referee.Ask:
		g.Top.Emit(situation.Event{Event: "ask", Options: v.Options})
	case v.Kind == referee.Mismatch:
		g.Mat.CallMismatch()
	}
	return v.Kind != referee.Nothing
}

func (g *Game) obeyPlayed(v referee.Verdict) {
	g.unpause()
	g.justTookBack = false
	if v.Back > 0 {
		g.takeBackTo(len(g.Moves) - v.Back)
	}
	g.storeUnseen()
	switch {
	case v.Move != nil:
		g.play(*v.Move, v.Unfelt, v.MadeAt)
		g.nextTurn(v.Confirmed)
	case g.isBackAtItsSetUp():
		// Either end may begin again, or another game. Nothing is lost, as it has no moves.
		g.end(stored.UnfinishedRecord(stored.Withdrawn))
		g.Chance.WithdrawGame()
	default:
		g.advance()
	}
}

func (g *Game) isBackAtItsSetUp() bool {
	beginsByAMove := !g.Game.Spins() && !g.Far.Exists()
	if len(g.Moves) > 0 || !beginsByAMove || !slices.Contains(g.Game.Starts, g.Start) {
		return false
	}
	// On a board that is not at rest, the lobby could miss the set-up, and with it the next move.
	lift, place := g.Mat.Board.Compare(g.Mat.Placement, g.Start)
	return len(lift)+len(place) == 0 && !g.Mat.Board.Unsettled
}

// storeFindings stores what the referee has found out about the sensors, and about pieces
// that were being guided home.
func (g *Game) storeFindings() {
	if g.Over() {
		return
	}
	g.storeUnseen()
	wereGoingHome := g.Returning || g.Restoring
	if wereGoingHome && g.Mat.Board.Live && !g.Mat.Status().Returning {
		g.record(stored.ReturnedRecord)
		g.advance()
	}
}

func (g *Game) storeUnseen() {
	if unseen := g.Mat.Referee.Unseen(); !slices.Equal(unseen, g.Unseen) {
		g.record(stored.UnseenRecord(unseen))
	}
}

// play records a move and tells of it. The mover's clock is charged until madeAt.
func (g *Game) play(move engine.Move, unfelt []engine.Cell, madeAt time.Duration) {
	g.Top.CloseMismatch()
	g.record(g.MoveRecord(move))

	played := playAt(g.records, len(g.Moves)-1)
	g.landings, g.landedAt = played.Shown, g.Top.Now
	g.plays = append(g.plays, played)
	g.arrows.spin = engine.Spin{}
	g.punchClock(played.Side, madeAt)
	e := situation.Event{Event: "move", Side: g.name(played.Side), Move: played.Move, Position: engine.Public(move.After).String()}
	for _, piece := range g.landings {
		e.Colours = append(e.Colours, g.name(piece.Side))
	}
	if len(unfelt) > 0 {
		e.Unfelt = g.Mat.SensorNames(unfelt)
	}
	g.Top.Emit(e)
}

// nextTurn follows a move. The ok that ends a turn spins for the next player, unless he
// could double, and a spin that was taken back comes up again unasked.
func (g *Game) nextTurn(confirmed bool) {
	if _, over := g.Result(); over || !g.Game.Spins() {
		g.advance()
		return
	}
	g.Top.PassButtons()
	spunBefore := g.dueSpin() != engine.Spin{} && !g.Unheard
	okSpins := confirmed && !g.MayDouble() && !g.Far.Guest
	if spunBefore || okSpins {
		g.spinForTurn()
	} else {
		g.advance()
	}
}

// takeBackTo undoes the move with index n, and all after it.
func (g *Game) takeBackTo(n int) {
	g.Top.CloseMismatch()
	for len(g.Moves) > n {
		g.record(stored.BackRecord)
		g.Top.Emit(situation.Event{Event: "takeback", Position: engine.Public(g.Position()).String()})
	}
	g.takeBacks++
	g.justTookBack, g.landings = true, nil
	g.plays = slices.Clip(g.plays[:n]) // situations share the list, so it must not be written over
	g.recallSpin()
}

func (g *Game) takeBackByButton() {
	if g.mayTakeBack() {
		g.goBackTo(g.lastOwnMove())
	}
}

// goBackTo takes back the move with index n and all after it, and has their pieces guided home. The move may be one
// that has only been chosen.
func (g *Game) goBackTo(n int) {
	isMade := n < len(g.Moves)
	g.takeBackTo(n)
	if isMade {
		g.record(stored.ReturningRecord)
	} else {
		g.record(stored.UnchosenRecord)
	}
	g.advance()
}

// lastOwnMove is the index of the last move that somebody at the table chose, or -1.
func (g *Game) lastOwnMove() int {
	return g.lastMoveBy(func(s engine.Side) bool { return g.occupantOf(s).ByHand() })
}

// lastMoveBy is the index of the last move of some sides, or -1. Passes that took no button do not count.
func (g *Game) lastMoveBy(counts func(engine.Side) bool) int {
	for n, move := range slices.Backward(g.Moves) {
		unaskedPass := !g.Game.Spins() && len(move.Steps) == 0
		if counts(g.At(n).Turn()) && !unaskedPass {
			return n
		}
	}
	return -1
}

// movesAreFinal reports whether none can be taken back.
func (g *Game) movesAreFinal() bool { return g.Game.Final || g.Rules.Strict }

// takesBackFreely reports whether the people at the table need nobody's leave to take a move back.
func (g *Game) takesBackFreely() bool { return !g.movesAreFinal() && !g.Far.Exists() }

// mayTakeBack reports whether the back button can undo the last move that somebody at the table
// chose, with any after it.
func (g *Game) mayTakeBack() bool {
	n := g.lastOwnMove()
	if !g.takesBackFreely() || g.Paused || g.Restoring {
		return false
	}
	// In a match, a player must not choose his move again once he knows the reply's spin.
	nextSpinSeen := g.MatchAtStart.Length > 0 && len(g.Spins) > n+1
	return n >= g.FixedMoves() && !nextSpinSeen
}

// undoable is how many moves hands may take back with no button. Three or more
// that lead to the very start are somebody setting the game up afresh.
func (g *Game) undoable() (n int) {
	if !g.takesBackFreely() || g.Game.Spins() {
		return 0
	}
	for n < min(len(g.Moves), 2*referee.Depth) && g.occupantOf(g.At(len(g.Moves)-n-1).Turn()).ByHand() {
		n++
	}
	if n == len(g.Moves) && n > 2 {
		n--
	}
	return n
}
