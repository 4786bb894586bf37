package backgammon

import (
	"context"
	"math/rand/v2"

	"parlour/engine"
	"parlour/engine/internal/net"
)

// cubeLevels is how many turns each level looks ahead before a close cube decision,
// and the most by which it misjudges its chance of winning.
var cubeLevels = [...]struct {
	turns int
	whim  int32
}{{0, 15 * percent}, {0, 6 * percent}, {2, 0}}

// cube is engine.Game's Cube.
func cube(ctx context.Context, q engine.Question) (engine.CubeAction, error) {
	if err := levels.Check(ctx, q); err != nil {
		return engine.CubeAction{}, err
	}
	p, level := q.Position.(position), cubeLevels[q.Level-1]
	s := stakesOf(q.Match, p.turn)
	if !s.canDouble() {
		return engine.CubeAction{Take: true}, ctx.Err()
	}
	whim := rand.New(rand.NewPCG(q.Seed, uint64(len(q.Earlier)))).Int32N(2*level.whim+1) - level.whim
	evaluator := &net.Evaluator{Network: &network}
	root := forecast{position: p, chances: shifted(p.Chances(evaluator), whim)}
	dropped := s.won(1)
	for turn := range level.turns {
		margin := (dropped - s.lost(1)) / 20
		if turn > 0 && root.held(s.doubled()) < min(root.held(s), dropped)-margin {
			break // far too soon
		}
		root.extend(ctx, evaluator, s)
	}
	held, taken := root.held(s), root.held(s.doubled())
	// With nothing to lose by it, as after the Crawford game, double before the chance goes.
	free := s.away[1] <= s.cube && taken <= dropped
	// A sure win is cashed, to save playing it out.
	return engine.CubeAction{Double: free || min(taken, dropped) >= held, Take: taken <= dropped}, ctx.Err()
}

// forecast is the likely play from a position, which is then priced for each cube.
type forecast struct {
	position
	chances net.Chances // of the side to move
	ways    int64       // in 36 to get here from the turn before
	next    []forecast  // after each spin, if looked into
}

// extend looks one turn further ahead. The stakes are those of the side to move.
func (f *forecast) extend(ctx context.Context, evaluator *net.Evaluator, s stakes) {
	if _, over := f.Result(); over || ctx.Err() != nil {
		return
	}
	other := s.reversed()
	if f.next != nil {
		for i := range f.next {
			f.next[i].extend(ctx, evaluator, other)
		}
		return
	}
	var results []position
	for high := 1; high <= 6; high++ {
		for low := 1; low <= high; low++ {
			results = turns.Results(f.position, engine.Spin{high, low}, results[:0])
			best, least := forecast{}, 2*matchWon
			for _, p := range results {
				c := p.Chances(evaluator)
				if e := other.held(c); e < least {
					best, least = forecast{position: p, chances: c, ways: int64(min(high-low+1, 2))}, e
				}
			}
			f.next = append(f.next, best)
		}
	}
}

// held is the equity of the side to move if it does not double now.
func (f *forecast) held(s stakes) equity {
	if f.next == nil {
		return s.held(f.chances)
	}
	var sum equity
	for i := range f.next {
		sum += f.next[i].ways * f.next[i].equity(s.reversed())
	}
	return matchWon - sum/36
}

// equity is that of the side to move, if both sides use the cube well.
func (f *forecast) equity(s stakes) equity {
	held := f.held(s)
	if !s.canDouble() || held >= s.won(1) {
		return held
	}
	return max(held, min(f.held(s.doubled()), s.won(1)))
}

// shifted adds to the chance of winning, and keeps the shares of gammons.
func shifted(c net.Chances, by int32) net.Chances {
	was := int64(c[net.Win])
	if was == 0 || was == net.Certain {
		return c
	}
	now := min(max(was+int64(by), 0), net.Certain)
	wins := func(chance int32) int32 { return int32(int64(chance) * now / was) }
	losses := func(chance int32) int32 { return int32(int64(chance) * (net.Certain - now) / (net.Certain - was)) }
	return net.Chances{int32(now), wins(c[net.Gammon]), wins(c[net.Backgammon]), losses(c[net.Gammoned]), losses(c[net.Backgammoned])}
}
