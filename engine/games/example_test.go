package games_test

import (
	"context"
	"fmt"

	"parlour/engine"
	"parlour/engine/games"
)

func ExampleFind() {
	game, _ := games.Find("Checkers")
	position, _ := game.Parse("B:W10,19:B6,7")
	for _, m := range position.Moves(engine.Spin{}) {
		fmt.Println(position.Notate(m), m.After)
	}
	// Output:
	// 7x14 W:W19:B6,14
	// 6x15x24 W:W:B7,24
}

func Example_computer() {
	game, _ := games.Find("backgammon")
	history := engine.History{Game: game, Start: game.Starts[0]}
	move, _ := game.Choose(context.Background(), history.Ask(engine.Spin{3, 1}, 3, 0))
	fmt.Println(history.Position().Notate(move))
	// Output: 8/5 6/5
}
