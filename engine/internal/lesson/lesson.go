// Package lesson makes a game's lesson from its notation.
package lesson

import (
	"fmt"
	"slices"

	"parlour/engine"
)

// Line is one move of a lesson, as Position.Notate writes it.
type Line struct {
	Topic string
	Spin  engine.Spin
	Move  string
}

// Play makes a lesson by playing lines from a start. A lesson is part of the program, so an illegal move panics.
func Play(start engine.Position, lines ...Line) engine.Lesson {
	l := engine.Lesson{Start: start}
	for n, line := range lines {
		p := l.Before(n)
		moves := p.Moves(line.Spin)
		i := slices.IndexFunc(moves, func(m engine.Move) bool { return p.Notate(m) == line.Move })
		if i < 0 {
			panic(fmt.Sprintf("a lesson has %s, which is no move from %v", line.Move, p))
		}
		l.Moves = append(l.Moves, engine.Example{Topic: line.Topic, Spin: line.Spin, Move: moves[i]})
	}
	return l
}

// Must returns a lesson's parsed start, and panics if it could not be parsed.
func Must(p engine.Position, err error) engine.Position {
	if err != nil {
		panic(err)
	}
	return p
}
