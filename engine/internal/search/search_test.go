package search

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"parlour/engine"
	"parlour/engine/internal/route"
)

// nim is a game that brings nothing but its rules: take one to three from a heap,
// and whoever takes the last wins. The side to move loses from a multiple of four.
type nim struct {
	heap int
	turn engine.Side
}

func (n nim) String() string              { return fmt.Sprint(n.heap) }
func (n nim) Turn() engine.Side           { return n.turn }
func (n nim) Pieces() []engine.Piece      { return nil }
func (n nim) Notate(m engine.Move) string { return m.After.String() }

func (n nim) Result() (engine.Result, bool) { return engine.Result{Winner: 1 - n.turn}, n.heap == 0 }

func (n nim) Moves(engine.Spin) (moves []engine.Move) {
	for take := range min(3, n.heap) {
		moves = append(moves, engine.Move{After: nim{n.heap - take - 1, 1 - n.turn}})
	}
	return moves
}

func TestZeroGamePlaysPerfectly(t *testing.T) {
	for heap := 1; heap < 20; heap++ {
		m, err := Game[nim]{}.Choose(t.Context(), engine.Question{Position: nim{heap: heap}, Level: 3})
		if err != nil || heap%4 != 0 && m.After.(nim).heap%4 != 0 {
			t.Errorf("from %d: got %v, %v", heap, m.After, err)
		}
	}
	if got := (Game[nim]{}).Perft(nim{heap: 20}, 4); got != 81 {
		t.Errorf("Perft counts %d, want 81", got)
	}
}

// tree is a game with no transpositions, whose scores and gambles are noise.
type tree struct {
	nim
	id     uint64
	hidden bool
}

func (t tree) noise(n int32) int32 { return rand.New(rand.NewPCG(t.id, 0)).Int32N(n) }

func TestPruningKeepsTheScore(t *testing.T) {
	game := Game[tree]{
		Children: func(p tree, out []tree, _ *route.Log) []tree {
			for i := range uint64(3) {
				child := tree{nim: nim{1, 1 - p.turn}, id: p.id*8 + i}
				child.hidden = child.noise(3) == 0
				out = append(out, child)
			}
			return out
		},
		Evaluate: func(p tree) int32 { return p.noise(Win) - Win/2 },
		ChanceNode: func(p tree) ([2]tree, int32, bool) {
			return [2]tree{{nim: p.nim, id: p.id*8 + 6}, {nim: p.nim, id: p.id*8 + 7}}, 1 + p.noise(Certain-1), p.hidden
		},
	}.withDefaults()
	var plain func(p tree, depth int) int32
	plain = func(p tree, depth int) int32 {
		if outcomes, chance, ok := game.ChanceNode(p); ok {
			return (chance*plain(outcomes[0], depth) + (Certain-chance)*plain(outcomes[1], depth)) / Certain
		}
		if depth == 0 {
			return game.Evaluate(p)
		}
		best := int32(-infinity)
		for _, child := range game.Children(p, nil, nil) {
			best = max(best, -plain(child, depth-1))
		}
		return best
	}
	for id := range uint64(100) {
		s := &alphaBeta[tree]{Game: game, budget: &budget{ctx: t.Context()}, table: map[tree]entry{}}
		root := tree{nim: nim{heap: 1}, id: id + 1}
		if got, want := s.negamax(root, 5, 1, -infinity, infinity), plain(root, 5); got != want {
			t.Errorf("tree %d scores %d, want %d", id, got, want)
		}
	}
}

func TestATableIsUsedAgainEmptyAndByOneSearch(t *testing.T) {
	use := func() {
		table, giveBack := borrowTable[nim]()
		defer giveBack()
		if len(table) > 0 {
			t.Error("the table holds an earlier search's entries")
		}
		for heap := range 10_000 {
			table[nim{heap: heap}] = entry{}
		}
	}
	if allocations := testing.AllocsPerRun(3, use); allocations > 2 {
		t.Errorf("%v allocations for a table that was there", allocations)
	}
	held, _ := borrowTable[nim]()
	held[nim{}] = entry{}
	use()
}
