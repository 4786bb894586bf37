package daemon_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"parlour/engine"
	"parlour/engine/checkers"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/daemon"
	"parlour/internal/daemon/trace"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/testing/hands"
)

type tape struct {
	traces []string
	full   bool // it loses what it is given
	wants  bool
	begun  func()
}

func (t *tape) Begin() {
	t.traces, t.wants = append(t.traces, ""), false
	t.begun()
}

func (t *tape) WantsNew() bool { return t.wants }

func (t *tape) Write(lines []byte) (int, error) {
	if !t.full {
		t.traces[len(t.traces)-1] += string(lines)
	}
	return len(lines), nil
}

func recorded(t *testing.T) (*room, *tape) {
	r, tape, seed := newRoom(t, quick(), trace.Header{}, ""), &tape{begun: func() {}}, uint64(10)
	r.With(func(o *daemon.Options) { o.Traces, o.NewSeed = tape, func() uint64 { seed++; return seed } })
	return r, tape
}

// TestTheTraceAfterAGapReplaysAlone loses some moves of a game, or none of one that has yet to begin.
func TestTheTraceAfterAGapReplaysAlone(t *testing.T) {
	for _, game := range games.All {
		for _, lost := range []int{0, 3} {
			r, tape := recorded(t)
			h := r.hands(game, game.Starts[0], hands.Tidy, 11)
			r.setUp(game, h)
			told := 0
			tape.begun = func() { told = len(r.moves()) }
			gap := func() {
				tape.full, tape.wants = false, true
				r.wait(h, 3*time.Second)
			}
			if tape.full = true; lost == 0 {
				r.wait(h, time.Minute) // until no set-up is lit
				gap()
			}
			for h.Press(hw.OK); game.Spins() && len(r.all("lead")) == 0; {
				r.wait(h, time.Second)
			}
			position := game.Starts[0]
			for n := range 7 {
				var spin engine.Spin
				if r.wait(h, 2*time.Second); n > 0 || game.Spins() {
					position, spin = r.View().Position, r.View().Spin
				}
				if n > 0 && n == lost {
					gap()
				}
				move := position.Moves(spin)[0]
				h.Play(position, spin, move, nil)
				h.Press(hw.OK)
				r.answer(h, position, spin, move)
			}
			due := lost
			if len(r.mat(game).Lay(game.Starts[0])) == 0 {
				due = max(lost, 1) // an empty board may be no sign of its game
			}
			if len(tape.traces) != 2 || len(r.moves()) < 7 || told > due {
				r.fail("%s: %d traces of %d moves, the last from move %d", game.Name, len(tape.traces), len(r.moves()), told)
			}
			if diff := cmp.Diff(r.moves()[told:], replay(t, tape.traces[1]).moves(), cmpopts.IgnoreFields(situation.Event{}, "T")); diff != "" {
				t.Errorf("%s, after %d lost moves:\n%s", game.Name, lost, diff)
			}
		}
	}
}

// TestARecordingReplays records a set-up, some untidy turns, a fault and a game
// given up. The replay gives the same events, each within a tenth of a second.
func TestARecordingReplays(t *testing.T) {
	for _, game := range games.All {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			r, tape := recorded(t)
			h := r.hands(game, game.Starts[0], hands.Chattering|hands.Sliding, 11)
			r.setUp(game, h)
			for h.Press(hw.OK); game.Spins() && len(r.all("lead")) == 0; {
				r.wait(h, time.Second)
			}
			position := game.Starts[0]
			for n := range 6 {
				var spin engine.Spin
				if r.wait(h, time.Second); n > 0 || game.Spins() {
					position, spin = r.View().Position, r.View().Spin
				}
				move := position.Moves(spin)[0]
				h.Play(position, spin, move, nil)
				h.Press(hw.OK)
				r.answer(h, position, spin, move)
			}
			r.do(trace.Action{At: h.Now, Verb: trace.Fault, Part: "files", Kind: "absent"})
			r.wait(h, 2*time.Second)
			r.do(trace.Action{At: h.Now, Verb: trace.Mend, Part: "files"})
			h.Hold(hw.Back)
			h.Press(hw.OK)
			r.wait(h, time.Second)

			again := replay(t, tape.traces[0])
			said := func(e situation.Event) bool { return e.Event == "say" } // a few ms decide whether a brief lift is remarked on
			if diff := cmp.Diff(r.events, again.events, cmpopts.EquateApprox(0, 0.1), cmpopts.IgnoreSliceElements(said)); diff != "" || len(r.moves()) < 6 || len(r.all("end")) != 1 {
				r.fail("the replay differs, or the game fell short:\n%s", diff)
			}
		})
	}
}

// A table that had just been switched on would not know the position.
func TestNoTraceBeginsAtAPositionThatWasChosen(t *testing.T) {
	r, tape := recorded(t)
	game := checkers.Game
	position := game.Starts[0].Moves(engine.Spin{})[0].After
	chosen, err := command.Parse("choose game=" + game.Name + "&position=" + url.QueryEscape(position.String()))
	if err != nil {
		t.Fatal(err)
	}
	h := r.hands(game, position, hands.Tidy, 11)
	r.do(trace.Action{At: h.Now, Verb: trace.Do, Command: chosen})
	h.Press(hw.OK)
	h.SetUp()
	r.wait(h, 11*time.Minute) // until the choice is forgotten
	tape.wants = true
	r.wait(h, 3*time.Second)
	for range 4 {
		move := position.Moves(engine.Spin{})[0]
		h.Play(position, engine.Spin{}, move, nil)
		r.wait(h, 3*time.Second)
		position = move.After
	}
	var again []situation.Event
	for _, text := range tape.traces {
		again = append(again, replay(t, text).moves()...)
	}
	if diff := cmp.Diff(r.moves(), again, cmpopts.IgnoreFields(situation.Event{}, "T")); diff != "" || len(again) != 4 || len(tape.traces) != 2 {
		r.fail("%d traces replay %d moves:\n%s", len(tape.traces), len(again), diff)
	}
}
