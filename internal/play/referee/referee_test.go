package referee

import (
	"slices"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
)

// The referee's rules are tested from the outside, as traces and generated hands
// in package daemon. Here is what only its own interface shows.

// open returns a referee on a board where a position stands.
func open(t testing.TB, game, position string, spin engine.Spin) *Referee {
	g, err := games.Find(game)
	if err != nil {
		t.Fatal(err)
	}
	h := &engine.History{Game: g}
	if h.Start, err = g.Parse(position); err != nil {
		t.Fatal(err)
	}
	want := pictureOf(&g.Board, h.Start)
	r := New(0, g, 400*time.Millisecond, func(c engine.Cell) Feel {
		for at, cells := range g.Board.Spots {
			if i := slices.Index(cells, c); 0 <= i && i < int(want[at].count()) {
				return map[bool]Feel{false: Round, true: Square}[want[at].square()]
			}
		}
		return Empty
	})
	r.Open(h, Allowed{Spin: spin})
	return r
}

func cellOf(name string) engine.Cell {
	c := engine.Cell{File: int(name[0] - 'a'), Rank: int(name[1] - '1')}
	if len(name) == 3 {
		c.Rank = 9
	}
	return c
}

func nameCells(cells []engine.Cell) (names []string) {
	for _, c := range cells {
		names = append(names, c.String())
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestALiftLightsItsLandingsAndNoOthers(t *testing.T) {
	const start = "white:4HPwATDgc/ABMA"
	for _, c := range []struct {
		name, game, position string
		spin                 engine.Spin
		hands                []string // -cell lifts, +cell lands
		mayLand, costly      []string
		left                 [2]uint8
	}{
		{name: "a man", game: "checkers", position: "B:W32:B11", hands: []string{"-f6"}, mayLand: []string{"e5", "g5"}},
		{name: "a man who may not move", game: "checkers", position: "B:W18:B9,15", hands: []string{"-b6"}},
		{name: "half a jump", game: "checkers", position: "B:W10,19:B6", hands: []string{"-c7", "+e5"}, mayLand: []string{"g3"}},
		{name: "an Officer who could jump", game: "bunkerhill", position: "turn=officers soldiers=a3,a4,a5,b3,b4,c1,c2,c6,d1,d2,e1 officers=c7 fortress=north",
			hands: []string{"-c7"}, mayLand: []string{"c5"}, costly: []string{"d6", "d7"}},
		{name: "both arrows", game: "backgammon", position: start, spin: engine.Spin{3, 1},
			hands: []string{"-i3"}, mayLand: []string{"d1", "e1", "h1"}, left: [2]uint8{1, 1}},
		{name: "the arrow that is left", game: "backgammon", position: start, spin: engine.Spin{3, 1},
			hands: []string{"-i3", "+e1", "-f5"}, mayLand: []string{"e2"}, left: [2]uint8{0, 1}},
	} {
		r := open(t, c.game, c.position, c.spin)
		for i, hand := range c.hands {
			r.Feel(time.Duration(i+1)*time.Second, cellOf(hand[1:]), map[byte]Feel{'-': Empty, '+': Round}[hand[0]])
		}
		g := r.Guide(nil)
		if !slices.Equal(nameCells(g.MayLand), c.mayLand) || !slices.Equal(nameCells(g.Costly), c.costly) || g.Left != c.left {
			t.Errorf("%s: may land on %v, at a cost on %v, with arrows %v left", c.name, g.MayLand, g.Costly, g.Left)
		}
	}
}

// BenchmarkWorst times the turns with the most moves that are known: opening the
// turn, which happens while the arrows run, and the answer to each lift or landing.
func BenchmarkWorst(b *testing.B) {
	for _, c := range []struct {
		game, position string
		spin           engine.Spin
	}{
		{"touche", "turn=white round=a2,b2,b4,d4,d5,e5 square=a4,b1,b5,d1,d2,e2 last=", engine.Spin{}},
		{"backgammon", "white:iIiIpCIppZRSAQ", engine.Spin{1, 1}},
	} {
		r := open(b, c.game, c.position, c.spin)
		b.Run(c.game+"/open", func(b *testing.B) {
			for b.Loop() {
				r.Open(r.history, Allowed{Nothing: true})
				r.Open(r.history, Allowed{Spin: c.spin})
			}
		})
		longest := slices.MaxFunc(r.turn.legal(), func(a, b engine.Move) int { return len(a.Steps) - len(b.Steps) })
		from, to := r.top(longest.Steps[0].From), r.vacancy(longest.Steps[0].To)
		piece := r.cell(from).feel
		b.Run(c.game+"/answer", func(b *testing.B) {
			changes := []struct {
				engine.Cell
				Feel
			}{{from, Empty}, {to, piece}, {to, Empty}, {from, piece}}
			for i := 0; b.Loop(); i++ {
				now, change := time.Duration(i)*time.Second, changes[i%len(changes)]
				r.Feel(now, change.Cell, change.Feel)
				r.Tick(now)
				r.Guide(nil)
			}
			for _, change := range changes[2:] {
				r.Feel(0, change.Cell, change.Feel)
			}
		})
	}
}

func TestACellThatIsBlamedAfterAGapWasMeasuredIsNotNamed(t *testing.T) {
	r := open(t, "checkers", "B:W32:B11", engine.Spin{})
	stuck := cellOf("a1")
	r.Feel(time.Second, stuck, Round)
	measured := r.gap()
	r.SetUnseen([]engine.Cell{stuck})
	if lift, place := r.cellsOf(measured); len(measured) != 1 || len(lift)+len(place) > 0 {
		t.Errorf("of the gap %v, lift %v and place %v", measured, lift, place)
	}
}
