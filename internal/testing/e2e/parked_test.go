//go:build fakepi

package e2e

import (
	"slices"
	"testing"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/testing/hands"
)

// TestAGameParkedUnderAnother leaves Checkers for Touché, cuts the power, goes back to
// Checkers with the buttons alone, and plays it to its end.
func TestAGameParkedUnderAnother(t *testing.T) {
	p := boot(t)
	checkers, h := p.hands("checkers", hands.Hurried)
	game, movesRead := engine.History{Game: checkers, Start: checkers.Starts[0]}, 0
	play := func() {
		position := game.Position()
		chosen, err := checkers.Choose(t.Context(), engine.Question{Position: position, Level: 1, Seed: uint64(movesRead)})
		if err != nil {
			t.Fatal(err)
		}
		moves := position.Moves(engine.Spin{})
		move := moves[slices.IndexFunc(moves, func(m engine.Move) bool { return m.After == chosen.After })]
		movesRead++
		p.move(checkers, h, position, engine.Spin{}, move, movesRead)
		game.Moves = append(game.Moves, move)
	}
	for range 6 {
		play()
	}

	p.say("wait 1\nplace hall:c1 round\nwait 1")
	p.press(hw.OK)
	p.say("wait 1\nplace hall:c5 square")
	movesRead += 2
	if park, last := p.event("park", 1), p.event("move", movesRead); park.Game != "checkers" || last.Move != "@c5" {
		p.fail("%s was parked, and then %s was played", park.Game, last.Move)
	}

	p.say("powercut\nboot")
	p.event("resume", 1)
	p.say("wait 1\nlift reed:c2\nwait 0.5\nplace reed:c2\nwait 1") // a touch asks for the game on that board
	p.press(hw.OK)
	if resumed := p.event("resume", 2); resumed.Position != game.Position().String() || p.event("park", 2).Game != "touche" {
		p.fail("it went on as %+v", resumed)
	}
	for _, over := game.Result(); !over; _, over = game.Result() {
		play()
	}
	if end := p.event("end", 1); end.Game != "checkers" || end.Winner == "none" {
		p.fail("the first game to end was %+v", end)
	}
	p.stop()
}
