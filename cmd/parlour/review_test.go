package main

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"parlour/internal/archive/review/reviewtest"
)

func TestGamesReview(t *testing.T) {
	dir := t.TempDir()
	reviewtest.Start(t, "backgammon", "").Play("3-1: 8/5 6/5", "6-1: 8/2 6/5").End().Store(dir)
	reviewtest.Start(t, "checkers", "").End().Store(dir)
	reviewtest.Start(t, "checkers", "").Play("11-15").Store(dir)
	run := func(ctx context.Context, args string) (string, error) {
		var out strings.Builder
		command, err := kong.Must(new(cli), kong.Vars{"version": ""}).Parse(append(strings.Fields("games review "+args), "--data", dir))
		if err != nil {
			t.Fatal(err)
		}
		err = command.Run(&env{ctx: ctx, stdout: &out, log: slog.New(slog.DiscardHandler)})
		return out.String(), err
	}
	for args, want := range map[string]string{
		"1":        "better: 13/7 8/7",
		"1 --json": `"worst":[{"number":2,"side":"black","spin":"6-1","move":"8/2 6/5",`,
		"2":        "no clear mistake",
		"2 --json": `"moves":[],"worst":[]`,
	} {
		if got, err := run(t.Context(), args); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %v and\n%s\nwant %q", args, err, got, want)
		}
	}
	if got, err := run(t.Context(), "3"); got != "" || !errors.As(err, new(badInput)) {
		t.Errorf("a game in play gives %q, %v", got, err)
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := run(interrupted, "1"); got != "" || err == nil {
		t.Errorf("an interrupted review gives %q, %v", got, err)
	}
}
