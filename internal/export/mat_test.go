package export

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/internal/stored"
)

func TestMat(t *testing.T) {
	m := begin(t, backgammon.Game, backgammon.Game.Starts[0])
	apply(t, m, m.LeadsRecord(1))
	for _, turn := range [][]string{{"1-4", "13/9 24/23"}, {"6-2", "24/18 18/16*"}, {"6-1", "bar/24 24/18"}} {
		spin, _ := engine.ParseSpin(turn[0])
		apply(t, m, stored.SpinRecord(spin))
		play(t, m, turn[1])
	}
	const want = `; [Event "Parlour game 7"]
; [EventDate "2026.03.14"]

 1 point match

 Game 1
 White : 0                            Black : 0
  1)                                  41: 13/9 24/23
  2) 62: 24/18 18/16*                 61: 25/24 24/18
`
	if got := written(t, "mat", m); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestMatRefusesAPositionOfItsOwn(t *testing.T) {
	later := random(t, backgammon.Game, 1, 4).Position()
	if err := Write(io.Discard, "mat", 1, begin(t, backgammon.Game, later)); err == nil {
		t.Error("it was written as if it began at the start")
	}
}

// TestGNUBackgammonReadsOurMat has gnubg import whole and unfinished games, begun
// by either side, and name the position that it reaches.
func TestGNUBackgammonReadsOurMat(t *testing.T) {
	onPath, _ := exec.LookPath("gnubg")
	gnubg, err := exec.LookPath(cmp.Or(onPath, "/usr/games/gnubg"))
	if err != nil {
		t.Skip("GNU Backgammon is not installed: apt install gnubg")
	}
	dir := t.TempDir()
	script := "set confirm new off\nset display off\n"
	var matches []*stored.Game
	for seed := range uint64(40) {
		m := random(t, backgammon.Game, seed, []int{1000, 1000, 1000, 1 + int(seed)}[seed/2%4])
		matches = append(matches, m)
		path := filepath.Join(dir, fmt.Sprint(seed, ".mat"))
		if err := os.WriteFile(path, []byte(written(t, "mat", m)), 0o600); err != nil {
			t.Fatal(err)
		}
		script += fmt.Sprintf("import mat %q\n", path)
	}
	cmd := exec.Command(gnubg, "--tty", "--quiet", "--no-rc")
	cmd.Env = append(os.Environ(), "HOME="+dir, "LC_ALL=C")
	cmd.Stdin = strings.NewReader(script)
	out, err := cmd.CombinedOutput()
	reached := regexp.MustCompile(`Position ID: (\S+)`).FindAllStringSubmatch(string(out), -1)
	if err != nil || len(reached) != len(matches) || regexp.MustCompile(`(?i)warning|invalid|illegal`).Match(out) {
		t.Fatalf("gnubg: %v\n%s", err, out)
	}
	for i, m := range matches {
		if _, want, _ := strings.Cut(m.Position().String(), ":"); reached[i][1] != want {
			t.Errorf("gnubg reached %s, not %s, from\n%s", reached[i][1], want, written(t, "mat", m))
		}
	}
}
