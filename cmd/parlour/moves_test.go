package main

import (
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestRulesCommands(t *testing.T) {
	const threeInARow = "turn=white round=a1,b1,c1,e2 square=e5 last=e5 field=11110/00001/00011/00101/01001"
	run := func(args []string) (string, error) {
		var out strings.Builder
		command, err := kong.Must(new(cli), kong.Vars{"version": ""}).Parse(args)
		if err != nil {
			t.Fatal(err)
		}
		err = command.Run(&env{ctx: t.Context(), stdout: &out, log: slog.New(slog.DiscardHandler)})
		return out.String(), err
	}
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"moves", "Checkers", "--position", "B:W10:B6"}, "6x15\tW:W:B15\n"},
		{[]string{"moves", "checkers", "--position", "W:W:B15"}, ""},
		{[]string{"hint", "checkers", "--position", "W:W:B15"}, ""},
		{[]string{"perft", "checkers", "0"}, "1\n"},
		{[]string{"perft", "checkers", "5"}, "7361\n"},
		{[]string{"hint", "backgammon", "--spin", "3-1"}, "8/5 6/5\tblack:sGfwATDgc/ABMA\n"},
		{[]string{"hint", "backgammon", "--position", "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"}, "8/5 6/5\tblack:sGfwATDgc/ABMA\n"},
		{[]string{"hint", "backgammon", "--spin", "31", "--position", "XGID=-b----E-C---eE---c-e----B-:0:0:1:66:0:0:0:0:10"}, "8/5 6/5\tblack:sGfwATDgc/ABMA\n"},
	} {
		if got, err := run(c.args); got != c.want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", c.args, got, err, c.want)
		}
	}
	for _, c := range []struct{ line, cure string }{
		{"moves chess", "choose one of touche, checkers"},
		{"moves tousel", "--spin 3-1"},
		{"moves backgammon --position 4HPwATDgc/ABMA:cAkAAAAAAAAA", "--spin 3-1"},
		{"moves tousel --spin 3+1", "from 1 to 6"},
		{"moves tousel --spin 7-1", "from 1 to 6"},
		{"moves checkers --spin 3-1", "leave --spin out"},
		{"moves checkers --position=", "as in B:W21"},
		{"perft backgammon 2", "parlour moves"},
		{"perft checkers 101", "from 0 to 100"},
		{"hint checkers --level 4", "1, 2 or 3"},
	} {
		if _, err := run(strings.Fields(c.line)); !errors.As(err, new(badInput)) || !strings.Contains(err.Error(), c.cure) {
			t.Errorf("%s: got %v, want bad input with %q", c.line, err, c.cure)
		}
	}

	// In one field a pawn on d1 wins, and in the other it does not.
	var hints []string
	for _, position := range []string{threeInARow, strings.Replace(threeInARow, "11110", "11100", 1)} {
		line, err := run([]string{"hint", "touche", "--level", "2", "--position", position})
		if err != nil {
			t.Fatal(err)
		}
		hints = append(hints, strings.Fields(line)[0])
	}
	if hints[0] != hints[1] {
		t.Errorf("a hidden cell changes the hint: %q", hints)
	}
}
