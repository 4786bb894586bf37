package daemon

import (
	"context"
	"log/slog"

	"parlour/engine"
)

// background runs the computer player in a goroutine of its own.
type background struct {
	log    *slog.Logger
	cancel context.CancelFunc
	answer chan engine.Move // a new one for each question, so no stale answer arrives
}

func (b *background) Think(g *engine.Game, q engine.Question) {
	b.Stop()
	ctx, cancel := context.WithCancel(context.Background())
	answer := make(chan engine.Move, 1)
	b.cancel, b.answer = cancel, answer
	go func() {
		if move, err := g.Choose(ctx, q); err == nil {
			answer <- move
		} else if ctx.Err() == nil {
			b.log.Error("the computer found no move", "err", err)
		}
	}()
}

func (b *background) Stop() {
	if b.cancel != nil {
		b.cancel()
		b.cancel, b.answer = nil, nil
	}
}

func (b *background) Answer() (engine.Move, bool) {
	select {
	case move := <-b.answer:
		b.Stop()
		return move, true
	default:
		return engine.Move{}, false
	}
}

// instant is the computer player in virtual time, where thinking takes none.
type instant struct {
	move  engine.Move
	found bool
}

func (i *instant) Think(g *engine.Game, q engine.Question) {
	move, err := g.Choose(context.Background(), q)
	i.move, i.found = move, err == nil
}

func (i *instant) Stop() { i.found = false }

func (i *instant) Answer() (engine.Move, bool) {
	found := i.found
	i.found = false
	return i.move, found
}
