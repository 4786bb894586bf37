package far_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/engine/games"
	"parlour/engine/tousel"
	"parlour/hw"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

var litGames = flag.Uint64("lit", 2, "how many games of each kind TestAnyFarMoveCanBeMadeByItsBlinks plays")

// allFar is a host at which a position stands, and every side is far.
func allFar(t failer, seed uint64, game *engine.Game, position engine.Position, spins ...engine.Spin) *room {
	w := newWorld(t, seed, spins...)
	g := stored.Game{History: engine.History{Game: game, Start: position}}
	records := []string{
		stored.StartRecord(game, position, time.Unix(0, 0), false),
		g.FarRecord(stored.Far{Sides: houserules.Seated(game, position)}),
	}
	if game.Spins() {
		records = append(records, g.LeadsRecord(position.Turn()))
	}
	w.near.cutPower()
	w.near.disk.games = [][]string{records}
	w.near.lay(playable(game).Placement, position)
	w.finish()
	w.near.boot()
	w.finish()
	return w.near
}

// followBlinks orders a far move, and makes it as somebody would who sees only the lights.
func (r *room) followBlinks(move engine.Move) {
	r.t.Helper()
	before := r.shown.Far
	r.note("%v, %v", before.Position, before.Spin)
	r.give("far " + before.Position.Notate(move))
	r.wait(time.Second)
	for deeds := 0; len(r.shown.Far.Moves) == len(before.Moves) || len(r.shown.Carries) > 0; deeds++ {
		s := r.shown
		if deeds > 30 || slices.Contains([]situation.Code{situation.Mismatch, situation.ArrowLeft}, s.Code) {
			r.fail("the blinks have led to %s", s.Code)
		}
		felt := slices.IndexFunc(s.CarriesNow(), isFelt)
		switch {
		case s.AwaitsOK() && (felt < 0 || s.Code != situation.EndTurn):
			r.press(hw.OK)
		case felt >= 0:
			r.note("%s", r.says())
			r.carry(s.CarriesNow()[felt])
		}
		r.wait(2 * time.Second)
	}
	if got := r.shown.Far.Moves[len(before.Moves)].Move; got != before.Position.Notate(move) {
		r.fail("%s was taken", got)
	}
}

func isFelt(c situation.Carry) bool {
	return c.From.OnBoard() && !c.From.Unfelt || c.To.OnBoard() && !c.To.Unfelt
}

// meetsAStack reports whether a play takes a piece from the top of others, or puts one there. No blink can
// tell when that has been done, so the player must go by the sentence, as
// those of TestGamesOverABadLink do.
func meetsAStack(g *situation.FarGame, move engine.Move) bool {
	isStacked := func(p engine.Position, at engine.Spot) bool {
		there := slices.DeleteFunc(p.Pieces(), func(piece engine.Piece) bool { return piece.Spot != at })
		return at != engine.Off && len(there) > len(g.Game.Board.Spots[at])
	}
	return slices.ContainsFunc(move.Steps, func(step engine.Step) bool {
		return isStacked(g.Position, step.From) || isStacked(move.After, step.To)
	})
}

// TestAnyFarMoveCanBeMadeByItsBlinks plays random moves, since a far player may choose ones that the computer never would.
func TestAnyFarMoveCanBeMadeByItsBlinks(t *testing.T) {
	for _, game := range games.All {
		for seed := *firstSeed; seed < *firstSeed+*litGames; seed++ {
			t.Run(fmt.Sprint(game.Name, "-", seed), func(t *testing.T) {
				t.Parallel()
				r := allFar(t, seed, game, game.Starts[seed%uint64(len(game.Starts))])
				for r.shown.InPlay && len(r.shown.Moves) < 100 {
					g := r.shown.Far
					moves := slices.DeleteFunc(g.Position.Moves(g.Spin), func(m engine.Move) bool { return meetsAStack(g, m) })
					if len(moves) == 0 {
						return
					}
					r.followBlinks(pick(r.world, moves...))
					r.wait(2 * time.Second)
				}
			})
		}
	}
}

// TestAManWaitsOnHisWayWhileAnotherIsOnTheBar has two men enter, of whom one may then go on and hit.
func TestAManWaitsOnHisWayWhileAnotherIsOnTheBar(t *testing.T) {
	position, _ := backgammon.Game.Parse("black:Kc9xAAl34MQAZA")
	spin := engine.Spin{2, 2}
	for _, move := range position.Moves(spin) {
		allFar(t, 1, backgammon.Game, position, spin).followBlinks(move)
	}
}

func TestAGuardMayHitTwice(t *testing.T) {
	for notation, c := range map[string]struct {
		position string
		spin     engine.Spin
	}{
		"a4xa2 a2xe1": {"turn=north south=a2,Pe5,j5 north=a4,a6,Pf6", engine.Spin{2, 5}},
		"j1xj4 j4xj5": {"turn=west south=a6,Pe5,j7 west=Pe6,i1,j1 east=Pc8,h4,j4", engine.Spin{1, 3}},
	} {
		position, _ := tousel.Game.Parse(c.position)
		move, _ := far.FindMove(position, c.spin, notation)
		allFar(t, 1, tousel.Game, position, c.spin).followBlinks(move)
	}
}
