package live

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/stored"
)

// ThinkLimit is the longest that the table waits for the computer player.
const ThinkLimit = time.Minute

// Thinker runs the computer player beside the table. Its methods never wait.
type Thinker interface {
	Think(*engine.Game, engine.Question)
	Stop()

	// Answer gives the answer to the last question. It reports done only once.
	Answer() (a Answer, done bool, err error)
}

// Answer is the computer's move or, if it was asked before a spin, its use of the cube.
type Answer struct {
	Move engine.Move
	Cube engine.CubeAction
}

// Computer is the computer player in its seat. It also gives hints.
type Computer struct {
	Thinker Thinker

	// Fault stands from a failure to answer until the next success. It has no area, as
	// there is no part to look at.
	Fault *hw.Fault

	decision Decision
	askedAt  time.Duration
}

func (*Computer) Name() string { return "computer" }
func (*Computer) ByHand() bool { return false }
func (c *Computer) Stop()      { c.Thinker.Stop() }

func (c *Computer) Ask(now time.Duration, d Decision) {
	c.decision, c.askedAt = d, now
	c.Thinker.Think(d.Game, d.Question)
}

// Answer gives a command even if the computer fails: any move is better than a game that
// stands still.
func (c *Computer) Answer(now time.Duration) (command.Command, bool) {
	answer, done := c.collect(now)
	if !done {
		return command.Command{}, false
	}
	if c.isAboutTheCube() {
		return command.Command{Verb: cubeVerb(answer, c.decision.Doubled)}, true
	}
	q := c.decision.Question
	if answer == nil {
		moves := q.Position.Moves(q.Spin)
		answer = &Answer{Move: moves[q.Seed%uint64(len(moves))]}
	}
	return command.Command{Verb: command.Move, Move: q.Position.Notate(*findMove(q.Position, q.Spin, answer.Move))}, true
}

func (c *Computer) isAboutTheCube() bool {
	return c.decision.Game.Spins() && c.decision.Question.Spin == engine.Spin{}
}

// cubeVerb is the command for an answer about the cube. If the computer has failed and there is
// no answer, it takes a double and offers none.
func cubeVerb(answer *Answer, doubled bool) command.Verb {
	switch {
	case doubled && (answer == nil || answer.Cube.Take):
		return command.Take
	case doubled:
		return command.Drop
	case answer != nil && answer.Cube.Double:
		return command.Double
	}
	return command.Spin
}

// askForHint asks what the computer would play for a person. In Touché, remembering the
// colours is part of the game, so a hint goes only by those that are showing.
func (c *Computer) askForHint(now time.Duration, d Decision) {
	d.Question.Level, d.Time = stored.MaxLevel, 0
	if _, secret := d.Question.Position.(engine.Secret); secret {
		d.Question.Earlier, d.Question.Seen = nil, nil
	}
	c.Ask(now, d)
}

// collect waits for the computer player, and drops it to level 1 if its time is short.
// The answer is nil if it has failed.
func (c *Computer) collect(now time.Duration) (_ *Answer, done bool) {
	d, waited := c.decision, now-c.askedAt
	answer, done, err := c.Thinker.Answer()
	switch outOfTime := d.Time > 0 && waited >= d.Time; {
	case done: // it is checked below
	case outOfTime && d.Question.Level > 1:
		d.Question.Level = 1
		c.Ask(now, d)
		return nil, false
	case waited < ThinkLimit:
		return nil, false
	default:
		err = errors.New("it gave no answer within a minute")
	}
	c.Thinker.Stop()
	if err == nil && !c.isAboutTheCube() && findMove(d.Question.Position, d.Question.Spin, answer.Move) == nil {
		err = errors.New("it gave no legal move")
	}
	if err != nil {
		c.Fault = &hw.Fault{Part: "computer", Message: fmt.Sprintf(
			"computer: it failed to choose (%v), so it plays any legal move and gives no hint: please report this, with the game's file", err)}
		return nil, true
	}
	c.Fault = nil
	return new(answer), true
}

// findMove is the legal move that an answer stands for, or nil. The computer sees only the
// public position, which may not know a move's result, so the steps are compared first.
func findMove(p engine.Position, spin engine.Spin, answer engine.Move) *engine.Move {
	moves := p.Moves(spin)
	i := slices.IndexFunc(moves, func(m engine.Move) bool { return slices.Equal(m.Steps, answer.Steps) })
	if i < 0 {
		i = slices.IndexFunc(moves, func(m engine.Move) bool { return m.After == answer.After })
	}
	if i < 0 {
		return nil
	}
	return &moves[i]
}
