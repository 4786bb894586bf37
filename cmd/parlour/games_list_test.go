package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"parlour/engine/games"
	"parlour/internal/archive/journal"
	"parlour/internal/archive/review/reviewtest"
	"parlour/internal/play/stored"
)

// The list does not replay a game, but it must say what a replay would, after any record.
func TestListAgreesWithReplay(t *testing.T) {
	const (
		checkers   = "start\tcheckers\tB:W21,22:B11,12\t2026-03-14T19:30:00Z"
		step       = "move\t11-15\tW:W21,22:B12,15"
		backgammon = "start\tbackgammon\twhite:4HPwATDgc/ABMA\t2026-03-11T19:30:00Z"
		whitePlays = "move\t8/5 6/5\tblack:sGfwATDgc/ABMA"
	)
	match := []string{backgammon, "rules\tmatch=7", "match\t3\t7\t2\t4\t1\t0", "leads\twhite"}
	whiteDoubles := slices.Concat(match, []string{"double", "take", "spin\t3-1", whitePlays})
	for _, c := range []struct {
		records []string
		result  string
		warning string
	}{
		{[]string{checkers, step, "park\t1"}, "1  not ended: parked", ""},
		{[]string{checkers, step, "park\t1", "resume", "from the future"}, "1  not ended", ""},
		{[]string{checkers, step, "end\tblack\tresigned:white", "back"}, "0  not ended", ""},
		{slices.Concat(whiteDoubles, []string{"double", "take", "end\twhite\tresigned:black\t4", "park\t1"}),
			"1  white won 4: black resigned (white 6, black 4, to 7)", ""},
		{slices.Concat(whiteDoubles, []string{"back", "back"}), "0  not ended", "record 10 does not follow"},
		{slices.Concat(match, []string{whitePlays, "end\twhite\tagreed"}), "0  not ended", "record 5 does not follow"},
		{[]string{checkers, "end\tdraw\tagreed", step}, "0  draw: agreed", "record 3 does not follow"},
		{[]string{"start\tcheckers\tnonsense\t2026-03-14T19:30:00Z"}, "-  unreadable", "does not begin as any game"},
	} {
		dir := t.TempDir()
		j, err := journal.Open(dir, journal.Options{Inline: true})
		if err != nil {
			t.Fatal(err)
		}
		j.Begin(1, nil, c.records...)
		j.Close()
		stdout, stderr, _ := runGames(t, "list --data "+dir)
		warnedRightly := strings.Contains(stderr, c.warning) && (stderr == "") == (c.warning == "")
		if !strings.HasSuffix(stdout, c.result+"\n") || !warnedRightly {
			t.Errorf("%q is listed as:\n%s%s", c.records, stdout, stderr)
		}
		for n := range c.records {
			g, want, _ := stored.Load(c.records[:n+1])
			if o, good := stored.LoadOutline(c.records[:n+1]); good != want || g != nil && o != g.Outline() {
				t.Errorf("%q: %d records give %+v, which a replay does not", c.records[:n+1], good, o)
			}
		}
	}
}

// storeManyGames fills a folder with copies of one game of each kind, of up to 80 moves.
func storeManyGames(t testing.TB, count int) (dir string) {
	dir = t.TempDir()
	path := func(index int) string { return filepath.Join(dir, fmt.Sprintf("game-%06d.txt", index+1)) }
	for _, g := range games.All {
		reviewtest.Start(t, g.Name, "").PlayOn(80, 1).End().Store(dir)
	}
	for i := len(games.All); i < count; i++ {
		data, err := os.ReadFile(path(i % len(games.All)))
		if err == nil {
			err = os.WriteFile(path(i), data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Allocations stand in for processor time, because they do not vary with the machine's load.
func TestListCostsNoMoreThanTwiceStats(t *testing.T) {
	dir := storeManyGames(t, 60)
	cost := func(command string) float64 {
		return testing.AllocsPerRun(1, func() { runGames(t, command+" --data "+dir) })
	}
	if list, stats := cost("list"), cost("stats"); list > 2*stats {
		t.Errorf("list makes %.0f allocations, and stats %.0f", list, stats)
	}
}

// BenchmarkTenThousandGames reports the processor time of the commands that read every game.
func BenchmarkTenThousandGames(b *testing.B) {
	dir := storeManyGames(b, 10_000)
	for _, command := range []string{"list", "stats"} {
		b.Run(command, func(b *testing.B) {
			before := processorTime()
			for b.Loop() {
				if _, stderr, _ := runGames(b, command+" --data "+dir); stderr != "" {
					b.Fatal(stderr)
				}
			}
			b.ReportMetric((processorTime()-before).Seconds()/float64(b.N), "cpu-s/op")
		})
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
