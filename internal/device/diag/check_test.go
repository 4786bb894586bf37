package diag

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/sensors"
)

func expectCheck(t *testing.T, w *workshop, cfg config.Config, want ...string) {
	t.Helper()
	problems, err := w.open(t, cfg).Check(t.Context())
	if slices.Sort(want); err != nil || !slices.Equal(named(problems), want) || w.now > 2*time.Second {
		t.Errorf("after %v, error %v\n got %q\nwant %q", w.now, err, named(problems), want)
	}
	for _, p := range problems {
		if len(p.Advice) < 30 {
			t.Errorf("no advice: %v", p)
		}
	}
}

func TestCheckNamesEachFaultAndNoOther(t *testing.T) {
	cfg := config.Reference()
	for _, faults := range [][]string{
		{}, {"hall:a1 stuck"}, {"hall:c3 dead"}, {"hall:e5 noisy"}, {"reed:c4 stuck"}, {"reed:m10 noisy"},
		{"adc absent"}, {"mux1 dead"}, {"ranks absent"}, {"files absent"}, {"power low"},
		{"spidev0.0 eio"}, {"spidev0.1 eio"}, {"spidev1.0 eio"}, {"spidev0.0 missing"}, {"spidev1.1 missing"},
		{"adc absent", "reed:a1 stuck", "reed:b1 stuck", "spidev1.1 eio"},
	} {
		expectCheck(t, newWorkshop(t, cfg, faults...), cfg, faults...)
	}
}

func TestCheckFindsNoiseOnABusyMachine(t *testing.T) {
	cfg, faults := config.Reference(), []string{"hall:e5 noisy", "reed:a1 noisy"}
	w := newWorkshop(t, cfg, faults...)
	b := w.open(t, cfg)
	b.clock.Sleep = func(time.Duration) { w.now += 100 * time.Millisecond }
	if problems, _ := b.Check(t.Context()); !slices.Equal(named(problems), faults) {
		t.Errorf("got %v", problems)
	}
}

func TestCheckPassesWhatAnEmptyBoardCannotShow(t *testing.T) {
	cfg := config.Reference()
	expectCheck(t, newWorkshop(t, cfg, "reed:c4 dead", "hall:a1 weak", "hall:a2 reversed", "files reset", "drift 30"), cfg)
}

func TestCheckSeesWhatIsNoFaultInAGame(t *testing.T) {
	cfg := config.Reference()
	w := newWorkshop(t, cfg, "drift -150")
	w.Place(cell("hall:b2"), hw.Square)
	w.SetButton(hw.Back, true)
	expectCheck(t, w, cfg, "drift drift", "hall:b2 stuck", "back stuck")
}

func TestCheckTakesAGroupForOneProblem(t *testing.T) {
	for _, c := range []struct {
		config string
		board  hw.Board
		kind   string
		bad    func(hw.Cell) bool
		want   []string
	}{
		{"", hw.Reed, "stuck", func(c hw.Cell) bool { return c.Rank == 3 }, []string{"reed:rank-4"}},
		{"", hw.Reed, "noisy", func(c hw.Cell) bool { return c.File == 2 }, []string{"reed:file-c"}},
		{"", hw.Reed, "stuck", func(c hw.Cell) bool { return c.File == 0 || c.Rank == 0 || c == cell("reed:e5") }, []string{"reed:file-a", "reed:rank-1", "reed:e5"}},
		{"", hw.Reed, "stuck", func(hw.Cell) bool { return true }, []string{"reed"}},
		{"[reed]\nrotate = 90", hw.Reed, "stuck", func(c hw.Cell) bool { return c.File == 1 }, []string{"reed:file-b"}},
		{"", hw.Hall, "dead", func(c hw.Cell) bool { return 5*c.Rank+c.File < 13 }, []string{"mux0"}},
		{"", hw.Hall, "stuck", func(c hw.Cell) bool { return 5*c.Rank+c.File >= 13 }, []string{"mux1"}},
		{"", hw.Hall, "noisy", func(c hw.Cell) bool { return c.Rank == 4 }, []string{"hall:rank-5"}},
		{"", hw.Hall, "dead", func(hw.Cell) bool { return true }, []string{"hall"}},
	} {
		cfg := parse(t, c.config)
		var faults []string
		for _, cell := range cfg.Sensors(c.board) {
			if c.bad(cell) {
				faults = append(faults, fmt.Sprint(cell, " ", c.kind))
			}
		}
		for i := range c.want {
			c.want[i] += " " + c.kind
		}
		expectCheck(t, newWorkshop(t, cfg, faults...), cfg, c.want...)
	}
}

func TestATableThatCannotBeOpenedIsExplained(t *testing.T) {
	cfg, faults := parse(t, "[hall]"), []string{"spidev0.0 missing", "spidev1.0 missing"}
	w := newWorkshop(t, cfg, faults...)
	_, err := Open(cfg, w, sensors.Calibration{}, w.clock())
	if got := named(Explain(err)); !slices.Equal(got, faults) {
		t.Errorf("got %q", got)
	}
	if got := named(Explain(fmt.Errorf("the table is %w", hw.ErrBusy))); !slices.Equal(got, []string{"table busy"}) {
		t.Errorf("got %q", got)
	}
}
