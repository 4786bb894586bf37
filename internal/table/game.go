package table

import (
	"fmt"
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/placement"
	"parlour/internal/referee"
	"parlour/internal/stored"
	"parlour/sensors"
)

type saved = stored.Game

// game is a match on a board.
type game struct {
	*saved
	mat     placement.Placement
	referee *referee.Referee
	guided  int // the referee's revision when it was last followed

	setUp *setUp // that it was made ready from; nil if it was resumed or given

	resumed  bool
	parked   bool
	stranded bool // it was parked while its board did not answer
	cleared  bool // no piece is on its board

	activeAt time.Duration // when it began, or its board came back
	endedAt  time.Duration

	spun   bool          // the side to move has seen its spin
	autoAt time.Duration // when the table next spins or passes by itself, or 0

	thinking bool
	advice   *engine.Move // the computer's move, or a hint

	told told
}

// told is a game as far as it is safely stored, and so may be shown.
type told struct {
	position engine.Position // public
	moves    []Played

	spin    engine.Spin
	spinner engine.Side
	spunAt  time.Duration

	landings []engine.Piece // of the last move in a secret game
	landedAt time.Duration

	over bool
}

func (t *Table) newGame(mat placement.Placement, m *stored.Game) *game {
	g := &game{saved: m, mat: mat, activeAt: t.now}
	g.told.position = engine.Public(m.Position())
	for n := range m.Moves {
		g.told.moves = append(g.told.moves, g.played(n))
	}
	return g
}

func (g *game) played(n int) Played { return Played{g.At(n).Turn(), g.Spin(n), g.Notate(n)} }

func (t *Table) seatReferee(g *game) {
	g.referee = referee.New(t.now, &g.History, t.Settle, t.boardOf(g).through(g.mat))
	g.referee.SetUnseen(t.now, g.Unseen)
	t.suspect(g)
}

func (g *game) feel(now time.Duration, c sensors.Change) {
	if cell, ok := g.mat.Cell(c.Cell); ok {
		g.referee.Feel(now, cell, feelOf(c.Magnet))
	}
}

// showsResult reports whether the game is over, and that is safely stored.
func (g *game) showsResult() bool { return g.Over() && g.told.over }

func (g *game) overlooks(c engine.Cell) bool { return slices.Contains(g.Unseen, c) }

func (g *game) name(s engine.Side) string { return g.Game.Sides[s].Name }

// follow redraws the table if the referee has something new to show.
func (t *Table) follow(g *game) {
	if revision := g.referee.Revision(); revision != g.guided {
		g.guided = revision
		t.changed()
	}
}

// Resume goes on with a stored game. Call it before the first Step.
func (t *Table) Resume(mat placement.Placement, m *stored.Game) {
	mat.Turned = m.Turned
	g := t.newGame(mat, m)
	g.resumed, t.game = true, g
	t.seatReferee(g)
	g.recallSpin(t.now)
	t.tell(g.event("resume"), nil)
	t.listUnseen()
	t.advance()
}

// Start begins a game whose pieces already stand, from its set-up if position is
// nil. Call it before the first Step.
func (t *Table) Start(mat placement.Placement, position engine.Position) {
	start := position
	if start == nil {
		start = t.Chance.shuffle(mat.Game.Starts[0])
	}
	g := t.newGame(mat, &stored.Game{History: engine.History{Game: mat.Game, Start: start}})
	t.seatReferee(g)
	t.begin(g, false)
	if position != nil && !g.Led {
		t.record(g.LeadsRecord(position.Turn()))
	}
	t.advance()
}

// begin makes a ready game the game, and files any that was parked.
func (t *Table) begin(g *game, computerFirst bool) {
	if old := t.game; old != nil && !old.Over() {
		t.end(stored.UnfinishedRecord("another game was started"))
	}
	t.game, t.ready = g, nil
	t.show(nil)
	g.activeAt = t.now
	t.Chance.nextGame()

	record := stored.StartRecord(g.Game, g.Start, t.Date(), g.mat.Turned)
	unseen := g.Unseen
	*g.saved = stored.Game{}
	t.apply(record)
	t.Store.Begin(record)
	if len(unseen) > 0 {
		t.record(stored.UnseenRecord(unseen))
	}
	if t.level > 0 {
		t.record(g.ComputerRecord(t.level, g.computerSides(computerFirst)))
		t.level = 0
	}
	t.tell(g.event("start"), nil)
	t.listUnseen()
}

// record changes the game, and stores the change.
func (t *Table) record(record string) {
	t.apply(record)
	t.Store.Append(record)
}

func (t *Table) apply(record string) {
	if err := t.game.Apply(record); err != nil {
		// Storing it would spoil the game's file. A restart resumes the game.
		panic(fmt.Sprintf("the table made a record that its match refuses: %v", err))
	}
}

func (t *Table) tickGame() {
	g := t.game
	if g == nil {
		return
	}
	b := t.boardOf(g)
	// A fresh set-up with a piece in the hand can look like a move of the parked game.
	replaced := g.parked && slices.ContainsFunc(t.ready, func(r *game) bool { return !r.setUp.bare && t.boardOf(r) == b })
	if b.live && !replaced {
		for t.hear(g.referee.Tick(t.now)) {
		}
		t.follow(g)
	}
	switch {
	case g.Over():
		if g.cleared && g.showsResult() && b.settledAt > g.endedAt {
			t.game = nil
			t.changed()
		}
	case g.parked:
	case t.untouched(b.settledAt, g.activeAt) >= parkUntouched, g.cleared && t.untouched(b.settledAt, g.activeAt) >= parkEmpty:
		t.park()
	case b.live:
		t.tickComputer()
		t.tickIndicator()
	}
}

func (t *Table) end(record string) {
	g := t.game
	t.record(record)
	t.leaveTurn()
	g.parked, g.endedAt, t.mismatch = false, t.now, false
	e := Event{Event: "end", Winner: g.Winner, Reason: g.Reason}
	if secret, ok := g.Position().(engine.Secret); ok {
		e.Field, _ = secret.Reveal()
	}
	t.tell(e, func() { g.told.over = true })
	t.listUnseen()
}

// abandon ends the game without a result.
func (t *Table) abandon(reason string) {
	t.end(stored.UnfinishedRecord(reason))
	t.open(t.game)
}

func (t *Table) park() {
	g := t.game
	// A game that only waits for its board makes way for others, but loses nothing.
	g.stranded = !t.boardOf(g).live
	if g.Level > 0 && !g.stranded {
		t.record(g.ComputerRecord(0, nil))
	}
	t.Thinker.Stop()
	g.parked, g.thinking, g.advice, g.autoAt, t.mismatch = true, false, nil, 0, false
	t.tell(Event{Event: "park"}, nil)
	t.open(g)
}

// wake goes on with a parked game.
func (t *Table) wake() {
	if g := t.game; g.parked {
		g.parked, t.ready, t.level = false, nil, 0
		t.show(nil)
		t.tell(g.event("resume"), nil)
		t.listUnseen()
	}
}
