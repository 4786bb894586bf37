package backgammon

import (
	"sync"

	"parlour/engine"
	"parlour/engine/internal/net"
)

// equity is the chance of winning the match, out of matchWon.
type equity = int64

const matchWon equity = 1 << 30

// What the match equities assume, besides equal players.
const (
	gammonRate     = 24 * percent // with the backgammons, as in the last games of training
	backgammonRate = 1 * percent

	// cubeLife is how far, in per cent, a cube's worth lies from that of one that is
	// never turned towards that of one always turned just at the take point.
	cubeLife = 68

	farthest = 25 // a side that needs more points plays as if it needed these
)

// stakes is an engine.Match as one side sees it.
type stakes struct {
	table     *equities
	away      [2]int  // the points that this side needs, and the other
	cube      int     // its value
	mayDouble [2]bool // as far as the cube's owner and the Crawford rule go
}

func stakesOf(m engine.Match, side engine.Side) stakes {
	away := func(s engine.Side) int { return min(max(m.Length-m.Score[s], 1), farthest) }
	return stakes{
		table:     matchEquities(),
		away:      [2]int{away(side), away(1 - side)},
		cube:      max(m.Cube, 1),
		mayDouble: [2]bool{m.MayDouble(side), m.MayDouble(1 - side)},
	}
}

func (s stakes) reversed() stakes {
	return stakes{s.table, [2]int{s.away[1], s.away[0]}, s.cube, [2]bool{s.mayDouble[1], s.mayDouble[0]}}
}

func (s stakes) canDouble() bool { return s.mayDouble[0] && s.cube < s.away[0] }

// doubled is the stakes once this side's double has been taken.
func (s stakes) doubled() stakes {
	s.cube, s.mayDouble = 2*s.cube, [2]bool{false, true}
	return s
}

// won is the equity after winning a game of 1, 2 or 3 times the cube.
func (s stakes) won(times int) equity {
	own, other := s.away[0]-times*s.cube, s.away[1]
	switch {
	case own <= 0:
		return matchWon
	case other == 1:
		return s.table.afterCrawford[own]
	}
	return s.table.before[own][other]
}

func (s stakes) lost(times int) equity { return matchWon - s.reversed().won(times) }

// meanWin is the equity after a win, given how often wins are gammons.
func (s stakes) meanWin(c net.Chances) equity {
	one, two, three := s.won(1), s.won(2), s.won(3)
	return one + ((two-one)*equity(c[net.Gammon])+(three-two)*equity(c[net.Backgammon]))/equity(max(c[net.Win], 1))
}

// corner is a chance of winning the game, and the equity there.
type corner struct{ chance, equity int64 }

func (c corner) reversed() corner { return corner{net.Certain - c.chance, matchWon - c.equity} }

// cashPoint is where this side ends the game, if chances change smoothly: where the
// other must drop, or with no cube to turn, at the last man. Its mean win and loss
// are those of c.
func (s stakes) cashPoint(c net.Chances) corner {
	if !s.canDouble() {
		return corner{net.Certain, s.meanWin(c)}
	}
	taken, cash := s.doubled(), s.won(1)
	low, high := taken.reversed().cashPoint(c.Reversed()).reversed(), taken.meanWin(c)
	return corner{low.chance + (net.Certain-low.chance)*(cash-low.equity)/max(high-low.equity, 1), cash}
}

// held is the equity if the cube stays where it is for this turn. It is Janowski's
// blend of a dead cube and a perfectly live one.
func (s stakes) held(c net.Chances) equity {
	other, chance := s.reversed(), int64(c[net.Win])
	loss, victory := corner{0, matchWon - other.meanWin(c.Reversed())}, corner{net.Certain, s.meanWin(c)}
	dead := between(loss, victory, chance)
	if !s.canDouble() && !other.canDouble() {
		return dead
	}
	low, high := other.cashPoint(c.Reversed()).reversed(), s.cashPoint(c)
	switch {
	case chance < low.chance:
		low, high = loss, low
	case chance > high.chance:
		low, high = high, victory
	}
	return dead + (between(low, high, chance)-dead)*cubeLife/100
}

func between(low, high corner, chance int64) equity {
	return low.equity + (high.equity-low.equity)*(chance-low.chance)/max(high.chance-low.chance, 1)
}

// equities is the match equity table, by the points that each side needs.
type equities struct {
	before        [farthest + 1][farthest + 1]equity // up to and in the Crawford game
	afterCrawford [farthest + 1]equity               // the trailer's
}

var matchEquities = sync.OnceValue(func() *equities {
	t := new(equities)
	even := net.Chances{net.Certain / 2, gammonRate / 2, backgammonRate / 2, gammonRate / 2, backgammonRate / 2}
	for away := 1; away <= farthest; away++ {
		// The trailer doubles at once, and the leader takes.
		t.afterCrawford[away] = stakes{table: t, away: [2]int{away, 1}, cube: 2}.held(even)
	}
	for own := 1; own <= farthest; own++ {
		for other := 1; other <= own; other++ {
			live := other > 1
			t.before[own][other] = stakes{t, [2]int{own, other}, 1, [2]bool{live, live}}.held(even)
			t.before[other][own] = matchWon - t.before[own][other]
		}
	}
	return t
})
