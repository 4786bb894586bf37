package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/referee"
	"parlour/internal/play/stored"
	"parlour/leds"
)

const (
	parkUntouched = 10 * time.Minute
	parkEmpty     = time.Minute

	// readingTime is how long stopped arrows show before the table goes on by itself.
	readingTime = 2400 * time.Millisecond

	// takeBackTime is how long a result can be taken back.
	takeBackTime = 10 * time.Second

	never = time.Duration(1 << 62)
)

// phase is what a game is waiting for.
type phase uint8

const (
	spinningForLead phase = iota
	awaitingSpin
	doubled // the other side is to take or drop
	spinning
	awaitingSeat // to choose its move
	moving
	returning // pieces go home after the back button
	parked
	over
)

// phaseState is all that is true of one phase only. It is made anew by enter.
type phaseState struct {
	phase phase
	since time.Duration

	stopsAt     time.Duration // the arrows; never, until their spin is stored
	running     bool          // they have yet to
	thinking    thinking
	hint        *engine.Move
	menu        menu
	mayTakeBack bool // the result can still be taken back
	awaitsBoard bool // it was parked while its board did not answer
}

// advance does what follows from the records by itself, and enters the phase that
// they call for. A restart therefore comes back to the same one.
func (t *Table) advance() {
	g := t.game
	for !g.Over() {
		if result, over := g.Result(); over {
			t.end(g.EndRecord(result))
			return
		}
		pass, must := referee.ForcedPass(g.Position(), engine.Spin{})
		if !must { // with the Indicator a pass has a spin, and takes an ok
			break
		}
		t.play(pass, nil)
	}
	switch {
	case g.Over():
		t.enter(over)
	case g.Parked:
		t.enter(parked)
	case g.Returning:
		t.enter(returning)
	case !g.Led:
		t.enter(spinningForLead)
	case g.Doubled():
		t.enter(doubled)
	case g.Game.Spins() && g.spin() == engine.Spin{}:
		t.enter(awaitingSpin)
	case g.Chosen == nil && !g.seatToMove().byHand():
		t.enter(awaitingSeat)
	default:
		t.enter(moving)
	}
}

// enter is the one way into a phase.
func (t *Table) enter(p phase) {
	g := t.game
	t.Thinker.Stop()
	g.phaseState = phaseState{phase: p, since: t.now, stopsAt: t.now}
	if p == spinning {
		g.stopsAt = never
	}
	if g.open(); p == returning {
		g.referee.Return(t.now, g.Undone)
	}
	t.changed()
}

// open tells the referee what may be played now.
func (g *game) open() {
	terms := referee.Terms{Spin: g.spin(), Only: g.Chosen}
	unspun := g.Game.Spins() && (terms.Spin == engine.Spin{} || g.stopsAt == never)
	thinking := g.Chosen == nil && !g.seatToMove().byHand()
	terms.Wait = g.phase == over || unspun || thinking
	switch {
	case !g.Led:
		terms.Otherwise = referee.LeadFirst
	case !g.seatToMove().byHand():
		terms.Otherwise = referee.ComputersMove
	case unspun:
		terms.Otherwise = referee.SpinFirst
	}
	if g.phase == moving || g.phase == awaitingSeat {
		terms.Undoable = g.undoable()
	}
	g.referee.Open(&g.History, terms)
}

// readable reports whether what is done on the game's board is meant for it.
func (g *game) readable() bool {
	b := g.board
	switch o := b.opening(); {
	case !b.live:
		return false
	case g.Parked && b.changedAt <= g.since: // nobody has come back to it
		return false
	case g.phase == over, o == nil, o.referee.Wrong() > 0, o.onlyEmpty():
		return true
	}
	return !g.Parked && g.stands() // or else another game has been set up over it
}

// stepGame carries out the referee's verdicts, and then does what the phase does with time.
func (t *Table) stepGame() {
	g, b := t.game, t.game.board
	for read := g.readable(); read && t.applyVerdict(g.referee.Tick(t.now)); {
		if t.game != g {
			return
		}
	}
	t.storeFindings()

	switch untouched := t.untouched(b.settledAt, g.activeAt); {
	case g.phase == over:
		update(t, &g.mayTakeBack, t.now-g.since <= takeBackTime && g.endedByAMove() && !g.MatchLeft)
		if g.empty && g.showsResult() && b.settledAt > g.since {
			update(t, &t.game, nil)
		}
	case g.phase == parked:
	case untouched >= parkUntouched && !g.clock.running, g.empty && untouched >= parkEmpty:
		t.park()
	case b.live && !g.running:
		t.stepTurn()
	}
}

// storeFindings stores what the referee has found out about the sensors and the pieces'
// way home, and lets what is timed run out.
func (t *Table) storeFindings() {
	g := t.game
	if unseen := g.referee.Unseen(); !g.Over() && !slices.Equal(unseen, g.Unseen) {
		t.record(stored.UnseenRecord(unseen))
	}
	if !g.Over() && g.Returning && g.piecesAreHome() {
		if t.record(stored.ReturnedRecord); g.phase == returning {
			t.advance()
		}
	}
	g.menu.released = t.menuOpen()
	if playsOn := g.menu.showing > 0 && g.board.changedAt > g.menu.since; playsOn || t.now >= g.menu.until {
		update(t, &g.menu, menu{})
	}
	update(t, &g.running, t.now < g.stopsAt)
	update(t, &g.lastRevision, g.referee.Revision())
}

