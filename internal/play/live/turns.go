package live

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
	"parlour/sensors"
)

// This file has the phases that every game goes through.

// resultTime is how long a result is shown before the lobby gets the back button. Until
// then, back takes the last move back.
const resultTime = 10 * time.Second

// awaitingChoice: a player who is not at the table, such as the computer, chooses his move.
type awaitingChoice struct {
	inertPhase
	consultation
}

func (p *awaitingChoice) step(g *Game) { p.consult(g) }

func (*awaitingChoice) do(g *Game, c command.Command) {
	position := g.Position()
	moves := position.Moves(g.dueSpin())
	i := slices.IndexFunc(moves, func(m engine.Move) bool { return position.Notate(m) == c.Move })
	if c.Verb == command.Move && i >= 0 {
		g.record(g.ChosenRecord(moves[i]))
		g.emitChosenMove()
		g.advance()
	}
}

func (*awaitingChoice) describe(g *Game, s *situation.Situation) { askFor(s, g.thinkingCode()) }
func (*awaitingChoice) timed(*Game) bool                         { return true }

// moving: hands make a move of their own, or the one that such a player has chosen.
type moving struct {
	inertPhase
	hinting bool // the computer is working out a hint
	hint    *engine.Move
}

func (p *moving) step(g *Game) {
	switch {
	case p.hinting:
		p.collectHint(g)
	case g.Chosen != nil && len(g.Chosen.Steps) == 0 && g.Top.Now >= g.enteredAt+viewingTime:
		g.play(*g.Chosen, nil, g.Top.Now) // a chosen pass needs no hand
		g.nextTurn(false)
	}
}

func (p *moving) do(g *Game, c command.Command) {
	if c.Verb == command.Hint {
		tabletop.Update(g.Top, &p.hinting, true)
		g.Adviser.askForHint(g.Top.Now, g.decision())
	}
}

func (p *moving) collectHint(g *Game) {
	answer, done := g.Adviser.collect(g.Top.Now)
	if !done {
		return
	}
	tabletop.Update(g.Top, &p.hinting, false)
	if answer != nil {
		p.hint = findMove(g.Position(), g.dueSpin(), answer.Move)
		g.Top.Emit(situation.Event{Event: "hint", Move: g.Position().Notate(*p.hint)})
	}
}

func (p *moving) buttons(g *Game, b *situation.Buttons) {
	b[hw.OK].Press = command.Confirm
	if g.Mat.Status().TakesBack {
		b[hw.OK].Press = command.ConfirmBack
	}
	hinted := p.hinting || p.hint != nil
	switch {
	case g.Chosen != nil, hinted, g.Rules.Strict:
	case !g.Far.Exists() || g.Far.Hints:
		b[hw.Next].Press = command.Hint
	case g.tableMay(far.Hints):
		b[hw.Next].Press = command.AskForHints
	}
}

func (p *moving) describe(g *Game, s *situation.Situation) {
	code, lit := situation.Hint, p.hint
	if g.Chosen != nil {
		code, lit = situation.ComputerMove, g.Chosen
		if g.Far.Exists() {
			code = situation.FarMove
		}
	}
	switch {
	case lit != nil && g.Mat.AwaitsMove(s):
		hasChores := slices.ContainsFunc(s.Carries, func(c situation.Carry) bool { return c.Why != situation.PlayIt })
		s.PlayStands = s.Code == situation.EndTurn && s.Play.Move == g.Position().Notate(*lit) && !hasChores
		s.Code, s.Play = code, situation.PlayOf(g.Position(), g.dueSpin(), *lit)
	case p.hinting:
		askFor(s, situation.Thinking)
	}
}

// timed is false while hands make another player's move for him.
func (*moving) timed(g *Game) bool { return g.Chosen == nil }

// returning: the lights lead pieces home after the back button.
type returning struct{ inertPhase }

func (returning) buttons(_ *Game, b *situation.Buttons) { b[hw.OK].Press = command.Confirm }

// restoring: a parked game has been asked for, and its pieces are being put back.
type restoring struct{ inertPhase }

// buttons gives ok for a piece that goes back on to a stack, where no sensor feels it.
func (restoring) buttons(_ *Game, b *situation.Buttons) { b[hw.OK].Press = command.Confirm }

func (restoring) describe(_ *Game, s *situation.Situation) {
	s.Code, s.Frozen = situation.Restore, nil
}

// paused: the players have stopped the game and its clocks, until ok or a move.
type paused struct{ inertPhase }

// step plays on once part of a move has been made, such as one arrow of a turn.
func (paused) step(g *Game) {
	status, b := g.Mat.Status(), g.Mat.Board
	touchedSincePause := !b.Unsettled && b.SettledAt > g.enteredAt
	if status.Exact && status.Moved && touchedSincePause {
		g.unpause()
		g.advance()
	}
}

func (paused) do(g *Game, c command.Command) {
	if c.Verb == command.Unpause {
		g.unpause()
		g.Top.PassButtons()
		g.advance()
	}
}

func (paused) buttons(_ *Game, b *situation.Buttons) { b[hw.OK].Press = command.Unpause }

func (paused) describe(_ *Game, s *situation.Situation) {
	if s.Code == situation.Move || s.Code == situation.EndTurn {
		s.Code = situation.Paused
	}
}

func (g *Game) pause() {
	if g.Over() || g.Paused {
		return
	}
	if g.clock.running { // waiting for the hold to count was the table's time
		g.clock.stop(g.Top.Now - sensors.HoldTime)
		g.saveClock()
	}
	g.record(stored.PauseRecord)
	g.Top.Emit(situation.Event{Event: "pause"})
	g.advance()
}

// unpause ends any pause. Call advance next.
func (g *Game) unpause() {
	if g.Paused {
		g.record(stored.UnpauseRecord)
		g.Top.Emit(situation.Event{Event: "unpause"})
	}
}

// over: the result shows.
type over struct {
	inertPhase
	shown bool // the result has been showing for resultTime
}

func (p *over) step(g *Game) {
	tabletop.Update(g.Top, &p.shown, g.Top.Now-g.enteredAt > resultTime)
}

func (p *over) buttons(g *Game, b *situation.Buttons) {
	_, endedByAMove := g.Result()
	if !p.shown && endedByAMove && g.mayTakeBack() {
		b[hw.Back].Press = command.TakeBack
	}
}

func (*over) describe(g *Game, s *situation.Situation) {
	s.Code, s.Match = situation.Result, g.Outcome()

	// Nothing that belongs to a turn shows any more, but for the part of the last play that was taken on trust.
	s.Cells = situation.Cells{Unfelt: s.Unfelt}
	s.Seats, s.Frozen, s.Reason = nil, nil, ""
	s.Spin, s.JustTaken, s.Led = engine.Spin{}, false, false

	s.Ending = situation.Ending{Winner: g.Winner, How: g.Ending, Points: g.Points, At: g.enteredAt}
	g.Mat.Highlight(&s.Ending, g.Position())
}

// ResultIsFresh reports whether the game has ended so lately that back is still its own.
func (g *Game) ResultIsFresh() bool { return g.Over() && g.Top.Now-g.enteredAt <= resultTime }
