package daemon_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/daemon"
	"parlour/internal/hands"
	"parlour/internal/table"
	"parlour/internal/trace"
)

type tape struct {
	traces []string
	full   bool // it loses what it is given
	wants  bool
}

func (t *tape) Begin()         { t.traces, t.wants = append(t.traces, ""), false }
func (t *tape) WantsNew() bool { return t.wants }

func (t *tape) Write(lines []byte) (int, error) {
	if !t.full {
		t.traces[len(t.traces)-1] += string(lines)
	}
	return len(lines), nil
}

func recorded(t *testing.T) (*room, *tape) {
	r, tape, seed := newRoom(t, quick(), trace.Header{}, ""), new(tape), uint64(10)
	r.With(func(o *daemon.Options) { o.Tape, o.NewSeed = tape, func() uint64 { seed++; return seed } })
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
			gap := func() {
				tape.full, tape.wants = false, true
				r.wait(h, 3*time.Second)
				told = len(r.moves())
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
			if len(tape.traces) != 2 || len(r.moves()) < 7 {
				r.fail("%s: %d traces of %d moves", game.Name, len(tape.traces), len(r.moves()))
			}
			if diff := cmp.Diff(r.moves()[told:], replay(t, tape.traces[1]).moves(), cmpopts.IgnoreFields(table.Event{}, "T")); diff != "" {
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
			said := func(e table.Event) bool { return e.Event == "say" } // a few ms decide whether a brief lift is remarked on
			if diff := cmp.Diff(r.events, again.events, cmpopts.EquateApprox(0, 0.1), cmpopts.IgnoreSliceElements(said)); diff != "" || len(r.moves()) < 6 || len(r.all("end")) != 1 {
				r.fail("the replay differs, or the game fell short:\n%s", diff)
			}
		})
	}
}
