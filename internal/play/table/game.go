package table

import (
	"fmt"
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// This file changes the game: each change is a record, and then an event.

type records = stored.Game

// game is a stored game on a board.
type game struct {
	*records
	refereed
	phaseState

	empty    bool          // no piece is on its mat
	activeAt time.Duration // the last press before it began, or when its board came back
	clock    clock
	told     told
}

// told is a game as far as it is safely stored, and so may be shown.
type told struct {
	position engine.Position // public
	moves    []situation.Play
	match    engine.Match

	spin    engine.Spin
	spinner engine.Side
	spunAt  time.Duration

	landings []engine.Piece // of the last move in a secret game
	landedAt time.Duration

	over bool
}

func (t *Table) inPlay() bool { return t.game != nil && t.game.phase != parked && t.game.phase != over }

func (t *Table) playsOn(b *board) bool { return t.inPlay() && t.game.board == b }

// stands reports whether the pieces are just as the game could have them.
func (g *game) stands() bool { return g.referee.Exact() && g.phase != returning }

// showsResult reports whether the game is over, and that is safely stored.
func (g *game) showsResult() bool { return g.Over() && g.told.over }

func (g *game) name(s engine.Side) string { return g.Game.Sides[s].Name }

func (g *game) played(n int) situation.Play { return situation.PlayOf(g.At(n), g.Spin(n), g.Moves[n]) }

// Resume goes on with a stored game, or with its match. No other may have been begun.
func (t *Table) Resume(mat placement.Placement, saved *stored.Game) {
	if saved.Over() {
		update(t, &t.match, saved)
		return
	}
	t.closeLobby()
	mat.Turned = saved.Turned
	g := &game{records: saved, refereed: t.newRefereed(mat, &saved.History, saved.Unseen), activeAt: t.now}
	t.game, g.told.position = g, engine.Public(g.Position())
	g.told.match, g.clock = g.Match(), g.storedClock()
	for n := range g.Moves {
		g.told.moves = append(g.told.moves, g.played(n))
	}
	if g.recallSpin(t.now); !g.Parked {
		t.tell(g.event("resume"), nil)
	}
	if g.Chosen != nil {
		t.tellChosen()
	}
	if t.advance(); g.board.live {
		g.referee.Wake(t.now)
	}
}

// Start begins a game whose pieces already stand, from its set-up if position is
// nil. Call it before the first Step.
func (t *Table) Start(mat placement.Placement, position engine.Position) {
	o := &opening{history: engine.History{Game: mat.Game, Start: position}}
	if position == nil {
		o.history.Start = t.Chance.shuffle(mat.Game, mat.Game.Starts[0], t.Rules)
	}
	o.refereed, t.pressedAt = t.newRefereed(mat, &o.history, nil), t.now
	t.storeStart(o, position != nil, false)
	t.advance()
}

// begin makes an opening the game, with the opponent that was chosen.
func (t *Table) begin(o *opening, computerFirst bool) {
	t.storeStart(o, !o.usual(), computerFirst)
	for _, move := range o.history.Moves {
		t.play(move, nil)
	}
	t.advance()
}

// storeStart files any other game, and stores the start of an opening's. A position
// that the players have given is led by its side to move.
func (t *Table) storeStart(o *opening, given, computerFirst bool) {
	tm := t.termsOf(o.mat.Game, o.history.Start, !given)
	if t.game != nil && !t.game.Over() {
		t.end(stored.UnfinishedRecord("another game was started"))
	}
	t.closeLobby()
	t.match, t.proposal = nil, nil
	t.Chance.games++
	g := &game{records: new(records), refereed: o.refereed, activeAt: t.pressedAt}
	t.game, g.told.position = g, engine.Public(o.history.Start)

	start := stored.StartRecord(o.mat.Game, o.history.Start, t.Date(), o.mat.Turned)
	t.apply(start)
	t.Store.Begin(start)
	t.tell(g.event("start"), nil)
	t.agreeTerms(tm, given, computerFirst)
	if tm.spin != (engine.Spin{}) {
		t.record(stored.SpinRecord(tm.spin))
		t.tell(Event{Event: "spin", Side: g.name(g.Start.Turn()), Arrows: tm.spin[:]}, func() { g.recallSpin(t.now) })
	}
}

// closeLobby forgets the choices for a next game, as one has begun or goes on.
func (t *Table) closeLobby() {
	t.endLesson()
	t.lobby = lobby{attended: true}
	for i := range t.boards {
		t.drop(&t.boards[i])
	}
}

// record changes the game, and stores the change.
func (t *Table) record(record string) {
	t.apply(record)
	t.Store.Append(record)
}

func (t *Table) apply(record string) {
	if err := t.game.Apply(record); err != nil {
		// Storing it would spoil the game's file. A restart resumes the game.
		panic(fmt.Sprintf("the table made a record that its game refuses: %v", err))
	}
}

func (t *Table) play(move engine.Move, unfelt []engine.Cell) {
	g := t.game
	var landings []engine.Piece
	if secret, ok := g.Position().(engine.Secret); ok {
		landings = secret.Landings(move)
	}
	t.restored()
	t.record(g.MoveRecord(move))

	played, after := g.played(len(g.Moves)-1), engine.Public(move.After)
	t.punchClock(played.Side)
	e := Event{Event: "move", Side: g.name(played.Side), Move: played.Move, Position: after.String()}
	for _, piece := range landings {
		e.Colours = append(e.Colours, g.name(piece.Side))
	}
	if len(unfelt) > 0 {
		e.Unfelt = names(g.mat, unfelt)
	}
	t.tell(e, func() {
		g.told.position, g.told.moves, g.told.spin = after, append(g.told.moves, played), engine.Spin{}
		g.told.landings, g.told.landedAt = landings, t.now
	})
}

// takeBack undoes the move with index n and all after it.
func (t *Table) takeBack(n int) {
	g := t.game
	t.restored()
	t.match = nil
	for len(g.Moves) > n {
		t.record(stored.BackRecord)
		position, kept := engine.Public(g.Position()), len(g.Moves)
		t.tell(Event{Event: "takeback", Position: position.String()}, func() {
			// Views share the list, so it must not be written over.
			g.told.position, g.told.moves, g.told.over = position, slices.Clip(g.told.moves[:kept]), false
			g.recallSpin(t.now)
		})
	}
	t.closeLobby()
}

// final reports whether no move can be taken back.
func (g *game) final() bool { return g.Game.Final || g.Rules.Strict }

// lastOwnMove is the index of the last move that the back button would take back,
// or -1. Passes that took no button, and the computer's moves, go with it.
func (g *game) lastOwnMove() int {
	n := len(g.Moves) - 1
	for n >= 0 && (!g.seat(n).byHand() || !g.Game.Spins() && len(g.Moves[n].Steps) == 0) {
		n--
	}
	if g.final() || n < g.Fixed() {
		return -1
	}
	return n
}

// undoable is how many moves hands may take back with no button. Three or more
// that lead to the very start are somebody setting the game up afresh.
func (g *game) undoable() (n int) {
	for n < min(len(g.Moves), 2*referee.Depth) && !g.final() && !g.Game.Spins() && g.seat(len(g.Moves)-n-1).byHand() {
		n++
	}
	if n == len(g.Moves) && n > 2 {
		n--
	}
	return n
}

func (t *Table) end(record string) {
	g := t.game
	t.restored()
	t.record(record)
	e := Event{Event: "end", Winner: g.Winner, Reason: g.Reason, Points: g.Points}
	if secret, ok := g.Position().(engine.Secret); ok {
		e.Field, _ = secret.Reveal()
	}
	outcome := g.Outcome()
	t.tell(e, func() { g.told.over = true })
	if winner, won := outcome.Winner(); won {
		t.tell(Event{Event: "match", Winner: g.name(winner), Score: map[string]int{g.name(0): outcome.Score[0], g.name(1): outcome.Score[1]}}, nil)
	} else if g.MatchGoesOn() {
		t.match = g.records
	}
	t.enter(over)
}

// withdraw hands a game that has been put back to its set-up to the lobby, so that
// either end may begin it, or another game. Nothing is lost, as it has no moves.
func (t *Table) withdraw() {
	g := t.game
	t.end(stored.UnfinishedRecord("taken back to the start"))
	t.game, t.lobby.level = nil, g.Level
	if g.Rules != t.Rules.For(g.Game, g.Start) || len(g.Names) > 0 {
		t.lobby.chosen = &command.Choices{Game: g.Game, Rules: g.Rules, Names: g.Names}
	}
	t.Chance.games-- // so that a recording's luck stays as it was
}

func (t *Table) park() {
	g := t.game
	// A game that only waits for its board makes way for others, but loses nothing.
	if g.Level > 0 && g.board.live {
		t.record(g.ComputerRecord(0, nil))
	}
	t.record(stored.ParkRecord)
	t.tell(Event{Event: "park"}, nil)
	t.enter(parked)
	g.awaitsBoard = !g.board.live
}

// unpark goes on with the game if it is parked. Call advance next.
func (t *Table) unpark() {
	if g := t.game; g.Parked {
		t.record(stored.ResumeRecord)
		t.closeLobby()
		t.tell(g.event("resume"), nil)
	}
}
