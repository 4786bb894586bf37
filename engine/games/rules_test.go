package games_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parlour/engine"
	"parlour/engine/games"
)

func forEachGame(t *testing.T, test func(*testing.T, *engine.Game)) {
	for _, g := range games.All {
		t.Run(g.Name, func(t *testing.T) { test(t, g) })
	}
}

func mustParse(t testing.TB, name, text string) (*engine.Game, engine.Position) {
	t.Helper()
	g, err := games.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	p, err := g.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return g, p
}

// cases is a file of testdata less its first line, which says where it came from.
// A game need not have one.
func cases(t *testing.T, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(string(data), "\n")
	return text
}

func TestListedMoves(t *testing.T) {
	forEachGame(t, func(t *testing.T, g *engine.Game) {
		// A result with the Indicator can be reached in several ways, so only it is compared.
		line := func(move, after string) string {
			if g.Spins() {
				return after
			}
			return move + "\t" + after
		}
		for _, block := range strings.Split(cases(t, g.Name+".moves"), "== ")[1:] {
			lines := strings.Split(strings.TrimSuffix(block, "\n"), "\n")
			text, arrows, _ := strings.Cut(lines[0], "\t")
			spin, _ := engine.ParseSpin(arrows)
			_, p := mustParse(t, g.Name, text)
			var got, want []string
			for _, m := range p.Moves(spin) {
				got = append(got, line(p.Notate(m), m.After.String()))
			}
			for _, l := range lines[1:] {
				move, after, _ := strings.Cut(l, "\t")
				want = append(want, line(move, after))
			}
			slices.Sort(got)
			slices.Sort(want)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s (-want +got):\n%s", lines[0], diff)
			}
		}
	})
}

func TestPerft(t *testing.T) {
	forEachGame(t, func(t *testing.T, g *engine.Game) {
		if (g.Perft == nil) != g.Spins() {
			t.Fatal("a game must have either Perft or the Indicator")
		}
		for line := range strings.Lines(cases(t, g.Name+".perft")) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			_, p := mustParse(t, g.Name, fields[0])
			depth, _ := strconv.Atoi(fields[1])
			if got := strconv.FormatUint(g.Perft(p, depth), 10); got != fields[2] {
				t.Errorf("%v to depth %d: got %s, want %s", p, depth, got, fields[2])
			}
		}
	})
}

// TestRulings has the corners that random games seldom come to.
func TestRulings(t *testing.T) {
	for _, c := range []struct {
		name, game, position string
		spin                 engine.Spin
		moves                []string
	}{
		{"a king may jump in a circle", "checkers", "B:W6,7,14,15:BK2", engine.Spin{}, []string{"2x11x18x9x2", "2x9x18x11x2"}},
		{"crowning ends the move", "checkers", "B:W26,27:B22", engine.Spin{}, []string{"22x31"}},
		{"a new Captain moves ahead of a jump", "military", "turn=red red=Cc8,e4 blue=f5 reserves=0,0 crossed=3,3", engine.Spin{}, []string{"c8-b7", "c8-d7"}},
		{"only a General jumps a General", "military", "turn=red red=e4 blue=Gf5 reserves=0,0 crossed=3,3", engine.Spin{}, []string{"e4-d5"}},
		{"with no Officer left they pass", "bunkerhill", "turn=officers soldiers=c5,c6,c7,d4,d6,d7,e5,e6,e7 officers= fortress=north", engine.Spin{}, []string{"pass"}},
		{"either arrow bears the last man off", "backgammon", "white:AQAACAAAAAAAAA", engine.Spin{3, 6}, []string{"2/off"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, p := mustParse(t, c.game, c.position)
			var got []string
			for _, m := range p.Moves(c.spin) {
				got = append(got, p.Notate(m))
			}
			if slices.Sort(got); !slices.Equal(got, c.moves) {
				t.Errorf("got %q, want %q", got, c.moves)
			}
		})
	}
}

func TestTouselDropsAnArrowAfterAWin(t *testing.T) {
	_, p := mustParse(t, "tousel", "turn=south south=Pd1,d1,e5 north=e10,Pf6,f10")
	var got []string
	for _, m := range p.Moves(engine.Spin{1, 6}) {
		got = append(got, p.Notate(m))
	}
	for _, want := range []string{"Pd1-e1", "d1-j1 Pd1-e1", "d1-j1 j1-j2", "Pd1-j1 Pj1-j2"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		game, position string
		winner         engine.Side
	}{
		{"touche", "turn=white round=a1,b1,c1,d1 square= last=d1 field=00001/00010/00011/00101/01001", 1},
		{"checkers", "W:W5:B1", 0},
		{"military", "turn=red red=Gl5 blue=c8 reserves=0,0 crossed=2,0", 1},
		{"bunkerhill", "turn=officers soldiers=c5,c6,c7,d5,d6,d7,e5,e6,e7 officers=c1 fortress=north", 0},
		{"bunkerhill", "turn=soldiers soldiers=c1,c2,d1 officers=g3 fortress=north", 1},
		{"bunkerhill", "turn=soldiers soldiers=c2,d2,e2 officers=d1 fortress=north", engine.Nobody},
		{"tousel", "turn=north south=Pf1,j4,e5 north=e10,Pf6,f10", 0},
	} {
		_, p := mustParse(t, c.game, c.position)
		if result, over := p.Result(); !over || result.Winner != c.winner {
			t.Errorf("%v: got %v, %v; want a win for side %d", p, result, over, c.winner)
		}
	}
}

func TestDraws(t *testing.T) {
	g, start := mustParse(t, "checkers", "B:WK32:BK1")
	h := &engine.History{Game: g, Start: start}
	for i, name := range strings.Fields("1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32") {
		if result, over := h.Result(); over {
			t.Fatalf("%v after only %d moves", result, i)
		}
		moves := h.Position().Moves(engine.Spin{})
		h.Moves = append(h.Moves, moves[slices.IndexFunc(moves, func(m engine.Move) bool { return h.Position().Notate(m) == name })])
	}
	if result, _ := h.Result(); result != (engine.Result{Winner: engine.Nobody, Reason: "repetition"}) {
		t.Errorf("got %v, want a draw by repetition", result)
	}
}

func TestFortyQuietMovesEachDraw(t *testing.T) {
	g, start := mustParse(t, "checkers", "B:WK29,K30,K31:BK2,K3,K4")
	h, random := &engine.History{Game: g, Start: start}, rand.New(rand.NewPCG(1, 2))
	for len(h.Moves) < 80 {
		if result, over := h.Result(); over {
			t.Fatalf("%v after only %d moves", result, len(h.Moves))
		}
		// Each side keeps to its own three ranks.
		moves := slices.DeleteFunc(h.Position().Moves(engine.Spin{}), func(m engine.Move) bool {
			return m.Steps[0].To >= 12 && m.Steps[0].To < 20
		})
		h.Moves = append(h.Moves, moves[random.IntN(len(moves))])
	}
	if result, _ := h.Result(); result != (engine.Result{Winner: engine.Nobody, Reason: "no progress"}) {
		t.Errorf("got %v, want a draw for want of progress", result)
	}
}
