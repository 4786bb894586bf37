package far

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/engine/checkers"
	"parlour/engine/games"
)

func TestAMoveMayBeWrittenInOtherWays(t *testing.T) {
	start := backgammon.Game.Starts[0]
	for text, same := range map[string]string{
		"6/5 8/5":         "8/5 6/5",
		"  8/5\t6/5 ":     "8/5 6/5",
		"24/23 23/20":     "24/21 21/20",
		"23/20 24/23":     "24/21 21/20",
		"8/5":             "",
		"8/5 6/5 6/5":     "",
		"8/5 6/4":         "",
		"13/12 12/9":      "", // that way is blocked
		"pass":            "",
		"":                "",
		"8/5 6/5 \x1b[2J": "",
	} {
		got, found := FindMove(start, engine.Spin{3, 1}, text)
		want, _ := FindMove(start, engine.Spin{3, 1}, same)
		if found != (same != "") || got.After != want.After {
			t.Errorf("%q is read as %v, not as %q", text, got.After, same)
		}
	}
	if _, found := FindMove(checkers.Game.Starts[0], engine.Spin{}, "11-15"+strings.Repeat(" ", LongestMove)); found {
		t.Error("a text that is too long was read")
	}
}

// TestEveryRouteIsFound writes random turns arrow by arrow, as a far player may, in capitals.
func TestEveryRouteIsFound(t *testing.T) {
	luck := rand.New(rand.NewPCG(1, 2))
	for _, game := range games.All {
		position := game.Starts[0]
		for range 400 {
			if _, over := position.Result(); over {
				position = game.Starts[0]
			}
			spin, move := randomTurn(position, luck)
			text := strings.ToUpper(position.Notate(move))
			if got, found := FindMove(position, spin, text); !found || got.After != move.After {
				t.Fatalf("%s, %v, %v: %q is read as %v", game.Name, position, spin, text, got.After)
			}
			position = move.After
		}
	}
}

func randomTurn(p engine.Position, luck *rand.Rand) (spin engine.Spin, move engine.Move) {
	spinner, hasSpins := p.(engine.Spinner)
	if !hasSpins {
		moves := p.Moves(spin)
		return spin, moves[luck.IntN(len(moves))]
	}
	spin = engine.Spin{1 + luck.IntN(6), 1 + luck.IntN(6)}
	stages := spinner.Stages(spin)
	stage := stages[0]
	for len(stage.Next) > 0 {
		branch := stage.Next[luck.IntN(len(stage.Next))]
		stage, move.Steps = stages[branch.Stage], slices.Concat(move.Steps, branch.Steps)
	}
	move.After = stage.Position
	return spin, move
}
