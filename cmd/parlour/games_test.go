package main

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"parlour/internal/archive/journal"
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
		{args: "stats" + samples, stderr: "files=1", stdout: `GAME        PLAYED  FINISHED  COMPUTER  TYPICAL MOVES  WINS
touche      1       0         0         -              -
checkers    2       0         0         -              -
backgammon  1       0         1         -              -

DAY         PLAYED  FINISHED
2026-03-14  1       0
2026-03-13  1       0
2026-03-11  1       0
undated     1       0
all         4       0
`},
		{args: "stats --json" + samples, stderr: "files=1", stdout: `"undated": 1`},
		{args: "stats --json" + empty, stderr: "there are no games", stdout: `"days": []`},
		{args: "stats" + empty, stderr: "there are no games"},
		{args: "list" + empty, stderr: "there are no games"},
		{args: "export" + empty, stderr: "there are no games", bad: true},
		{args: "list --data " + os.DevNull, stderr: "not a directory", bad: true},
	} {
		stdout, stderr, err := runGames(t, c.args)
		has := func(got, want string) bool {
			return strings.Contains(got, want) && (got == "") == (want == "") && !strings.Contains(got, "field")
		}
		if !has(stdout, c.stdout) || !has(stderr, c.stderr) || errors.As(err, new(badInput)) != c.bad {
			t.Errorf("games %s:\n%s\n%s", c.args, stdout, stderr)
		}
	}
}

func runGames(t testing.TB, args string) (stdout, stderr string, err error) {
	t.Helper()
	var out, log strings.Builder
	command, err := kong.Must(new(gamesCmd)).Parse(strings.Fields(args))
	if err != nil {
		t.Fatal(err)
	}
	if err = command.Run(&env{ctx: t.Context(), stdout: &out, log: slog.New(slog.NewTextHandler(&log, nil))}); err != nil {
		log.WriteString(err.Error())
	}
	return out.String(), log.String(), err
}

// storeGame stores a short game of Checkers, and returns its file.
func storeGame(t *testing.T, dir, move, reason string) string {
	t.Helper()
	j, err := journal.Open(dir, journal.Options{Inline: true})
	if err != nil {
		t.Fatal(err)
	}
	defer j.Close()
	j.Begin(len(j.Found())+1, nil, "start\tcheckers\tB:W21,22:B11,12\t2026-03-14T19:30:00Z", "move\t"+move+"\tW:W21,22:B12,15", "end\tblack\t"+reason)
	files, _ := journal.Files(dir)
	return filepath.Join(dir, files[len(files)-1].Name)
}

func TestStoredTextCannotCommandTheTerminal(t *testing.T) {
	controls := []string{"\x1b", "\a", "\x00", "\x7f", "\u009b", "\u202e", "\u2066", "\u2028", "\x9b", "\xff"}
	bad, dir := strings.Join(controls, "."), t.TempDir()
	storeGame(t, dir, "11-15"+bad, "touché"+bad)
	for _, args := range []string{"list", "show", "export", "export --format json"} {
		stdout, stderr, _ := runGames(t, args+" --data "+dir)
		found := slices.ContainsFunc(controls, func(c string) bool { return strings.Contains(stdout+stderr, c) })
		if found || !strings.Contains(stdout, "touché\ufffd") {
			t.Errorf("games %s: %q %q", args, stdout, stderr)
		}
	}
}

func TestGamesWithOneNumberAreBothListed(t *testing.T) {
	dir := t.TempDir()
	storeGame(t, dir, "11-15", "first")
	if err := os.Rename(storeGame(t, dir, "11-15", "second"), filepath.Join(dir, "Game-1.txt")); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{"list": "won: second", "show 1": "won: first"} {
		if stdout, stderr, _ := runGames(t, args+" --data "+dir); !strings.Contains(stdout, want) || !strings.Contains(stderr, "Game-1.txt has the same number") {
			t.Errorf("games %s:\n%s\n%s", args, stdout, stderr)
		}
	}
	if stdout, _, _ := runGames(t, "stats --data "+dir); !strings.Contains(stdout, "black 2, white 0") {
		t.Errorf("games stats:\n%s", stdout)
	}
}
