package daemon_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/daemon/trace"
	"parlour/internal/play/situation"
)

// newcomer plays by the lights and the printed key. He knows no rule and asks no engine,
// but can see where the pieces lie.
type newcomer struct {
	*room
	chance   *rand.Rand
	mistakes float64 // how often a piece goes astray

	piles map[hw.Cell][]hw.Magnet
	hand  hw.Magnet
	from  hw.Cell   // whence the piece in the hand came
	told  bool      // to lift it, by an orange light
	bound []hw.Cell // the cyan lights then
	last  hw.Cell   // where a piece was last put
	begun bool      // he has made a move of his own
	made  int       // mistakes
}

func (n *newcomer) act(a trace.Action) {
	a.At = n.Now() + 500*time.Millisecond
	n.do(a)
}

func (n *newcomer) press(b hw.Button, d time.Duration) {
	n.act(trace.Action{Verb: trace.Press, Button: b, For: d})
	n.Run(n.Now() + d + 100*time.Millisecond)
}

func (n *newcomer) one(cells []hw.Cell) hw.Cell { return cells[n.chance.IntN(len(cells))] }

func (n *newcomer) lift(c hw.Cell, told bool) {
	pile := n.piles[c]
	n.hand, n.from, n.told, n.piles[c] = pile[len(pile)-1], c, told, pile[:len(pile)-1]
	if len(pile) == 1 {
		delete(n.piles, c)
		n.act(trace.Action{Verb: trace.Lift, Cell: c})
	}
}

func (n *newcomer) put(c hw.Cell) {
	if n.piles[c] = append(n.piles[c], n.hand); len(n.piles[c]) == 1 {
		n.act(trace.Action{Verb: trace.Place, Cell: c, Magnet: n.hand})
	}
	n.hand, n.last = hw.None, c
}

// fetch takes a piece from beside the board: in Touché, of the side that the ring shows.
func (n *newcomer) fetch(s sight, c hw.Cell) {
	if n.hand = hw.Round; c.Board == hw.Hall && s.redTurn {
		n.hand = hw.Square
	}
	n.put(c)
}

// astray is an empty cell near another.
func (n *newcomer) astray(near hw.Cell) hw.Cell {
	for size := n.cfg.Sizes()[near.Board]; ; {
		c := hw.Cell{Board: near.Board, File: near.File + n.chance.IntN(7) - 3, Rank: near.Rank + n.chance.IntN(7) - 3}
		if min(c.File, c.Rank) >= 0 && c.File < size.Files && c.Rank < size.Ranks && n.piles[c] == nil {
			return c
		}
	}
}

// step takes one look, and does one thing.
func (n *newcomer) step() {
	s, slips := n.look(), n.chance.Float64() < n.mistakes
	vacant := slices.DeleteFunc(slices.Clone(s.glowing), func(c hw.Cell) bool { return n.piles[c] != nil })
	empty := func(c hw.Cell) bool { return n.piles[c] == nil } // a question, say, shows where a piece came from
	s.lift, s.mayMove = slices.DeleteFunc(s.lift, empty), slices.DeleteFunc(s.mayMove, empty)
	standing := slices.SortedFunc(maps.Keys(n.piles), func(a, b hw.Cell) int { return cmp.Compare(a.String(), b.String()) })
	switch {
	case n.hand != hw.None:
		n.putDown(s, slips)
	case slips && len(standing) > 0:
		n.lift(n.one(standing), false)
	case s.pressOK && (len(s.lift)+len(s.place) == 0 || n.chance.IntN(4) == 0):
		n.press(hw.OK, 80*time.Millisecond)
	case len(s.lift) > 0:
		n.lift(n.one(s.lift), true)
		n.bound = s.place
	case len(s.place) > 0 && len(n.piles[s.place[0]]) > 1: // it has its piece, and the table may yet say more
	case len(s.place) > 0:
		n.fetch(s, n.one(s.place))
	case s.number > 0 && len(vacant) > 0:
		n.fetch(s, vacant[0])
	case len(s.mayMove) > 0:
		n.lift(n.one(s.mayMove), false)
	case len(s.mayLand) > 0 && (s.number > 0 || len(standing) == 0):
		n.fetch(s, n.one(s.mayLand))
		n.begun = true
	case len(s.mayLand) > 0 && n.piles[n.last] != nil && !slices.Contains(s.mayLand, n.last): // it goes on
		n.lift(n.last, false)
	case n.chance.IntN(30) == 0: // he thinks
		n.Run(n.Now() + 10*time.Second)
	case len(standing) > 0 && n.chance.IntN(12) > 6*once(s.arrows):
		n.lift(n.one(standing), false)
	default:
		if n.begun || s.arrows { // before that, the plate says that it shows the next game
			n.press(hw.Next, 80*time.Millisecond)
		}
	}
}

