package main

import (
	"fmt"
	"slices"

	"parlour/engine"
)

type hintCmd struct {
	turnArgs
	Level int `default:"3" placeholder:"N" help:"How well the computer plays: 1, 2 or 3. Default: 3."`
}

// Run prints nothing if the game is over, as moves does.
func (c *hintCmd) Run(e *env) error {
	game, q, err := c.read()
	if err != nil {
		return err
	}
	if c.Level < 1 || c.Level > 3 {
		return badInput{fmt.Errorf("there is no level %d: give --level 1, 2 or 3", c.Level)}
	}
	position := q.Position
	moves := position.Moves(q.Spin)
	if len(moves) == 0 {
		e.log.Info("the game is over, so there is no move to suggest")
		return nil
	}
	q.Position = engine.Public(position)
	q.Level = c.Level
	choice, err := game.Choose(e.ctx, q)
	if err != nil {
		return err
	}
	// The computer chose without the game's secret, so its resulting position may be wrong. Its steps name the move.
	i := slices.IndexFunc(moves, func(m engine.Move) bool { return slices.Equal(m.Steps, choice.Steps) })
	return printMoves(e.stdout, position, moves[i])
}