// piecesAreHome reports whether those of a move taken back need no more guiding.
func (g *game) piecesAreHome() bool {
	return g.board.live && !g.referee.Returning() && (g.phase == returning || !g.referee.Moved())
}

// stepTurn moves a turn on where that takes no hand, once the arrows have stopped.
func (t *Table) stepTurn() {
	g := t.game
	seat, read := g.seatOf(g.decider()), t.now >= g.stopsAt+readingTime
	switch g.phase {
	case spinningForLead:
		if read && len(g.Leads) > 0 {
			t.spin()
		}
	case awaitingSpin, doubled:
		if seat.byHand() {
			break
		} else if g.Doubled() || g.MayDouble() {
			t.weighCube()
		} else {
			t.spin()
		}
	case spinning:
		t.advance()
	case awaitingSeat:
		if move, done := seat.choose(t); done {
			t.record(g.ChosenRecord(move))
			t.tellChosen()
			t.advance()
		}
	case moving:
		if g.thinking.asked {
			t.awaitHint()
		} else if read && g.Chosen != nil && len(g.Chosen.Steps) == 0 {
			t.play(*g.Chosen, nil)
			t.nextTurn(false)
		}
	}
}

// applyVerdict carries out a verdict, and reports whether there was one.
func (t *Table) applyVerdict(v referee.Verdict) bool {
	g := t.game
	switch {
	case v.Kind == referee.Played:
		t.unpark()
		if v.Back > 0 {
			t.takeBack(len(g.Moves) - v.Back)
		}
		t.storeFindings()
		switch b := g.board; {
		case v.Move != nil:
			t.play(*v.Move, v.Unfelt)
			t.drop(&t.boards[1-b.id]) // moves made there meanwhile were not meant
			t.nextTurn(v.Confirmed)
		case len(g.Moves) == 0 && !g.Game.Spins() && b.setUpStands() && b.nearest.start == g.Start:
			t.withdraw()
		default:
			t.advance()
		}
	case v.Kind == referee.Ask && g.phase != over:
		if g.Parked {
			t.unpark()
			t.advance()
		}
		t.tell(Event{Event: "ask", Options: v.Options}, nil)
	case v.Kind == referee.Mismatch && t.inPlay():
		t.callMismatch(&g.refereed)
	}
	return v.Kind != referee.Nothing
}

// nextTurn follows a move. The ok that ends a turn spins for the next, unless he
// could double, and a spin that was taken back comes up again unasked.
func (t *Table) nextTurn(confirmed bool) {
	g := t.game
	if _, over := g.Result(); !over && g.Game.Spins() && (g.spin() != engine.Spin{} || confirmed && !g.MayDouble()) {
		t.spin()
	} else {
		t.advance()
	}
}

// endedByAMove reports whether taking the last move back would undo the result.
func (g *game) endedByAMove() bool {
	_, over := g.Result()
	return over
}

// awaitsOK reports whether the game has its own use for ok.
func (g *game) awaitsOK() bool {
	return g.phase == awaitingSpin || g.phase == doubled || g.phase == spinningForLead || g.referee.Wants()
}

// spin is that of the side to move, or zero.
func (g *game) spin() engine.Spin { return g.Spin(len(g.Moves)) }

// spin spins the Indicator: for the lead until that is settled, and then for the
// side to move.
func (t *Table) spin() {
	g := t.game
	if !g.Led {
		side, settled := g.Leader()
		if !settled {
			arrows := t.Chance.spin()
			t.record(stored.LeadRecord(arrows))
			// In a match the spin that settles it is the first turn's too.
			leader, opens := g.Leader()
			if !opens || g.Opening.Length == 0 {
				t.runArrows(spinningForLead, side, arrows)
				return
			}
			side = leader
		}
		t.record(g.LeadsRecord(side))
		position := g.Position()
		t.tell(Event{Event: "lead", Side: g.name(side), Position: position.String()}, func() { g.told.position = position })
	}
	if g.spin() == (engine.Spin{}) {
		arrows := g.OpeningSpin()
		if len(g.Moves) > 0 || arrows == (engine.Spin{}) {
			arrows = t.Chance.spin()
		}
		t.record(stored.SpinRecord(arrows))
	}
	t.runArrows(spinning, g.Position().Turn(), g.spin())
}

// runArrows enters a phase whose arrows start to run once their spin is stored.
func (t *Table) runArrows(p phase, side engine.Side, arrows engine.Spin) {
	g := t.game
	t.enter(p)
	g.stopsAt, g.running = never, true
	t.tell(Event{Event: "spin", Side: g.name(side), Arrows: arrows[:], Lead: p == spinningForLead}, func() {
		if g.told.spin, g.told.spinner, g.told.spunAt = arrows, side, t.now; g.stopsAt == never {
			g.stopsAt = t.now + leds.SpinTime
			g.open()
		}
	})
}

// recallSpin shows the spin that the side to move already has, if any, at rest.
func (g *game) recallSpin(now time.Duration) {
	g.told.spin, g.told.spinner, g.told.spunAt = g.spin(), g.Position().Turn(), now-leds.SpinTime
}
