package daemon_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/daemon/trace"
	"parlour/internal/testing/hands"
)

// TestTheSecretIsKept plays the same hands on two fields that agree on every cell
// landed on, and compares all that comes out, hints included, every 50 ms.
func TestTheSecretIsKept(t *testing.T) {
	game := find(t, "touche")
	for seed := range uint64(4) {
		s := randomGame(game, seed, 7)
		if _, over := s.Result(); over {
			s.Moves = s.Moves[:len(s.Moves)-1]
		}
		first, second := observe(t, s, s.Start, seed), observe(t, s, twin(t, s), seed)
		if diff := cmp.Diff(first, second); diff != "" {
			t.Fatalf("seed %d: the field shows:\n%s", seed, diff)
		}
	}
}

// twin finds another field on which the same moves show the same colours.
func twin(t *testing.T, s script) engine.Position {
	r := rand.New(rand.NewPCG(1, 1))
	want := s.Ask(engine.Spin{}, 1, 0).Seen
	for range 100_000 {
		start := s.Start.(engine.Secret).Shuffle(r)
		_, field := start.(engine.Secret).Reveal()
		_, known := s.Start.(engine.Secret).Reveal()
		if start != s.Start && !slices.ContainsFunc(want, func(p engine.Piece) bool { return field[p.Spot] != known[p.Spot] }) {
			return start
		}
	}
	t.Fatal("no other field agrees")
	return nil
}

func observe(t *testing.T, s script, start engine.Position, seed uint64) (seen []string) {
	r := newRoom(t, quick(), trace.Header{Game: s.Game, Position: start}, "")
	watch := func(a trace.Action) {
		for r.Now()+50*time.Millisecond < a.At {
			r.do(trace.Action{At: r.Now() + 50*time.Millisecond, Verb: trace.Show})
			v := r.View()
			seen = append(seen, fmt.Sprintf("%s %s %s %v %#v %#v %v %v", v.State, v.Prompt, v.News, v.Situation.Play, v.Start, v.Position, v.Moves, v.Field))
		}
		r.do(a)
	}
	h := hands.New(r.mat(s.Game), start, hands.Fidgety, seed, watch)
	for n, move := range s.Moves {
		h.Play(s.At(n), engine.Spin{}, move, nil)
	}
	h.Now += time.Second
	h.Press(hw.Next)
	watch(trace.Action{At: h.Now + 3*time.Second, Verb: trace.Show})
	if len(r.moves()) != len(s.Moves) || len(r.all("hint")) != 1 {
		r.fail("the game was not played through to a hint")
	}
	return append(seen, r.diary...)
}
