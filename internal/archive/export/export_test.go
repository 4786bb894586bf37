package export

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"parlour/engine"
	"parlour/engine/checkers"
	"parlour/engine/games"
	"parlour/engine/touche"
	"parlour/internal/play/stored"
)

func apply(t *testing.T, m *stored.Game, record string) {
	t.Helper()
	if err := m.Apply(record); err != nil {
		t.Fatal(err)
	}
}

func begin(t *testing.T, g *engine.Game, start engine.Position) *stored.Game {
	m := new(stored.Game)
	apply(t, m, stored.StartRecord(g, start, time.Date(2026, 3, 14, 19, 30, 0, 0, time.UTC), false))
	return m
}

// random plays a game to its end, or until it has so many moves.
func random(t *testing.T, g *engine.Game, seed uint64, moves int) *stored.Game {
	rng := rand.New(rand.NewPCG(seed, 0))
	m := begin(t, g, g.Starts[0])
	if spinner, ok := m.Start.(engine.Spinner); ok {
		apply(t, m, m.LeadsRecord(spinner.Seated()[seed%2]))
	}
	for len(m.Moves) < moves && !m.Over() {
		if g.Spins() {
			apply(t, m, stored.SpinRecord(engine.Spin{1 + rng.IntN(6), 1 + rng.IntN(6)}))
		}
		legal := m.Position().Moves(m.Spin(len(m.Moves)))
		apply(t, m, m.MoveRecord(legal[rng.IntN(len(legal))]))
		if result, over := m.Result(); over {
			apply(t, m, m.EndRecord(result))
		}
	}
	return m
}

func play(t *testing.T, m *stored.Game, moves ...string) {
	t.Helper()
	for _, text := range moves {
		legal := m.Position().Moves(m.Spin(len(m.Moves)))
		i := slices.IndexFunc(legal, func(move engine.Move) bool { return m.Position().Notate(move) == text })
		if i < 0 {
			t.Fatalf("%s is not legal in %s", text, m.Position())
		}
		apply(t, m, m.MoveRecord(legal[i]))
	}
}

func written(t *testing.T, format string, m *stored.Game) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, format, 7, m); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestJSONVersion1(t *testing.T) {
	m := begin(t, touche.Game, touche.Game.Starts[0])
	apply(t, m, m.ComputerRecord(2, []engine.Side{1}))
	play(t, m, "@c1", "@c5", "@c2")
	apply(t, m, stored.UnfinishedRecord("given up"))
	want, err := os.ReadFile("testdata/version1.json")
	if diff := cmp.Diff(string(want), written(t, "json", m)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestJSONOfEveryGameCanBePlayedAgain(t *testing.T) {
	for _, g := range games.All {
		m := random(t, g, 1, 60)
		if !m.Over() {
			apply(t, m, stored.UnfinishedRecord("given up"))
		}
		var score Transcript
		if err := json.Unmarshal([]byte(written(t, "json", m)), &score); err != nil {
			t.Fatal(err)
		}
		records := []string{fmt.Sprintf("start\t%s\t%s\t%s", score.Game, score.Start, score.Date.Format(time.RFC3339))}
		if g.Spins() {
			records = append(records, "leads\t"+score.Moves[0].Side)
		}
		for _, move := range score.Moves {
			if move.Spin != "" {
				records = append(records, "spin\t"+move.Spin)
			}
			records = append(records, "move\t"+move.Move+"\t"+move.Position)
		}
		if again, _, err := stored.Load(records); err != nil || again.Position() != m.Position() {
			t.Errorf("%s: %v", g.Name, err)
		}
	}
}

func TestFieldsThatAgreeSoFarGiveTheSameExport(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	exports := map[string]string{} // by the colours seen
	for range 100 {
		m := begin(t, touche.Game, touche.Game.Starts[0].(engine.Secret).Shuffle(rng))
		play(t, m, "@c1", "@c5", "@c2")
		seen, text := fmt.Sprint(m.Ask(engine.Spin{}, 1, 0).Seen), written(t, "json", m)
		if earlier, ok := exports[seen]; ok && earlier != text || strings.Contains(text, "field") {
			t.Fatalf("the field shows:\n%s\n%s", earlier, text)
		}
		exports[seen] = text
	}
}

func TestPDN(t *testing.T) {
	m := begin(t, checkers.Game, checkers.Game.Starts[0])
	apply(t, m, m.ComputerRecord(3, []engine.Side{1}))
	play(t, m, "11-15", "24-20")
	apply(t, m, stored.BackRecord)
	play(t, m, "23-18", "9-14", "18x9", "5x14", "22-17", "12-16", "24-19", "16x23", "27x18x9", "6x13x22", "25x18x11", "8x15")
	const want = `[Event "Parlour game 7"]
[Date "2026.03.14"]
[Black "Black"]
[White "Parlour level 3"]
[Result "*"]
[GameType "21"]

1. 11-15 23-18 2. 9-14 18x9 3. 5x14 22-17 4. 12-16 24-19 5. 16x23 27x18x9
6. 6x13x22 25x18x11 7. 8x15 *

`
	if diff := cmp.Diff(want, written(t, "pdn", m)); diff != "" {
		t.Error(diff)
	}
}

func TestPDNFromAPosition(t *testing.T) {
	start, err := checkers.Game.Parse("W:W22:B14")
	if err != nil {
		t.Fatal(err)
	}
	for winner, result := range map[string]string{"black": "1-0", "white": "0-1", stored.Draw: "1/2-1/2", stored.Unfinished: "*"} {
		m := begin(t, checkers.Game, start)
		play(t, m, "22-18", "14x23")
		apply(t, m, "end\t"+winner+"\tno {move}")
		want := fmt.Sprintf("[Result %q]\n[GameType \"21\"]\n[SetUp \"1\"]\n[FEN \"W:W22:B14\"]\n\n1... 22-18 2. 14x23 {no {move)} %s\n\n", result, result)
		if got := written(t, "pdn", m); !strings.HasSuffix(got, want) {
			t.Errorf("got\n%swant it to end\n%s", got, want)
		}
	}
}

func TestUnsuitableFormatWritesNothing(t *testing.T) {
	var text strings.Builder
	err := Write(&text, "mat", 1, random(t, checkers.Game, 1, 2))
	if err == nil || !strings.Contains(err.Error(), "pdn or json") || text.Len() > 0 {
		t.Errorf("wrote %q, with error %v", text.String(), err)
	}
}
