package daemon_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/hands"
	"parlour/internal/table"
	"parlour/internal/trace"
)

// TestARecordingReplays records a set-up, some untidy turns, a fault and a game
// given up. The replay gives the same events, each within a tenth of a second.
func TestARecordingReplays(t *testing.T) {
	for _, game := range games.All {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			var text strings.Builder
			header := trace.Header{Seed: 11, Config: quick().TOML()}
			r := newRoom(t, quick(), header, "")
			r.Record(trace.NewRecorder(&text, header))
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

			again := replay(t, text.String())
			said := func(e table.Event) bool { return e.Event == "say" } // a few ms decide whether a brief lift is remarked on
			if diff := cmp.Diff(r.events, again.events, cmpopts.EquateApprox(0, 0.1), cmpopts.IgnoreSliceElements(said)); diff != "" || len(r.moves()) < 6 || len(r.all("end")) != 1 {
				r.fail("the replay differs, or the game fell short:\n%s", diff)
			}
		})
	}
}
