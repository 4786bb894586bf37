// Package search is the look-ahead that the computer players share: alpha-beta
// for a [Game], and expectimax over the spins for a [SpinGame].
//
// It counts nodes, never time, and uses only integers, so a question has the same
// answer on every machine.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"parlour/engine"
)

// Position is a game's own type of position.
type Position interface {
	comparable
	engine.Position
}

// Level is how well the computer plays.
type Level struct {
	Nodes int   // the most positions to visit, though every move is looked at once
	Noise int32 // the most that is added at random to a move's score
}

// Levels lists levels 1 to 3.
type Levels [3]Level

// begin checks a question, and returns the moves to choose from and the budget of its level.
func (l Levels) begin(ctx context.Context, q engine.Question) ([]engine.Move, *budget, error) {
	if q.Level < 1 || q.Level > len(l) {
		return nil, nil, fmt.Errorf("there is no level %d: choose 1, 2 or 3", q.Level)
	}
	if _, over := q.Position.Result(); over {
		return nil, nil, errors.New("the game is over")
	}
	moves := q.Position.Moves(q.Spin)
	if len(moves) == 0 {
		return nil, nil, fmt.Errorf("%v is not a spin: each arrow shows 1 to 6", q.Spin)
	}
	random := rand.New(rand.NewPCG(q.Seed, uint64(len(q.Earlier))))
	return moves, &budget{Level: l[q.Level-1], ctx: ctx, random: random}, ctx.Err()
}

// budget is what one search may spend, and has spent. It also holds the source of the search's noise.
type budget struct {
	Level
	ctx       context.Context
	random    *rand.Rand
	spent     int
	cancelled bool
}

// countNode spends one node. It looks at the context only now and then, because that is slow.
func (b *budget) countNode() {
	b.spent++
	if b.spent%256 == 0 && b.ctx.Err() != nil {
		b.cancelled = true
	}
}

func (b *budget) exhausted() bool { return b.cancelled || b.spent > b.Nodes }

// candidate is one of the moves to choose from.
type candidate[P Position] struct {
	move         engine.Move
	after        P
	bonus, score int32 // the score includes the bonus, which is the noise and any TrapBonus
}

// candidates lists one move for each position that can be reached, and draws its noise. It keeps the move with the
// fewest steps, because a person has to make it by hand.
func candidates[P Position](b *budget, moves []engine.Move, after func(engine.Move) P) []candidate[P] {
	slices.SortStableFunc(moves, func(a, b engine.Move) int { return cmp.Compare(len(a.Steps), len(b.Steps)) })
	var list []candidate[P]
	known := map[P]bool{}
	for _, m := range moves {
		if p := after(m); !known[p] {
			known[p] = true
			list = append(list, candidate[P]{move: m, after: p, bonus: b.random.Int32N(b.Noise + 1)})
		}
	}
	return list
}

func sortBestFirst[P Position](list []candidate[P]) {
	slices.SortStableFunc(list, func(a, b candidate[P]) int { return cmp.Compare(b.score, a.score) })
}
