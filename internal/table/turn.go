package table

import (
	"slices"

	"parlour/engine"
	"parlour/internal/referee"
	"parlour/internal/stored"
)

// This file carries a game from one turn to the next.

// hear carries out the referee's verdicts, and reports whether they changed the
// position.
func (t *Table) hear(verdicts []referee.Verdict) (moved bool) {
	g := t.game
	for _, v := range verdicts {
		switch {
		case v.Kind == referee.Moved:
			t.wake()
			t.play(v.Move)
			moved = true
		case v.Kind == referee.TakenBack:
			t.takeBack(g.lastPlayed(len(g.Moves)))
			moved = true
		case !t.playing():
		case v.Kind == referee.Ask:
			t.tell(Event{Event: "ask", Options: v.Options}, nil)
		case v.Kind == referee.Mismatch:
			t.complain(g, v)
		case v.Kind == referee.Restored:
			t.restored()
		case v.Kind == referee.Vouched:
			t.record(stored.UnseenRecord(v.Unseen))
			t.listUnseen()
		}
	}
	if moved {
		t.advance()
	}
	return moved
}

func (t *Table) complain(g *game, v referee.Verdict) {
	t.mismatch = true
	t.tell(Event{Event: "mismatch", Lift: names(g.mat, v.Lift), Place: names(g.mat, v.Place)}, nil)
	if t.Sound {
		t.quietAt = t.now + beepTime
	}
}

func (t *Table) restored() {
	if t.mismatch {
		t.mismatch = false
		t.tell(Event{Event: "restored"}, nil)
	}
}

func (t *Table) play(move engine.Move) {
	g := t.game
	var landings []engine.Piece
	if secret, ok := g.Position().(engine.Secret); ok {
		landings = secret.Landings(move)
	}
	t.record(g.MoveRecord(move))
	t.leaveTurn()

	played, after := g.played(len(g.Moves)-1), engine.Public(move.After)
	e := Event{Event: "move", Side: g.name(played.Side), Move: played.Move, Position: after.String()}
	for _, piece := range landings {
		e.Colours = append(e.Colours, g.name(piece.Side))
	}
	t.tell(e, func() {
		g.told.position, g.told.moves, g.told.spin = after, append(g.told.moves, played), engine.Spin{}
		g.told.landings, g.told.landedAt = landings, t.now
	})
}

// leaveTurn forgets what was true only of the turn that has ended.
func (t *Table) leaveTurn() {
	g := t.game
	t.Thinker.Stop()
	g.spun, g.autoAt, g.thinking, g.advice, t.giveUpBy = false, 0, false, nil, 0
}

// lastPlayed is the index of the last move before another, but for passes that
// were taken by themselves; or -1.
func (g *game) lastPlayed(before int) int {
	n := before - 1
	for n >= 0 && !g.Game.Spins() && len(g.Moves[n].Steps) == 0 {
		n--
	}
	return n
}

// takeBack undoes the move with index n and all after it.
func (t *Table) takeBack(n int) {
	g := t.game
	t.leaveTurn()
	for len(g.Moves) > n {
		t.record(stored.BackRecord)
		position, kept := engine.Public(g.Position()), len(g.Moves)
		t.tell(Event{Event: "takeback", Position: position.String()}, func() {
			// Views share the list, so it must not be written over.
			g.told.position, g.told.moves, g.told.over = position, slices.Clip(g.told.moves[:kept]), false
		})
	}
	t.ready, t.level = nil, 0
	t.show(nil)
	g.recallSpin(t.now)
	t.listUnseen()
}

// advance does what follows from a position by itself, and opens the next turn.
func (t *Table) advance() {
	g := t.game
	for !g.Over() {
		if result, over := g.Result(); over {
			t.end(g.EndRecord(result))
			break
		}
		if g.Game.Spins() { // there a pass has a spin, and takes an ok
			break
		}
		pass, must := referee.ForcedPass(g.Position(), engine.Spin{})
		if !must {
			break
		}
		t.play(pass)
	}
	t.open(g)
}

// open tells the referee what may be played now.
func (t *Table) open(g *game) {
	terms := referee.Terms{Wait: g.Over() || g.Game.Spins() && !g.spun}
	if !terms.Wait {
		terms.Spin = g.Spin(len(g.Moves))
		if g.computers(len(g.Moves)) {
			terms.Wait, terms.Only = g.advice == nil, g.advice
		}
	}
	if n := g.lastPlayed(len(g.Moves)); n >= 0 && t.playing() && !g.Game.Final && !g.Game.Spins() && !g.computers(n) {
		terms.Undoable = len(g.Moves) - n
	}
	g.referee.Open(t.now, terms)
	t.changed()
}
