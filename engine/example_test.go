package engine_test

import (
	"fmt"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/engine/checkers"
)

// Two kings go to and fro until the position has come up three times.
func ExampleHistory() {
	start, _ := checkers.Game.Parse("B:WK32:BK1")
	game := engine.History{Game: checkers.Game, Start: start}
	for range 2 {
		for _, text := range []string{"1-5", "32-28", "5-1", "28-32"} {
			position := game.Position()
			for _, move := range position.Moves(engine.Spin{}) {
				if position.Notate(move) == text {
					game.Moves = append(game.Moves, move)
				}
			}
		}
		result, over := game.Result()
		fmt.Printf("%d moves: %t %q\n", len(game.Moves), over, result.Reason)
	}
	// Output:
	// 4 moves: false ""
	// 8 moves: true "repetition"
}

func ExampleParseSpin() {
	spin, _ := engine.ParseSpin("6-5")
	fmt.Println(len(backgammon.Game.Starts[0].Moves(spin)), "ways to open with", spin)
	// Output: 7 ways to open with 6-5
}
