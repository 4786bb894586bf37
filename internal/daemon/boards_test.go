package daemon_test

import (
	"path/filepath"
	"testing"

	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/play/placement"
	"parlour/internal/testing/hands"
)

// TestOneGameOnEveryBoard plays the same game of Checkers on each example that holds it, and
// on a Hall board.
func TestOneGameOnEveryBoard(t *testing.T) {
	s, builds := randomGame(find(t, "checkers"), 3, 30), map[string]config.Config{}
	paths, _ := filepath.Glob("../../deploy/examples/*.toml")
	for _, path := range paths {
		cfg, err := config.Load(path)
		if _, unfit := placement.Fit(s.Game, cfg.Sizes()); err == nil && unfit == nil {
			builds[filepath.Base(path)] = cfg
		}
	}
	builds["hall"], _ = config.Parse("a Hall board", []byte("[hall]\nfiles = 8\nranks = 8"))
	if len(builds) < 10 {
		t.Fatalf("only %d builds hold Checkers", len(builds))
	}
	for name, cfg := range builds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cfg.Table.ScanPeriod = quick().Table.ScanPeriod
			r := newRoom(t, cfg, s.header(), "")
			r.play(s, r.hands(s.Game, s.Start, hands.Sliding, 1))
			if complaints := r.Table.Stats().Complaints; len(complaints)+len(r.all("fault")) > 0 {
				r.fail("the chips complain: %v", complaints)
			}
		})
	}
}

func TestTheStarterTable(t *testing.T) {
	cfg, err := config.Load("../../deploy/examples/starter.toml")
	if err != nil {
		t.Fatal(err)
	}
	cfg.Table.ScanPeriod = quick().Table.ScanPeriod
	for _, name := range []string{"touche", "checkers", "bunkerhill"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := randomGame(find(t, name), 2, 20)
			r := newRoom(t, cfg, s.header(), "")
			r.play(s, r.hands(s.Game, s.Start, hands.Fidgety, 1))

			// Set up from nothing, it is that game and no other.
			r = newRoom(t, cfg, trace.Header{}, "")
			start := s.Game.Starts[0]
			h := r.hands(s.Game, start, hands.Tidy, 1)
			r.setUp(s.Game, h)
			h.Play(start, s.spin(0), start.Moves(s.spin(0))[0], nil)
			if r.wait(h, 2*r.cfg.Table.Settle); len(r.all("start")) != 1 || r.all("start")[0].Game != name {
				r.fail("%s has not begun", name)
			}
		})
	}
}
