package daemon_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/archive/journal"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/play/stored"
	"parlour/internal/testing/hands"
)

// quick is the reference table, scanned less often to save the tests' time.
func quick() config.Config {
	cfg := config.Reference()
	cfg.Table.ScanPeriod = 10 * time.Millisecond
	return cfg
}

// shortGame is the first random game that ends within 200 moves.
func shortGame(g *engine.Game) script {
	for seed := uint64(0); ; seed++ {
		s := randomGame(g, seed, 200)
		if _, over := s.Result(); over {
			return s
		}
	}
}

// TestWholeGames plays each game to its end, and reads it back from the journal.
func TestWholeGames(t *testing.T) {
	for _, game := range games.All {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			s, dir := shortGame(game), t.TempDir()
			r := newRoom(t, quick(), s.header(), dir)
			r.play(s, r.hands(game, s.Start, hands.Hurried, 1))
			records, err := journal.Read(dir, 1)
			if err != nil {
				t.Fatal(err)
			}
			if m, _, err := stored.Load(records); err != nil || !m.Over() || m.Position() != s.Position() {
				t.Errorf("the journal holds another game: %v\n%q", err, records)
			}
		})
	}
}

func TestEveryWiringReadsTheSameGame(t *testing.T) {
	paths, _ := filepath.Glob("../../deploy/examples/*.toml")
	s, played := randomGame(find(t, "checkers"), 1, 24), 0
	for _, path := range paths {
		cfg, err := config.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if cfg.Reed.Fitted {
			r := newRoom(t, cfg, s.header(), "")
			r.play(s, r.hands(s.Game, s.Start, hands.Chattering, 1))
			played++
		}
	}
	if played < 3 {
		t.Errorf("only %d wirings were tried", played)
	}
}

// TestDeadAndStuckReeds plays a whole game from a set-up that never looks right.
func TestDeadAndStuckReeds(t *testing.T) {
	for seed := range uint64(3) {
		s := randomGame(find(t, "checkers"), seed, 1000)
		r := newRoom(t, quick(), trace.Header{}, "")
		r.do(trace.Action{Verb: trace.Fault, Part: "reed:f7", Kind: "dead"})
		r.do(trace.Action{Verb: trace.Fault, Part: "reed:f5", Kind: "stuck"})
		h := r.hands(s.Game, s.Start, hands.Tidy, seed)
		h.SetUp()
		h.Hold(hw.OK)
		for n, move := range s.Moves {
			h.Play(s.At(n), engine.Spin{}, move, s.reply(n))
			if r.wait(h, time.Second); len(r.moves()) == n && r.last().Event != "ask" {
				h.Press(hw.OK)
			}
			if r.answer(h, s.At(n), engine.Spin{}, move); len(r.moves()) != n+1 || r.moves()[n].Position != move.After.String() {
				r.fail("seed %d: %s was not read", seed, s.notate(n))
			}
		}
		if !r.holds([]string{"fault", "reed:f7"}) || !r.holds([]string{"fault", "reed:f5"}) || len(r.all("end")) != 1 {
			r.fail("both reeds should be reported, and the game should end")
		}
	}
}

// TestPowerCuts pulls the plug at random moments while hands play on.
func TestPowerCuts(t *testing.T) {
	for _, game := range games.All {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			s, chance := randomGame(game, 5, 25), rand.New(rand.NewPCG(5, 5))
			r := newRoom(t, quick(), s.header(), t.TempDir())
			var off, huffing bool // a piece that lands and is huffed in the dark leaves no sign of a move
			h := hands.New(r.mat(game), s.Start, hands.Tidy, 5, func(a trace.Action) {
				if off && a.Verb == trace.Press { // nobody presses a button in the dark
					r.do(trace.Action{At: r.Now(), Verb: trace.Boot})
					off = false
				} else if !off && !huffing && a.Verb != trace.Press && chance.IntN(4) == 0 {
					r.do(trace.Action{At: r.Now() + time.Duration(chance.Int64N(int64(a.At-r.Now())+1)), Verb: trace.PowerCut})
					off = true
				}
				r.do(a)
			})
			for n, move := range s.Moves {
				if game.Spins() && n == 0 {
					h.Press(hw.OK)
					r.wait(h, 0)
				}
				huffing = strings.Contains(s.notate(n), "^")
				h.Play(s.At(n), s.spin(n), move, nil)
				h.Press(hw.OK)
				if r.answer(h, s.At(n), s.spin(n), move); len(r.moves()) <= n || r.moves()[n].Position != engine.Public(move.After).String() {
					r.fail("%s was not read", s.notate(n))
				}
			}
			if cuts, spins := len(r.all("resume")), len(r.all("spin")); cuts < len(s.Moves)/5 || spins > len(s.spins)+1 {
				r.fail("%d cuts, and %d spins for %d moves", cuts, spins, len(s.Moves))
			}
		})
	}
}

// TestAgainstTheComputer sets each game up, chooses level 1 and plays it out.
func TestAgainstTheComputer(t *testing.T) {
	for _, game := range games.All {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			r, chance := newRoom(t, quick(), trace.Header{Seed: 9}, ""), rand.New(rand.NewPCG(9, 9))
			h := r.hands(game, game.Starts[0], hands.Tidy, 9)
			r.setUp(game, h)
			h.Press(hw.Back)
			if len(r.mat(game).Lay(game.Starts[0])) > 0 { // on an empty board, the person begins
				h.Press(hw.OK)
			} else {
				h.Play(game.Starts[0], engine.Spin{}, game.Starts[0].Moves(engine.Spin{})[0], nil)
			}
			for r.wait(h, 30*time.Second); len(r.all("end")) == 0; r.wait(h, 3*time.Second) {
				view, last := r.View(), r.last()
				if game.Spins() && view.Spin == (engine.Spin{}) {
					h.Press(hw.OK)
					continue
				}
				moves := view.Position.Moves(view.Spin)
				move, made := moves[chance.IntN(len(moves))], len(r.moves())
				if last.Event == "computer" {
					move = moves[slices.IndexFunc(moves, func(m engine.Move) bool { return view.Position.Notate(m) == last.Move })]
				}
				if h.Play(view.Position, view.Spin, move, nil); game.Spins() {
					h.Press(hw.OK)
					r.answer(h, view.Position, view.Spin, move)
				}
				if r.wait(h, 3*time.Second); len(r.moves()) == made {
					r.fail("%s was not read", view.Position.Notate(move))
				}
			}
			if computers := len(r.all("computer")); computers < len(r.moves())/4 || len(r.all("mismatch")) > 0 {
				r.fail("the computer made %d moves of %d", computers, len(r.moves()))
			}
		})
	}
}
