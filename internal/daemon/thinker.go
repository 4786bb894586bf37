package daemon

import (
	"context"
	"fmt"

	"parlour/engine"
	"parlour/internal/play/live"
	"parlour/internal/sys/priority"
)

type answer struct {
	live.Answer
	err error
}

// choose asks the computer player for a move or, before a spin, about the cube. A panic in it becomes an error, so that
// the table carries on.
func choose(ctx context.Context, g *engine.Game, q engine.Question) (a answer) {
	defer func() {
		if cause := recover(); cause != nil {
			a.err = fmt.Errorf("%v", cause)
		}
	}()
	if g.Spins() && q.Spin == (engine.Spin{}) {
		a.Cube, a.err = g.Cube(ctx, q)
	} else {
		a.Move, a.err = g.Choose(ctx, q)
	}
	return a
}

// thinker runs the computer player in a goroutine of its own. It implements live.Thinker.
type thinker struct {
	instant bool // Think finishes before it returns, as thinking takes no virtual time
	cancel  context.CancelFunc
	answer  chan answer // a new one for each question, so no stale answer arrives
}

func (t *thinker) Think(g *engine.Game, q engine.Question) {
	t.Stop()
	ctx, cancel := context.WithCancel(context.Background())
	answers := make(chan answer, 1)
	t.cancel, t.answer = cancel, answers
	if t.instant {
		answers <- choose(ctx, g, q)
	} else {
		go priority.Lower(func() { answers <- choose(ctx, g, q) })
	}
}

func (t *thinker) Stop() {
	if t.cancel != nil {
		t.cancel()
		t.cancel, t.answer = nil, nil
	}
}

func (t *thinker) Answer() (live.Answer, bool, error) {
	select {
	case a := <-t.answer:
		t.Stop()
		return a.Answer, true, a.err
	default:
		return live.Answer{}, false, nil
	}
}
