package main

import (
	"bufio"
	"fmt"
	"io"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/engine/games"
)

// positionArgs names a position, for the commands that need only the rules.
type positionArgs struct {
	Game     string  `arg:"" help:"touche, checkers, military, bunkerhill, backgammon or tousel."`
	Position *string `placeholder:"P" help:"A position in the game's notation. Default: the usual start."`
}

// read gives the position, with the match and the dice of a pasted ID.
func (a positionArgs) read() (game *engine.Game, q engine.Question, err error) {
	if game, err = games.Find(a.Game); err != nil {
		return nil, q, badInput{err}
	}
	switch {
	case a.Position == nil:
		q.Position = game.Starts[0]
	case game == backgammon.Game:
		q.Position, q.Match, q.Spin, err = backgammon.ParseProblem(*a.Position)
	default:
		q.Position, err = game.Parse(*a.Position)
	}
	if err != nil {
		return nil, q, badInput{fmt.Errorf("--position: %w", err)}
	}
	return game, q, nil
}

// turnArgs names a position and, in a game with the Indicator, its spin.
type turnArgs struct {
	positionArgs
	Spin string `placeholder:"3-1" help:"The Indicator's two arrows, in the games that use it. Default: the dice of a pasted ID."`
}

func (a turnArgs) read() (*engine.Game, engine.Question, error) {
	game, q, err := a.positionArgs.read()
	if err != nil {
		return nil, q, err
	}
	switch {
	case game.Spins() && a.Spin == "":
		if q.Spin == (engine.Spin{}) { // no pasted ID has given the dice either
			err = badInput{fmt.Errorf("%s is played with the Indicator: give its arrows, as in --spin 3-1", game.Title)}
		}
	case game.Spins():
		if q.Spin, err = engine.ParseSpin(a.Spin); err != nil {
			err = badInput{fmt.Errorf("--spin: %w", err)}
		}
	case a.Spin != "":
		err = badInput{fmt.Errorf("%s is played without the Indicator: leave --spin out", game.Title)}
	}
	return game, q, err
}

type movesCmd struct{ turnArgs }

func (c *movesCmd) Run(e *env) error {
	_, q, err := c.read()
	if err != nil {
		return err
	}
	return printMoves(e.stdout, q.Position, q.Position.Moves(q.Spin)...)
}

func printMoves(w io.Writer, p engine.Position, moves ...engine.Move) error {
	out := bufio.NewWriter(w)
	for _, m := range moves {
		fmt.Fprintf(out, "%s\t%s\n", p.Notate(m), m.After)
	}
	return out.Flush()
}
