package export

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/internal/archive/journal"
	"parlour/internal/play/houserules"
	"parlour/internal/play/stored"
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
	out := gnubg(t, script)
	reached := regexp.MustCompile(`Position ID: (\S+)`).FindAllStringSubmatch(out, -1)
	if len(reached) != len(matches) {
		t.Fatal(out)
	}
	for i, m := range matches {
		if _, want, _ := strings.Cut(m.Position().String(), ":"); reached[i][1] != want {
			t.Errorf("gnubg reached %s, not %s, from\n%s", reached[i][1], want, written(t, "mat", m))
		}
	}
}

func gnubg(t *testing.T, script string) string {
	onPath, _ := exec.LookPath("gnubg")
	path, err := exec.LookPath(cmp.Or(onPath, "/usr/games/gnubg"))
	if err != nil {
		t.Skip("GNU Backgammon is not installed: apt install gnubg")
	}
	cmd := exec.Command(path, "--tty", "--quiet", "--no-rc")
	cmd.Env = append(os.Environ(), "HOME="+t.TempDir(), "LC_ALL=C")
	cmd.Stdin = strings.NewReader(script)
	out, err := cmd.CombinedOutput()
	if complaint := regexp.MustCompile(`(?i).*(warning|invalid|illegal).*`).Find(out); err != nil || complaint != nil {
		t.Fatalf("gnubg: %v\n%s", err, complaint)
	}
	return string(out)
}

// randomMatch has random moves, doubles, drops and resignations.
func randomMatch(t *testing.T, seed uint64) (match []*stored.Game) {
	r := rand.New(rand.NewPCG(seed, 1))
	spin := func() engine.Spin { return engine.Spin{1 + r.IntN(6), 1 + r.IntN(6)} }
	names := []string{"Ann", "Zoë O’Neil", "a : 9", "; Game 2", `<b>"1) 31: 8/5"</b>`, strings.Repeat("W", houserules.MaxName)}
	for state := engine.NewMatch(1 + r.IntN(11)); len(match) == 0 || match[len(match)-1].MatchGoesOn(); {
		m := begin(t, backgammon.Game, backgammon.Game.Starts[0])
		apply(t, m, stored.MatchRecord(len(match)+1, state))
		apply(t, m, m.PlayerRecord(engine.Side(seed%2), names[seed/2%6]))
		for !m.Led {
			apply(t, m, stored.LeadRecord(spin()))
			if side, settled := m.Leader(); settled {
				apply(t, m, m.LeadsRecord(side))
				apply(t, m, stored.SpinRecord(m.OpeningSpin()))
			}
		}
		for !m.Over() {
			turn := m.Position().Turn()
			switch result, over := m.Result(); {
			case over:
				apply(t, m, m.EndRecord(result))
			case m.Doubled() && r.IntN(3) == 0:
				apply(t, m, m.WinRecord(turn, stored.Ending{Code: stored.Dropped}, 1))
			case m.Doubled():
				apply(t, m, stored.TakeRecord)
			case m.MayDouble() && r.IntN(60) == 0:
				apply(t, m, stored.DoubleRecord)
			case r.IntN(300) == 0, len(m.Moves) == 0 && r.IntN(10) == 0:
				apply(t, m, m.WinRecord(engine.Side(r.IntN(2)), stored.Ending{Code: stored.Resigned}, 1+r.IntN(3)))
			case len(m.Spins) == len(m.Moves):
				apply(t, m, stored.SpinRecord(spin()))
			default:
				moves := m.Position().Moves(m.Spin(len(m.Moves)))
				apply(t, m, m.MoveRecord(moves[r.IntN(len(moves))]))
			}
		}
		match, state = append(match, m), m.Outcome()
	}
	return match
}

// matchAmongOthers stores another game after each of a match's, and finds the match from one of them.
func matchAmongOthers(t *testing.T, match []*stored.Game, from int) []*stored.Game {
	dir, byID := t.TempDir(), map[int]*stored.Game{}
	j, err := journal.Open(dir, journal.Options{Inline: true})
	if err != nil {
		t.Fatal(err)
	}
	defer j.Close()
	for n, game := range match {
		id := 2*n + 1
		byID[id] = game
		j.Begin(id, nil, "a game of the match")
		j.Begin(id+1, []int{id}, "another game")
	}
	return Match(dir, 2*from+1, match[from], func(id int) *stored.Game { return byID[id] })
}

// TestGNUBackgammonAgreesOnEveryScore has it work out each game's points from the moves.
func TestGNUBackgammonAgreesOnEveryScore(t *testing.T) {
	dir, script := t.TempDir(), "set confirm new off\nset display off\n"
	var matches [][]*stored.Game
	for seed := range uint64(100) {
		match := randomMatch(t, seed)
		id := int(seed) % len(match)
		found := matchAmongOthers(t, match, id)
		var text strings.Builder
		if err := Write(&text, "mat", id, match[id], found...); err != nil || len(found) != len(match) {
			t.Fatal(err, len(found), len(match))
		}
		path := filepath.Join(dir, fmt.Sprint(seed))
		os.WriteFile(path+".mat", []byte(text.String()), 0o600)
		script, matches = script+fmt.Sprintf("import mat %q\nsave match %q\nset player 0 name a\nset player 1 name b\nshow score\n", path+".mat", path+".sgf"), append(matches, match)
	}
	scores := regexp.MustCompile(`is: a (\d+), b (\d+)`).FindAllStringSubmatch(gnubg(t, script), -1)
	if len(scores) != len(matches) {
		t.Fatal("gnubg gave", len(scores), "scores")
	}
	endings := map[string]int{}
	for seed, match := range matches {
		saved, _ := os.ReadFile(filepath.Join(dir, fmt.Sprint(seed, ".sgf")))
		var got, want []string
		for _, game := range regexp.MustCompile(`(?s)\[ws:(\d+)\]\[bs:(\d+)\].*?RE\[([WB])\+(\d+)`).FindAllStringSubmatch(string(saved), -1) {
			got = append(got, strings.Join(game[1:], " "))
		}
		for _, m := range match {
			endings[m.Reason()]++
			want = append(want, fmt.Sprintf("%d %d %c %d", m.MatchAtStart.Score[0], m.MatchAtStart.Score[1], "WB"[winner(m)], m.Points))
		}
		got, want = append(got, fmt.Sprint(scores[seed][1:])), append(want, fmt.Sprint(match[len(match)-1].Outcome().Score))
		if fmt.Sprint(got) != fmt.Sprint(want) {
			text, _ := os.ReadFile(filepath.Join(dir, fmt.Sprint(seed, ".mat")))
			t.Errorf("gnubg has %q, not %q, from\n%s", got, want, text)
		}
	}
	if t.Log(endings); len(endings) < 3 {
		t.Error("some kind of ending never came up")
	}
}
