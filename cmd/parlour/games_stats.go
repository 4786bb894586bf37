package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"parlour/internal/archive/stats"
)

type gamesStatsCmd struct {
	dataFlag
	JSON bool `help:"Print one JSON object."`
}

func (c *gamesStatsCmd) Run(e *env) error {
	dir, _, err := c.games()
	if errors.Is(err, errNoGames) {
		e.log.Info(err.Error())
	} else if err != nil {
		return err
	}
	s, err := stats.New(dir).Count(e.ctx)
	if err != nil {
		return err
	}
	if s.Unreadable > 0 {
		e.log.Warn("some files cannot be read, and are not counted: parlour games list says why", "files", s.Unreadable)
	}
	if c.JSON {
		out := json.NewEncoder(e.stdout)
		out.SetIndent("", "  ")
		return out.Encode(s)
	}
	if s.Games == 0 {
		return nil
	}
	return printStats(e.stdout, s)
}

func printStats(w io.Writer, s stats.Summary) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "GAME\tPLAYED\tFINISHED\tCOMPUTER\tTYPICAL MOVES\tWINS")
	for _, k := range s.Kinds {
		moves, wins := "-", "-"
		if k.Finished > 0 {
			moves, wins = fmt.Sprint(k.TypicalMoves), winsOf(k)
		}
		fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%s\t%s\n", k.Game, k.Games, k.Finished, k.Computer, moves, wins)
	}
	fmt.Fprintln(out, "\nDAY\tPLAYED\tFINISHED")
	// The summary does not say how many undated games were finished. They are those that no day accounts for.
	undated := stats.Day{Date: "undated", Games: s.Undated, Finished: s.Finished}
	row := func(d stats.Day) { fmt.Fprintf(out, "%s\t%d\t%d\n", d.Date, d.Games, d.Finished) }
	for _, day := range s.Days {
		row(day)
		undated.Finished -= day.Finished
	}
	if undated.Games > 0 {
		row(undated)
	}
	row(stats.Day{Date: "all", Games: s.Games, Finished: s.Finished})
	return out.Flush()
}

func winsOf(k stats.Kind) string {
	var counts []string
	for _, w := range k.Wins {
		counts = append(counts, fmt.Sprint(w.Side, " ", w.Games))
	}
	if k.Draws > 0 {
		counts = append(counts, fmt.Sprint("drawn ", k.Draws))
	}
	return strings.Join(counts, ", ")
}
