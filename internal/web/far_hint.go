package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/far/host"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/sys/priority"
)

// hintTime is how long a hint may take at the highest level, with its wait for others. It is within a page's patience.
const hintTime = 15 * time.Second

// farHint is what the computer would play in a turn.
type farHint struct {
	Turn   string   `json:"turn"`
	Text   string   `json:"text"`
	Places []string `json:"places"` // that its route joins
}

// serveHint answers with a hint for the turn that a request names, if all the players have agreed to hints.
func (f *farPage) serveHint(w http.ResponseWriter, r *http.Request) {
	seat, ok := f.seatToMove(w, r)
	if !ok {
		return
	}
	if !seat.state.Hints {
		refuse(w, host.NotDue, "This game has hints only if everybody agrees: ask for them first.")
		return
	}
	move, err := f.adviser.advise(r.Context(), seat)
	// The server's time to answer began before the search. This fails only if the client has gone.
	http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTime))
	if err != nil {
		refuse(w, host.Unavailable, capital(err.Error())+": ask again in a moment.")
		return
	}
	play := situation.PlayOf(seat.Position, seat.Spin, move)
	trail := seat.viewpoint.layoutAfter(seat.Position, play.Legs)
	writeJSON(w, http.StatusOK, farHint{
		Turn: seat.turnKey(), Text: seat.say("far-page-hint", "move", seat.names.Move(play)), Places: slices.Concat([]string{}, trail.Left, trail.Landed),
	})
}

// adviser works hints out, one at a time and at a lower priority than the table's loop. It keeps the last, so that
// asking again costs nothing.
type adviser struct {
	working chan struct{} // held during a search, and guards the rest
	asked   string
	answer  engine.Move
}

func newAdviser() *adviser { return &adviser{working: make(chan struct{}, 1)} }

func (a *adviser) advise(ctx context.Context, seat farSeat) (move engine.Move, err error) {
	limited, cancel := context.WithTimeout(ctx, hintTime)
	defer cancel()
	select {
	case a.working <- struct{}{}:
		defer func() { <-a.working }()
	case <-limited.Done():
		return move, errors.New("the computer is busy with another hint")
	}
	asked := keyOf(seat.Invitation, seat.turnKey())
	if asked == a.asked {
		return a.answer, nil
	}
	q := hintQuestion(seat)
	priority.Lower(func() {
		move, err = choose(limited, seat.Game, q)
		if limited.Err() != nil { // a slow computer gives a lesser hint, rather than none
			q.Level = 1
			move, err = choose(ctx, seat.Game, q)
		}
	})
	if err == nil {
		a.asked, a.answer = asked, move
	}
	return move, err
}

// hintQuestion is what a hint goes by. As at the table, in Touché that is only the colours that are showing.
func hintQuestion(seat farSeat) engine.Question {
	return engine.Question{
		Position: seat.Position, Earlier: earlierPositions(seat), Spin: seat.Spin, Match: seat.Match, Strips: seat.Rules.Patterns(),
		Level: stored.MaxLevel,
	}
}

// earlierPositions lists those that led to the position, if a repetition would matter and they show no hidden colour.
func earlierPositions(seat farSeat) (earlier []engine.Position) {
	if _, hasSecret := seat.Start.(engine.Secret); hasSecret || seat.Game.Repetitions == 0 {
		return nil
	}
	p := seat.Start
	for _, play := range seat.Moves {
		earlier = append(earlier, p)
		move, _ := far.FindMove(p, play.Spin, play.Move) // it has been played
		p = move.After
	}
	return earlier
}

// choose is the computer's move. A fault in its search must not stop the table.
func choose(ctx context.Context, g *engine.Game, q engine.Question) (move engine.Move, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the computer has failed (%v)", fault)
		}
	}()
	return g.Choose(ctx, q)
}
