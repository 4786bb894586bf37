package touche

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/search"
)

func allFields() []grid.Set {
	fields := make([]grid.Set, arrangements)
	for n := range fields {
		fields[n] = Strips{}.arrangement(n)
	}
	return fields
}

func TestArrangements(t *testing.T) {
	fields := allFields()
	slices.Sort(fields)
	if all, distinct := len(fields), len(slices.Compact(fields)); all != 245_760 || distinct != 244_480 {
		t.Errorf("%d arrangements make %d fields, want 245760 and 244480", all, distinct)
	}
}

func TestShuffleIsEven(t *testing.T) {
	const draws = 20_000
	random := rand.New(rand.NewPCG(1, 2))
	var counts [size * size]int
	fields := map[grid.Set]bool{}
	for range draws {
		field := position{}.Shuffle(random).(position).field
		fields[field] = true
		for s := range field.All() {
			counts[s]++
		}
	}
	// Both bounds are four standard deviations: 19,200 ± 27 fields, and 10,000 ± 71 a cell.
	if n := len(fields); n < 19_090 || n > 19_310 || slices.Min(counts[:]) < 9716 || slices.Max(counts[:]) > 10_284 {
		t.Errorf("%d distinct fields, with cells set %v times", n, counts)
	}
}

// randomGame plays up to n moves, and stops short of a win.
func randomGame(random *rand.Rand, n int) *engine.History {
	h := &engine.History{Game: Game, Start: position{}.Shuffle(random)}
	for range n {
		moves := h.Position().Moves(engine.Spin{})
		m := moves[random.IntN(len(moves))]
		if _, over := m.After.Result(); over {
			break
		}
		h.Moves = append(h.Moves, m)
	}
	return h
}

func TestDeduceAgreesWithEnumeration(t *testing.T) {
	fields, random := allFields(), rand.New(rand.NewPCG(3, 4))
	for moves := 0; moves < 60; moves += 4 {
		h := randomGame(random, moves)
		seen, truth := h.Ask(engine.Spin{}, 3, 0).Seen, h.Start.(position).field
		var landed grid.Set
		for _, piece := range seen {
			landed |= grid.Only(piece.Spot)
		}
		var want arrangementCount
		for _, field := range fields {
			if (field^truth)&landed == 0 {
				want.total++
				for s := range field.All() {
					want.counts[s]++
				}
			}
		}
		k := Strips{}.deduce(seen)
		for s := range board.All() {
			sure := want.counts[s] == 0 || want.counts[s] == want.total
			off := k.chance[s] - want.counts[s]*search.Certain/want.total
			if k.known.Has(s) != sure || sure && k.field.Has(s) != truth.Has(s) || !sure && (off < 0 || off > 1) {
				t.Errorf("%v after %d moves: %+v, but %d of %d fields have it", cells[s], moves, k, want.counts[s], want.total)
			}
		}
	}
}

func TestGuessHasEveryResultOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for moves := range 60 {
		p := randomGame(random, moves).Position().(position)
		want := map[position]bool{}
		for _, child := range p.children(nil, nil) {
			want[child] = true
		}
		got := knownPosition{position: p}.children(nil, nil)
		if len(got) != len(want) || slices.ContainsFunc(got, func(g knownPosition) bool { return !want[g.position] }) {
			t.Errorf("%v: the search has %d results, the rules %d", p, len(got), len(want))
		}
	}
}

func TestUnseenCellsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for round, level := range []int{1, 1, 2, 2, 2, 3} {
		h := randomGame(random, 4+3*round)
		q := h.Ask(engine.Spin{}, level, 9)
		unseen := board
		for _, piece := range q.Seen {
			unseen &^= grid.Only(piece.Spot)
		}
		one := h.Position().(position)
		other := one
		other.field ^= unseen
		if one.Public() != other.Public() || strings.Contains(one.Public().String(), "field") {
			t.Fatalf("%v gives its field away", one.Public())
		}
		// Even handed the whole position, the player must not look.
		var choices []string
		for _, q.Position = range []engine.Position{one, other} {
			m, err := choose(t.Context(), q)
			if err != nil {
				t.Fatal(err)
			}
			choices = append(choices, q.Position.Notate(m))
		}
		if unseen == 0 || choices[0] != choices[1] {
			t.Errorf("level %d plays %q with %d cells unseen in %v", level, choices, unseen.Len(), one)
		}
	}
}

func TestMemoryWins(t *testing.T) {
	p, err := parse("turn=white round=a1,b1,c1 square=e5 last=e5 field=11110/00010/00011/00101/01001")
	if err != nil {
		t.Fatal(err)
	}
	seen := []engine.Piece{p.(position).shown(white, spotAt(3, 0))}
	m, err := choose(t.Context(), engine.Question{Position: engine.Public(p), Level: 3, Seen: seen})
	if err != nil || p.Notate(m) != "@d1" {
		t.Fatalf("got %v, %v; want @d1", m, err)
	}
	won := p.(position).put(white, m.Steps[0].To)
	if got, want := won.Winning(), []engine.Spot{0, 5, 10, 15}; !slices.Equal(got, want) {
		t.Errorf("the winning spots are %v, want %v", got, want)
	}
}
