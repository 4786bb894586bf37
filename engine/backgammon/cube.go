package backgammon

import (
	"context"
	"math/rand/v2"

	"parlour/engine"
	"parlour/engine/internal/net"
)

// cubeLevels says how well each level uses the cube.
var cubeLevels = [...]struct {
	turns int   // how far it looks ahead before a close decision
	noise int32 // the most by which it misjudges its chance of winning
}{{0, 15 * percent}, {0, 6 * percent}, {2, 0}}

// cube implements engine.Game.Cube. It compares the doubler's equity in three cases: no double, a double that is taken,
// and a double that is dropped.
func cube(ctx context.Context, q engine.Question) (engine.CubeAction, error) {
	if err := levels.Check(ctx, q); err != nil {
		return engine.CubeAction{}, err
	}
	p := q.Position.(position)
	level := cubeLevels[q.Level-1]
	s := stakesOf(q.Match, p.turn)
	if !s.canDouble() {
		return engine.CubeAction{Take: true}, ctx.Err()
	}
	random := rand.New(rand.NewPCG(q.Seed, uint64(len(q.Earlier))))
	noise := random.Int32N(2*level.noise+1) - level.noise
	evaluator := &net.Evaluator{Network: &network}
	root := forecast{position: p, chances: withWinShifted(p.Chances(evaluator), noise)}
	dropped := s.won(1)
	margin := (dropped - s.lost(1)) / 20 // 5% of what the game is worth
	for turn := range level.turns {
		farTooEarly := turn > 0 && root.noDouble(s.doubled()) < min(root.noDouble(s), dropped)-margin
		if farTooEarly {
			break
		}
		root.extend(ctx, evaluator, s)
	}
	noDouble, taken := root.noDouble(s), root.noDouble(s.doubled())
	shouldTake := taken <= dropped
	// If a loss already loses the match, as after the Crawford game, a double costs nothing.
	costsNothing := s.away[1] <= s.cube && shouldTake
	// A tie counts as a gain, so that a sure win is cashed and not played out.
	gains := min(taken, dropped) >= noDouble
	return engine.CubeAction{Double: costsNothing || gains, Take: shouldTake}, ctx.Err()
}

// forecast is the tree of likely play from a position. It is built once, and then valued for each state of the cube.
type forecast struct {
	position
	chances net.Chances // of the side to move
	ways    int64       // how many of the 36 spins lead here from the turn before
	next    []forecast  // after each of the 21 spins; nil at a leaf
}

// extend looks one turn further ahead, by adding the best play of each spin to every leaf. The stakes are those of the
// side to move.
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
			results = turnRules.Results(f.position, engine.Spin{high, low}, results[:0])
			ways := int64(2)
			if high == low {
				ways = 1
			}
			// The best play leaves the other side the least equity.
			var best forecast
			least := 2 * matchWon
			for _, p := range results {
				c := p.Chances(evaluator)
				if e := other.noDouble(c); e < least {
					best = forecast{position: p, chances: c, ways: ways}
					least = e
				}
			}
			f.next = append(f.next, best)
		}
	}
}

// noDouble is the equity of the side to move if it does not double now.
func (f *forecast) noDouble(s stakes) equity {
	if f.next == nil {
		return s.noDouble(f.chances)
	}
	var sum equity
	for i := range f.next {
		sum += f.next[i].ways * f.next[i].equity(s.reversed())
	}
	return matchWon - sum/36
}

// equity is the equity of the side to move, if both sides use the cube well.
func (f *forecast) equity(s stakes) equity {
	noDouble, dropped := f.noDouble(s), s.won(1)
	if !s.canDouble() || noDouble >= dropped {
		return noDouble
	}
	taken := f.noDouble(s.doubled())
	return max(noDouble, min(taken, dropped))
}

// withWinShifted adds to the chance of winning, and scales the gammons so that their shares of wins and losses stay.
func withWinShifted(c net.Chances, by int32) net.Chances {
	was := int64(c[net.Win])
	if was == 0 || was == net.Certain {
		return c
	}
	now := min(max(was+int64(by), 0), net.Certain)
	wins := func(chance int32) int32 { return int32(int64(chance) * now / was) }
	losses := func(chance int32) int32 { return int32(int64(chance) * (net.Certain - now) / (net.Certain - was)) }
	return net.Chances{
		net.Win:          int32(now),
		net.Gammon:       wins(c[net.Gammon]),
		net.Backgammon:   wins(c[net.Backgammon]),
		net.Gammoned:     losses(c[net.Gammoned]),
		net.Backgammoned: losses(c[net.Backgammoned]),
	}
}