func once(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (n *newcomer) putDown(s sight, slips bool) {
	switch {
	case slips: // and he looks away for a moment
		n.made++
		n.put(n.astray(n.from))
		n.Run(n.Now() + 2*time.Second)
	case n.told && slices.Equal(s.place, []hw.Cell{n.from}) && n.from.Board == hw.Hall: // the wrong shape
		n.hand = hw.Round + hw.Square - n.hand
		n.put(n.from)
	case n.told && len(n.bound) == 0:
		n.hand = hw.None
	case n.told && len(n.bound) == 1 && !slices.Contains(s.place, n.from):
		n.put(n.bound[0])
	case len(s.place) > 0 && (n.told || len(s.lift) == 0):
		n.put(n.one(s.place))
	case n.told && len(s.mayLand) == 0:
		n.hand = hw.None
	case len(s.mayLand) > 0 && len(s.mayMove) == 0 && (n.told || len(s.lift) == 0):
		n.put(n.one(s.mayLand))
		n.begun = true
	default:
		n.put(n.from)
	}
}

func (n *newcomer) until(what string, done func() bool) {
	n.t.Helper()
	for steps := 0; !done(); steps++ {
		if n.step(); steps > 6000 {
			n.fail("the lights never lead to %s: %s", what, n.View().Prompt)
		}
	}
}

// learn finds a game by its number on the ring, and follows its lesson to the end.
func learn(t *testing.T, number int, seed uint64, mistakes float64) *newcomer {
	n := &newcomer{room: newRoom(t, quick(), trace.Header{Seed: seed}, ""), chance: rand.New(rand.NewPCG(seed, 5)), mistakes: mistakes, piles: map[hw.Cell][]hw.Magnet{}}
	for n.look().number != number {
		n.press(hw.Next, 80*time.Millisecond)
	}
	n.press(hw.Back, 2200*time.Millisecond)
	n.until("the end of the lesson", func() bool {
		return slices.ContainsFunc(n.all("say"), func(e situation.Event) bool { return e.Code == "lesson-done" })
	})
	if len(n.all("start"))+len(n.all("move")) > 0 {
		n.fail("the lesson was taken for a game")
	}
	return n
}

// TestLightsAlone has a newcomer learn each game and play it against level 1, with a
// mistake in every ten things that he does.
func TestLightsAlone(t *testing.T) {
	for i, g := range games.All {
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			t.Run(fmt.Sprintf("%s/seed%d", g.Name, seed), func(t *testing.T) {
				t.Parallel()
				n := learn(t, i+1, seed, 0.1)
				n.hand, n.begun = hw.None, false
				n.press(hw.OK, 80*time.Millisecond)
				n.until("the end of a game", func() bool { return len(n.all("end")) > 0 })
				if end := n.all("end")[0]; end.Winner == "none" || n.all("start")[0].Game != g.Name || len(n.all("computer")) == 0 || n.made == 0 {
					n.fail("that was no whole game against the computer")
				}
				for _, e := range n.all("say") {
					if strings.ContainsAny(e.Text, "{}") || e.Text == "" {
						n.fail("%s is %q", e.Code, e.Text)
					}
				}
				t.Logf("%d moves, %d mistakes, %d mismatches, %d hints", len(n.moves()), n.made, len(n.all("mismatch")), len(n.all("hint")))
			})
		}
	}
}

// TestALessonIsShort times a newcomer who makes no mistake, from his first press. He
// does nothing while the table speaks, at espeak-ng's 175 words a minute.
func TestALessonIsShort(t *testing.T) {
	for i, g := range games.All {
		t.Run(g.Name, func(t *testing.T) {
			n, words := learn(t, i+1, 1, 0), 0
			for _, e := range n.all("say") {
				if strings.HasPrefix(e.Code, "lesson-") {
					words += len(strings.Fields(e.Text))
				}
			}
			took := n.Now() + time.Duration(words)*time.Minute/175
			if t.Log(took.Round(time.Second)); took > 3*time.Minute {
				n.fail("that is over three minutes")
			}
		})
	}
}
