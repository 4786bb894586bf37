// Package review judges each move of a finished game, knowing no more than its
// player could have known.
//
//   - A side's prospects run from 0 for a sure loss to 1000 for a sure win: see engine.Game.Rate.
//   - A move's loss is how far the mover's prospects fall short of those after the best move.
//   - A line is one side's prospects through the game. The lines make the graph.
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"parlour/engine"
	"parlour/internal/play/houserules"
	"parlour/internal/play/stored"
)

const (
	maxWorst = 5 // how many mistakes a review lists

	sureWin = 1000 // the highest prospects

	// minLoss is the smallest loss that counts as a mistake. The search cannot tell less from a matter of taste.
	minLoss = 45
)

// ErrUnfinished keeps a review from advising on a game that may go on.
var ErrUnfinished = errors.New("only a finished game is reviewed: play it to its end, resign or agree a draw")

// Review is the computer's opinion of a game. A game gets the same one on any machine.
type Review struct {
	Lines []Line    // one for each side that played, in playing order
	Worst []Mistake // the worst first
}

// Line is how one side stood.
type Line struct {
	Side      engine.Side
	Prospects []int // at the start, and after each move
}

// Mistake is a move that was clearly not the best.
type Mistake struct {
	Index        int // in the game's Moves
	Better       engine.Move
	Played, Best int // the mover's prospects after the move, and after the better one
}

func (m Mistake) loss() int { return m.Best - m.Played }

// Of reviews a game. After each move it calls progress with the number done. It fails with ctx's error if ctx ends.
func Of(ctx context.Context, g *stored.Game, progress func(done int)) (Review, error) {
	if !g.Outline().Finished() {
		return Review{}, ErrUnfinished
	}
	if g.Game.Rate == nil {
		return Review{}, fmt.Errorf("the computer cannot judge the moves of %s: choose another game", g.Game.Title)
	}
	threshold := minLoss
	if g.MatchAtStart.Length > 0 {
		threshold /= 3 // in a match the scale spans a backgammon each way, which is three times a single game
	}
	r := Review{Lines: evenLines(g)}
	for n := range g.Moves {
		m, err := judge(ctx, g, n)
		if err != nil {
			return Review{}, fmt.Errorf("move %d: %w", n+1, err)
		}
		r.plot(g.At(n).Turn(), m)
		if m.loss() >= threshold {
			r.Worst = append(r.Worst, m)
		}
		progress(n + 1)
	}
	slices.SortStableFunc(r.Worst, func(a, b Mistake) int { return cmp.Compare(b.loss(), a.loss()) })
	r.Worst = slices.Clone(r.Worst[:min(len(r.Worst), maxWorst)])
	return r, nil
}

// judge compares the move with index n with the best move. If it was the best, the result has no loss. Of equally good
// moves, the one with the fewest steps is suggested.
func judge(ctx context.Context, g *stored.Game, n int) (Mistake, error) {
	q := g.Question(n, stored.MaxLevel, 0)
	ratings, err := g.Game.Rate(ctx, q)
	if err != nil {
		return Mistake{}, err
	}
	best := slices.Max(ratings)
	verdict := Mistake{Index: n, Played: best, Best: best} // Played stays so if today's rules refuse the move
	for i, m := range g.At(n).Moves(q.Spin) {
		if m.After == g.Moves[n].After {
			verdict.Played = ratings[i]
		}
		simplestSoFar := verdict.Better.After == nil || len(m.Steps) < len(verdict.Better.Steps)
		if ratings[i] == best && simplestSoFar {
			verdict.Better = m
		}
	}
	return verdict, nil
}

// evenLines starts a line for each side that played, at even prospects.
func evenLines(g *stored.Game) (lines []Line) {
	for _, side := range houserules.Seated(g.Game, g.Start) {
		lines = append(lines, Line{side, []int{sureWin / 2}})
	}
	return lines
}

// plot adds a move to the lines. Between two sides, one's gain is the other's loss.
// Among more, a move says nothing of how the others stand.
func (r *Review) plot(mover engine.Side, m Mistake) {
	for i := range r.Lines {
		line := &r.Lines[i]
		best, played := m.Best, m.Played
		if line.Side != mover {
			if len(r.Lines) == 2 {
				best, played = sureWin-best, sureWin-played
			} else {
				best, played = line.Prospects[m.Index], line.Prospects[m.Index]
			}
		}
		if m.Index == 0 { // the start is worth what the best first move would leave
			line.Prospects[0] = best
		}
		line.Prospects = append(line.Prospects, played)
	}
}
