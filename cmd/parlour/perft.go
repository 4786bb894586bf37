package main

import (
	"errors"
	"fmt"
)

// maxPerftDepth is far past what can be counted, except along a forced line.
const maxPerftDepth = 100

type perftCmd struct {
	positionArgs
	Depth int `arg:"" help:"How many moves long the sequences are."`
}

func (c *perftCmd) Run(e *env) error {
	game, q, err := c.read()
	switch {
	case err != nil:
		return err
	case game.Perft == nil:
		return badInput{fmt.Errorf("%s is played with the Indicator, so it has no one count: list a spin's moves with parlour moves", game.Title)}
	case c.Depth < 0 || c.Depth > maxPerftDepth:
		return badInput{fmt.Errorf("%d is not a depth: give one from 0 to %d", c.Depth, maxPerftDepth)}
	}
	// The count cannot be interrupted, so it has a goroutine of its own.
	counted := make(chan uint64, 1)
	go func() { counted <- game.Perft(q.Position, c.Depth) }()
	select {
	case count := <-counted:
		_, err = fmt.Fprintln(e.stdout, count)
		return err
	case <-e.ctx.Done():
		return errors.New("stopped before the count was done")
	}
}
