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
	gammonRate     = 24 * percent // including backgammons, as measured at the end of training
	backgammonRate = 1 * percent

	// cubeEfficiency is Janowski's cube-life index, in per cent. At 0 the cube is dead and never turned. At 100 it is
	// perfectly live, and always turned exactly at the opponent's take point.
	cubeEfficiency = 68

	maxAway = 25 // a side that needs more points plays as if it needed these
)

// stakes is an engine.Match as one side sees it.
type stakes struct {
	table     *equityTable
	away      [2]int  // the points still needed by this side, and by the other
	cube      int     // its value
	mayDouble [2]bool // as far as the cube's owner and the Crawford rule go
}

func stakesOf(m engine.Match, side engine.Side) stakes {
	away := func(s engine.Side) int { return min(max(m.Length-m.Score[s], 1), maxAway) }
	return stakes{
		table:     matchEquities(),
		away:      [2]int{away(side), away(1 - side)},
		cube:      max(m.Cube, 1),
		mayDouble: [2]bool{m.MayDouble(side), m.MayDouble(1 - side)},
	}
}

// reversed is the stakes as the other side sees them.
func (s stakes) reversed() stakes {
	return stakes{s.table, [2]int{s.away[1], s.away[0]}, s.cube, [2]bool{s.mayDouble[1], s.mayDouble[0]}}
}

// canDouble reports whether this side may double, and needs more points than the cube already gives.
func (s stakes) canDouble() bool { return s.mayDouble[0] && s.cube < s.away[0] }

// doubled is the stakes once this side's double has been taken.
func (s stakes) doubled() stakes {
	s.cube *= 2
	s.mayDouble = [2]bool{false, true}
	return s
}

// won is the equity after winning a game of 1, 2 or 3 times the cube.
func (s stakes) won(times int) equity {
	own, other := s.away[0]-times*s.cube, s.away[1]
	switch {
	case own <= 0:
		return matchWon
	case other == 1: // the other side was already within a point, so the Crawford game is now over
		return s.table.afterCrawford[own]
	}
	return s.table.before[own][other]
}

// lost is the equity after losing a game of 1, 2 or 3 times the cube.
func (s stakes) lost(times int) equity { return matchWon - s.reversed().won(times) }

// meanWin is the mean equity after a win, given how many of the wins in c are gammons and backgammons.
func (s stakes) meanWin(c net.Chances) equity {
	one, two, three := s.won(1), s.won(2), s.won(3)
	extra := (two-one)*equity(c[net.Gammon]) + (three-two)*equity(c[net.Backgammon])
	return one + extra/equity(max(c[net.Win], 1))
}

// equityPoint is a point on the graph of match equity against the chance of winning the game.
type equityPoint struct{ chance, equity int64 }

func (c equityPoint) reversed() equityPoint {
	return equityPoint{net.Certain - c.chance, matchWon - c.equity}
}

// cashPoint is where this side can end the game if chances change smoothly. That is where the other side must drop a
// double or, if this side cannot double, at a certain win. The shares of gammons are those of c.
func (s stakes) cashPoint(c net.Chances) equityPoint {
	if !s.canDouble() {
		return equityPoint{net.Certain, s.meanWin(c)}
	}
	// After a take, equity runs straight from the other side's cash point to a certain win. The other side drops where
	// that line reaches what a drop costs.
	taken := s.doubled()
	low := taken.reversed().cashPoint(c.Reversed()).reversed()
	certainWin, dropped := taken.meanWin(c), s.won(1)
	chance := low.chance + (net.Certain-low.chance)*(dropped-low.equity)/max(certainWin-low.equity, 1)
	return equityPoint{chance, dropped}
}

// noDouble is the equity if this side does not double in this turn. It is Janowski's blend of a dead cube, whose graph
// is one straight line, and a live one, whose graph bends at each side's cash point.
func (s stakes) noDouble(c net.Chances) equity {
	other := s.reversed()
	chance := int64(c[net.Win])
	loss := equityPoint{0, matchWon - other.meanWin(c.Reversed())}
	victory := equityPoint{net.Certain, s.meanWin(c)}
	dead := interpolate(loss, victory, chance)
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
	live := interpolate(low, high, chance)
	return dead + (live-dead)*cubeEfficiency/100
}

// interpolate is the equity at a chance, on the straight line through two points.
func interpolate(low, high equityPoint, chance int64) equity {
	return low.equity + (high.equity-low.equity)*(chance-low.chance)/max(high.chance-low.chance, 1)
}

// equityTable is the match equity table, by the points that each side needs.
type equityTable struct {
	before        [maxAway + 1][maxAway + 1]equity // up to and in the Crawford game
	afterCrawford [maxAway + 1]equity              // the trailer's equity, by the points that it needs
}

// matchEquities calculates the table. Each score depends only on scores nearer the end of the match, which come first.
var matchEquities = sync.OnceValue(func() *equityTable {
	t := new(equityTable)
	even := net.Chances{net.Certain / 2, gammonRate / 2, backgammonRate / 2, gammonRate / 2, backgammonRate / 2}
	for away := 1; away <= maxAway; away++ {
		// The trailer doubles at once, and the leader takes.
		t.afterCrawford[away] = stakes{table: t, away: [2]int{away, 1}, cube: 2}.noDouble(even)
	}
	for own := 1; own <= maxAway; own++ {
		for other := 1; other <= own; other++ {
			live := other > 1 // or it is the Crawford game
			t.before[own][other] = stakes{t, [2]int{own, other}, 1, [2]bool{live, live}}.noDouble(even)
			t.before[other][own] = matchWon - t.before[own][other]
		}
	}
	return t
})
