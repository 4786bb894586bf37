package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"parlour/engine"
	"parlour/internal/archive/review"
	"parlour/internal/play/stored"
	"parlour/internal/sys/priority"
)

type gamesReviewCmd struct {
	gameChoice
	JSON bool `name:"json" help:"Print the review as JSON."`
}

func (c *gamesReviewCmd) Run(e *env) error {
	id, g, err := c.load(e)
	if err != nil {
		return err
	}
	progress := io.Discard
	if term.IsTerminal(int(os.Stderr.Fd())) {
		progress = os.Stderr
	}
	var r review.Review
	priority.Lower(func() {
		r, err = review.Of(e.ctx, g, func(done int) {
			fmt.Fprintf(progress, "\rReviewing: move %d of %d", done, len(g.Moves))
		})
	})
	fmt.Fprint(progress, "\r\x1b[K") // erases the line
	switch {
	case e.ctx.Err() != nil:
		return errors.New("the review was interrupted")
	case errors.Is(err, review.ErrUnfinished):
		return badInput{fmt.Errorf("game %d: %w", id, err)}
	case err != nil:
		return fmt.Errorf("game %d: %w", id, err)
	case c.JSON:
		return json.NewEncoder(e.stdout).Encode(writeUp(id, g, r))
	}
	return writeUp(id, g, r).print(e.stdout, g)
}

// writtenReview is a review in the game's notation, and the form of its JSON. See docs/formats.md.
type writtenReview struct {
	ID    int              `json:"id"`
	Game  string           `json:"game"`
	Sides []writtenLine    `json:"sides"`
	Moves []writtenMove    `json:"moves"`
	Worst []writtenMistake `json:"worst"`
}

type writtenLine struct {
	Side      string `json:"side"`
	Prospects []int  `json:"prospects"`
}

type writtenMove struct {
	Number int    `json:"number"`
	Side   string `json:"side"`
	Spin   string `json:"spin,omitempty"`
	Move   string `json:"move"`
}

type writtenMistake struct {
	writtenMove
	Played int    `json:"played"`
	Better string `json:"better"`
	Best   int    `json:"best"`
}

// writeUp puts a review of the game with this number into the game's notation.
func writeUp(id int, g *stored.Game, r review.Review) writtenReview {
	w := writtenReview{ID: id, Game: g.Game.Name, Moves: []writtenMove{}, Worst: []writtenMistake{}}
	for _, line := range r.Lines {
		w.Sides = append(w.Sides, writtenLine{g.Game.Sides[line.Side].Name, line.Prospects})
	}
	for n := range g.Moves {
		move := writtenMove{Number: n + 1, Side: g.Game.Sides[g.At(n).Turn()].Name, Move: g.Notate(n)}
		if spin := g.Spin(n); spin != (engine.Spin{}) {
			move.Spin = spin.String()
		}
		w.Moves = append(w.Moves, move)
	}
	for _, m := range r.Worst {
		w.Worst = append(w.Worst, writtenMistake{w.Moves[m.Index], m.Played, g.At(m.Index).Notate(m.Better), m.Best})
	}
	return w
}

func (m writtenMove) columns() string {
	return fmt.Sprintf("%3d\t%s\t%s", m.Number, m.Side, strings.TrimSpace(m.Spin+"  "+m.Move))
}

func (w writtenReview) print(to io.Writer, g *stored.Game) error {
	out := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "Game %d: %s, %s\nResult: %s\n\n", w.ID, g.Game.Title, g.Date.Format(dateLayout), outcome(g.Outline()))
	lines := w.Sides
	if len(lines) == 2 {
		lines = lines[:1] // the second side's prospects are the opposite of the first's
	}
	barWidth := 24 / min(len(lines), 3) // several bars share the width of one, down to a third each
	fmt.Fprint(out, "\t\t")
	for _, line := range lines {
		fmt.Fprintf(out, "\tProspects of %s", line.Side)
	}
	for _, m := range w.Moves {
		fmt.Fprint(out, "\n", m.columns())
		for _, line := range lines {
			fmt.Fprint(out, "\t", prospectsBar(line.Prospects[m.Number], barWidth))
		}
	}
	if len(w.Worst) == 0 {
		fmt.Fprint(out, "\n\nThe computer finds no clear mistake.\n")
	} else {
		fmt.Fprint(out, "\n\nThe worst moves, with the mover's prospects:\n")
	}
	for _, m := range w.Worst {
		fmt.Fprintf(out, "%s\t%3d%%\tbetter: %s\t%3d%%\n", m.columns(), percent(m.Played), m.Better, percent(m.Best))
	}
	return out.Flush()
}

// percent rounds prospects, which run from 0 to 1000.
func percent(prospects int) int { return (prospects + 5) / 10 }

// prospectsBar draws prospects as in " 50% ####....".
func prospectsBar(prospects, width int) string {
	filled := (prospects*width + 500) / 1000
	return fmt.Sprintf("%3d%% %s%s", percent(prospects), strings.Repeat("#", filled), strings.Repeat(".", width-filled))
}
