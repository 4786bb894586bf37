package main

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parlour/engine/games"
)

// runMat runs the command on a table with the given configuration.
func runMat(t *testing.T, c matCmd, config string, stdout io.Writer) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), "parlour.toml")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return c.Run(&env{ctx: t.Context(), stdout: stdout, configFile: path})
}

const (
	matBothBoards = "[hall]\n[reed]\n"
	matSmallReeds = "[reed]\nfiles = 8\nranks = 8\n"
)

func TestMatWrites(t *testing.T) {
	for _, c := range []struct {
		cmd          matCmd
		config, want string
	}{
		{matCmd{Game: "checkers"}, matBothBoards, `width="520mm" height="400mm"`},
		{matCmd{Game: "checkers"}, matSmallReeds, `No. 2`},
		{matCmd{Game: "checkers"}, matSmallReeds, `width="320mm" height="320mm"`},
		{matCmd{Game: "Touché", Format: "PDF"}, matBothBoards, "595.28 841.89"},
		{matCmd{Game: "touche", Format: "pdf", Paper: "Letter"}, matBothBoards, "612.00 792.00"},
		{matCmd{Game: "bunkerhill", Fortress: "Centre"}, matBothBoards, `cx="220" cy="260" r="18"`}, // a tower on c3
		{matCmd{Game: "indicator", Diameter: new(100.0)}, matBothBoards, `width="140mm"`},
		{matCmd{Game: "buttons"}, matBothBoards, "Held for two seconds"},
		{matCmd{Game: "tousel", Card: true}, matSmallReeds, "THE GAME IN 5 MOVES"},
		{matCmd{Game: "drill"}, matBothBoards, "reed board"},
		{matCmd{Game: "drill", Board: "hall"}, matBothBoards, "hall board"},
		{matCmd{Game: "drill"}, "[hall]\n", "hall board"},
	} {
		var out bytes.Buffer
		if err := runMat(t, c.cmd, c.config, &out); err != nil || !strings.Contains(out.String(), c.want) {
			t.Errorf("%+v: no %s; error %v", c.cmd, c.want, err)
		}
	}
}

func TestTheCardsLink(t *testing.T) {
	for address, want := range map[string]string{
		"parlour.local:8080":             "http://parlour.local:8080/rules/touche",
		" HTTP://192.0.2.7/watch?game=3": "http://192.0.2.7/rules/touche",
		"localhost:8080":                 "for itself",
		"0.0.0.0":                        "for itself",
		":8080":                          "not an address",
		"ftp://parlour.local":            "not an address",
	} {
		if link, err := rulesLink(address, games.All[0]); link != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gives %q, %v", address, link, err)
		}
	}
}

func TestMatTakesItsFormatFromTheFilesName(t *testing.T) {
	for name, want := range map[string]string{"a.PDF": "%PDF", "a.svg": "<svg", "a": "<svg"} {
		path := filepath.Join(t.TempDir(), name)
		err := runMat(t, matCmd{Game: "indicator", Output: path}, matBothBoards, nil)
		if got, _ := os.ReadFile(path); err != nil || !bytes.HasPrefix(got, []byte(want)) {
			t.Errorf("%s begins %.4q; error %v", name, got, err)
		}
	}
}

func TestMatRefusesBadInputAndKeepsTheOldFile(t *testing.T) {
	for want, c := range map[string]matCmd{
		"indicator, buttons or drill": {Game: "chess"},
		"needs 13 files":              {Game: "backgammon"},
		"has no fortress":             {Game: "checkers", Fortress: "north"},
		"choose north or centre":      {Game: "bunkerhill", Fortress: "south"},
		"svg or pdf":                  {Game: "checkers", Format: "png"},
		"a4 or letter":                {Game: "checkers", Format: "pdf", Paper: "a3"},
		"--format pdf":                {Game: "checkers", Paper: "a4"},
		"no board":                    {Game: "drill", Board: "hall"},
		"mat drill":                   {Game: "checkers", Board: "reed"},
		"50 to 400":                   {Game: "indicator", Diameter: new(math.NaN())},
	} {
		c.Output = filepath.Join(t.TempDir(), "old.svg")
		if err := os.WriteFile(c.Output, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		err := runMat(t, c, matSmallReeds, nil)
		if !errors.As(err, new(badInput)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", c, err, want)
		}
		if got, _ := os.ReadFile(c.Output); string(got) != "old" {
			t.Errorf("%+v: the old file is lost", c)
		}
	}
}

func TestMatWritesNoPDFToATerminal(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("there are no pseudo-terminals:", err)
	}
	defer terminal.Close()
	if err := runMat(t, matCmd{Game: "indicator", Format: "pdf"}, matBothBoards, terminal); !errors.As(err, new(badInput)) {
		t.Errorf("got %v, want a refusal", err)
	}
}
