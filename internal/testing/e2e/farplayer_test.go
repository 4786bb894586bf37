//go:build fakepi

package e2e

import (
	"math/rand/v2"
	"slices"
	"strings"

	"parlour/engine"
	"parlour/engine/touche"
	"parlour/hw"
	"parlour/internal/testing/hands"
)

// This file has the people in a room. They know only what their own table has announced.

// announced is a game as a table's events have told it so far.
type announced struct {
	position engine.Position
	spin     engine.Spin // of the side to move, or zero
	lit      string      // the far player's move that is to be carried out
	doubler  string      // the side that doubled last
	doubled  bool        // and it has yet to be answered
	cube     int
	moves    int
	hasLead  bool // the spins have chosen who begins
	isOver   bool
}

func (r *room) announced(g *engine.Game) (a announced) {
	var position string
	for _, e := range r.eventsSoFar() {
		switch e.Event {
		case "start":
			a, position = announced{cube: 1}, e.Position
		case "lead":
			position, a.hasLead = e.Position, true
		case "resume":
			position = e.Position
		case "spin":
			if !e.Lead {
				a.spin = engine.Spin(e.Arrows)
			}
		case "far":
			a.lit = e.Move
		case "move":
			position, a.spin, a.lit = e.Position, engine.Spin{}, ""
			a.moves++
		case "double":
			a.doubler, a.doubled = e.Side, true
		case "take":
			a.doubled, a.cube = false, e.Cube
		case "end":
			a.isOver = true
		case "mismatch", "takeback", "disagree":
			r.fail("the %s has said %+v", r.name, e)
		}
	}
	if position != "" {
		a.position = parsePosition(g, position)
	}
	return a
}

// parsePosition gives a position of Touché a field of its own, since only the table knows the real one.
func parsePosition(g *engine.Game, text string) engine.Position {
	if g == touche.Game {
		return unspoilt(must(touche.ParseProblem(text)).(engine.Secret).Shuffle(rand.New(rand.NewPCG(2, 2))))
	}
	return must(g.Parse(text))
}

// hearOwnSide waits for a guest to say which side it plays.
func (r *room) hearOwnSide(g *engine.Game) {
	r.until("it says which side it plays", func() bool {
		for _, e := range r.all("say") {
			for _, side := range g.Sides {
				if e.Code == "guest-side" && strings.Contains(strings.ToLower(e.Text), side.Name) {
					r.side = side.Name
				}
			}
		}
		return r.side != ""
	})
}

// choose picks a move as level 1 would, which keeps games short, but at random in Touché.
func (r *room) choose(g *engine.Game, a announced, luck *rand.Rand) engine.Move {
	moves := a.position.Moves(a.spin)
	if g == touche.Game {
		return moves[luck.IntN(len(moves))]
	}
	chosen := must(g.Choose(r.t.Context(), engine.Question{Position: a.position, Spin: a.spin, Level: 1, Seed: luck.Uint64()}))
	return moves[slices.IndexFunc(moves, func(m engine.Move) bool { return m.After == chosen.After })]
}

// carryOut makes the far player's move, once the table has both announced it and lit it.
func (r *room) carryOut(g *engine.Game, a announced) {
	r.t.Helper()
	moves := a.position.Moves(a.spin)
	i := slices.IndexFunc(moves, func(m engine.Move) bool { return a.position.Notate(m) == a.lit })
	if i < 0 {
		r.fail("the %s has announced %s, which is not legal", r.name, a.lit)
	}
	var spots []engine.Spot
	for _, step := range moves[i].Steps {
		spots = append(spots, step.From, step.To)
	}
	if len(spots) > 0 {
		r.until(a.lit+" is lit", func() bool { return r.isAnyLit(g, spots) })
	}
	r.play(g, a, moves[i])
}

// play makes a move, answers any question about it, and checks how it was read.
func (r *room) play(g *engine.Game, a announced, move engine.Move) {
	r.t.Helper()
	read, asked, notation := len(r.all("move")), len(r.all("ask")), a.position.Notate(move)
	isRead := func() bool { return len(r.all("move")) > read }
	r.handsAt(g, a.position, hands.Hurried).Play(a.position, a.spin, move, nil)
	isLitPass := a.lit != "" && len(move.Steps) == 0 // which needs no hand
	isAnswered := func() bool { return isRead() || len(r.all("ask")) > asked }
	if g.Spins() && !isLitPass {
		r.pressUntil(hw.OK, notation+" is read", isAnswered)
	} else {
		r.until(notation+" is read", isAnswered)
	}
	if !isRead() {
		for range slices.Index(r.all("ask")[asked].Options, notation) {
			r.press(hw.Next)
		}
		r.press(hw.OK)
	}
	if e := r.event("move", read+1); e.Position != engine.Public(move.After).String() {
		r.fail("the %s has read %s as %s", r.name, notation, e.Move)
	}
}

// pressFor presses a button once the buttons have rested, and waits for the event that it should bring.
func (r *room) pressFor(b hw.Button, kind string) {
	r.t.Helper()
	before := len(r.all(kind))
	isDone := func() bool { return len(r.all(kind)) > before }
	if !r.within(buttonsRest, isDone) {
		r.pressUntil(b, "there is a "+kind, isDone)
	}
}
