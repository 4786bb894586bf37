package daemon_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"parlour/engine/games"
	"parlour/internal/device/config"
	"parlour/internal/testing/hands"
)

var (
	seeds     = flag.Uint64("seeds", 1, "random games for each game and habit")
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	plies     = flag.Int("plies", 30, "the most moves of a random game")
)

var habits = []hands.Habits{
	hands.Tidy, hands.Sliding, hands.Chattering, hands.Fidgety, hands.Hurried,
	hands.AnyOrder, hands.SecondThoughts, hands.Knocking, hands.All &^ hands.Hurried &^ crowd,
}

const crowd = hands.Overlapping | hands.Straightening | hands.Rewinding

// TestCrowdedHands plays random games with more than one hand on the board: each of
// those habits alone, all together, and among random others. With -v it counts the
// moves that were asked about.
func TestCrowdedHands(t *testing.T) {
	var moves, asked, corrected atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d moves, those put back included, of which %d were asked about and %d corrected", moves.Load(), asked.Load(), corrected.Load())
	})
	for _, game := range games.All {
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			chance := rand.New(rand.NewPCG(seed, 3))
			among := func(h hands.Habits) hands.Habits { return h | hands.Habits(chance.Uint64())&hands.All }
			for j, habit := range []hands.Habits{
				hands.Overlapping, hands.Straightening, hands.Rewinding, crowd,
				among(hands.Overlapping), among(hands.Straightening), among(hands.Rewinding), hands.All &^ hands.Hurried,
			} {
				t.Run(fmt.Sprintf("%s/%v/seed%d", game.Name, habit, seed), func(t *testing.T) {
					t.Parallel()
					s := randomGame(game, seed<<8|uint64(16+j), *plies)
					r := newRoom(t, quick(), s.header(), "")
					h := r.hands(game, s.Start, habit, seed)
					r.play(s, h)
					moves.Add(int64(len(s.Moves) + len(h.Regretted)))
					asked.Add(int64(len(r.all("ask"))))
					// Pieces on their way home can stand for a while just as a legal move would leave them.
					if corrected.Add(int64(len(r.corrected))); len(r.corrected) > 0 && habit&hands.Rewinding == 0 {
						r.cutAfter(r.corrected[0], 12)
						r.fail("%s was taken for a while, and never played", r.corrected[0].Move)
					}
					if habit&hands.Knocking == 0 && len(r.all("mismatch")) > 0 {
						r.cutAfter(r.all("mismatch")[0], 3)
						r.fail("a mismatch was called")
					}
				})
			}
		}
	}
}

// TestUntidyHands plays random games through the modelled chips, at several scan
// rates. For a longer search, give -seeds and -plies.
func TestUntidyHands(t *testing.T) {
	periods := []time.Duration{2 * time.Millisecond, 5 * time.Millisecond, 10 * time.Millisecond}
	for i, game := range games.All {
		for j, habit := range habits {
			for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
				cfg := config.Reference()
				cfg.Table.ScanPeriod = periods[(i+j+int(seed))%len(periods)]
				t.Run(fmt.Sprintf("%s/%v/seed%d", game.Name, habit, seed), func(t *testing.T) {
					t.Parallel()
					s := randomGame(game, seed<<8|uint64(j), *plies)
					r := newRoom(t, cfg, s.header(), "")
					r.play(s, r.hands(game, s.Start, habit, seed))
					if habit&hands.Knocking == 0 && len(r.all("mismatch")) > 0 {
						r.cutAfter(r.all("mismatch")[0], 1)
						r.fail("a mismatch was called")
					}
				})
			}
		}
	}
}

// TestNoiseIsNoMove leaves positions from all through a game to drop-outs,
// fidgets and knocks.
func TestNoiseIsNoMove(t *testing.T) {
	for _, game := range games.All {
		for seed := *firstSeed; seed < *firstSeed+3**seeds; seed++ {
			t.Run(fmt.Sprintf("%s/seed%d", game.Name, seed), func(t *testing.T) {
				t.Parallel()
				s := randomGame(game, seed, int(3+7*(seed%5)))
				if _, over := s.Result(); over {
					s.Moves = s.Moves[:len(s.Moves)-1]
				}
				cfg := config.Reference()
				cfg.Table.ScanPeriod = 5 * time.Millisecond
				r := newRoom(t, cfg, s.header(), "")
				r.play(s, r.hands(game, s.Start, hands.Tidy, seed))
				before := len(r.all("move"))

				h := r.hands(game, s.Position(), hands.Chattering|hands.Fidgety|hands.Knocking, seed)
				for range 20 {
					h.Noise()
				}
				r.wait(h, 3*time.Second)
				if len(r.all("move")) != before || len(r.all("takeback")) > 0 {
					r.fail("noise changed the game")
				}
			})
		}
	}
}
