package main

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// TestGames reads testdata/games, which is also the sample of the journal's first
// version with real records. Game 2 is damaged, 3 is of a newer version, and 5 is
// in play. The dates run backwards.
func TestGames(t *testing.T) {
	const samples = " --data testdata/games"
	empty := " --data " + filepath.Join(t.TempDir(), "none")
	for _, c := range []struct {
		args, stdout, stderr string
		bad                  bool
	}{
		{args: "list" + samples, stderr: "damaged at line 4", stdout: `   ID  DATE              GAME        MOVES  RESULT
    1  2026-03-14 19:30  checkers        2  unfinished: given up
    2  2026-03-13 19:30  checkers        1  not ended
    3  -                 -               -  unreadable
    4  2026-03-11 19:30  backgammon      1  unfinished: given up
    5  1970-01-01 00:00  touche          1  not ended
`},
		{args: "show" + samples, stdout: "Game 5: Touché"},
		{args: "show 4" + samples, stdout: "Computer: black, at level 2"},
		{args: "show 4" + samples, stdout: "  1  white  3-1  8/5 6/5\n"},
		{args: "show 3" + samples, stderr: "upgrade"},
		{args: "show 0" + samples, stderr: "there is no game 0", bad: true},
		{args: "export 1" + samples, stdout: "1. 11-15 23-18 {given up} *"},
		{args: "export 4" + samples, stdout: "31: 8/5 6/5"},
		{args: "export 1 --format JSON" + samples, stdout: `"winner": "none"`},
		{args: "export" + samples, stdout: `"game": "touche"`},
		{args: "export --format pdn" + samples, stderr: "choose json", bad: true},
		{args: "list" + empty, stderr: "there are no games"},
		{args: "export" + empty, stderr: "there are no games", bad: true},
		{args: "list --data " + os.DevNull, stderr: "not a directory", bad: true},
	} {
		var flags gamesCmd
		var stdout, stderr strings.Builder
		command, err := kong.Must(&flags).Parse(strings.Fields(c.args))
		if err != nil {
			t.Fatal(err)
		}
		err = command.Run(&env{ctx: t.Context(), stdout: &stdout, log: slog.New(slog.NewTextHandler(&stderr, nil))})
		if err != nil {
			stderr.WriteString(err.Error())
		}
		has := func(got, want string) bool {
			return strings.Contains(got, want) && (got == "") == (want == "") && !strings.Contains(got, "field")
		}
		if !has(stdout.String(), c.stdout) || !has(stderr.String(), c.stderr) || errors.As(err, new(badInput)) != c.bad {
			t.Errorf("games %s:\n%s\n%s", c.args, &stdout, &stderr)
		}
	}
}
