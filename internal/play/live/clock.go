package live

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// A clock charges a player for his own time only. The table often learns late whose time
// it was: a move counts a while after it lands, and a knock is called a while after it
// begins. So a clock can be stopped as of an earlier moment, and a flag does not fall
// while that may still happen.

const (
	// ClockSaved is how often a running clock is stored, and so the most that a power cut gives back.
	ClockSaved = 4 * time.Second

	// longestDoubt is the longest that a flag waits for the referee. Pieces that are
	// missing are called after 10 s.
	longestDoubt = 15 * time.Second

	// mostInAWrongMove is how many pieces one wrong move can leave unaccounted for: its own
	// at both ends, and one that it jumped. More are a knock.
	mostInAWrongMove = 3
)

// notHisFault lists the reasons for a mismatch that the side to move is not charged for.
var notHisFault = []engine.Reason{referee.Disturbed, engine.OutOfTurn, "wrong-shape"}

// clock is a game's clocks as they run. The stored ones follow them.
type clock struct {
	stored.Times                // as they stood when they last started or stopped
	sides         []engine.Side // whose times those are
	side          engine.Side   // whose time it is, or was last
	movesCredited int           // the moves that have had their increment, even if since taken back

	running   bool
	startedAt time.Duration
	savedAt   time.Duration
	shown     time.Duration // the running side's time and delay in whole seconds, as last described

	orderlyAt time.Duration // when every piece last stood where the game could have it
	disturbed bool          // the board has been wrong since then, by no fault of the side to move
}

func (c *clock) index(s engine.Side) int { return slices.Index(c.sides, s) }

// timesAt is the times if the clock were stopped at a moment. One may be below zero.
func (c *clock) timesAt(at time.Duration) stored.Times {
	times := c.Times
	if c.running {
		spent := max(at-c.startedAt, 0)
		free := min(spent, times.Delay)
		times.Delay -= free
		times.Left[c.index(c.side)] -= spent - free
	}
	return times
}

// stop stops the clock as of a moment, which may be past.
func (c *clock) stop(at time.Duration) { c.Times, c.running = c.timesAt(at), false }

// runsOutAt is when the running side's time is up.
func (c *clock) runsOutAt() time.Duration { return c.startedAt + c.Delay + c.Left[c.index(c.side)] }

// stepClock starts and stops the clocks, and ends a game whose time is up.
func (g *Game) stepClock() {
	c, now := &g.clock, g.Top.Now
	if g.Rules.Clock.Time == 0 || g.Over() {
		return
	}
	g.watchForDisturbance()
	if g.Far.Guest { // the host starts and stops them
		g.showRunningClock()
		return
	}
	stoppedAt, stopped := g.clockStoppedAt()
	side := g.decider()
	if c.running && (stopped || side != c.side) {
		c.stop(stoppedAt)
		g.saveClock()
	}
	if side != c.side {
		c.side, c.Delay = side, g.Rules.Clock.Delay
	}
	if !c.running && !stopped {
		c.running = true
		c.startedAt, c.savedAt = now, now
		g.Top.Changed()
	}
	if !c.running {
		return
	}
	g.showRunningClock()
	if now >= c.runsOutAt() && !g.flagIsInDoubt() {
		g.end(g.lossOnTimeRecord(side))
	} else if now-c.savedAt >= ClockSaved {
		g.saveClock()
	}
}

// showRunningClock has the situation described again as each second passes.
func (g *Game) showRunningClock() {
	c := &g.clock
	times := c.timesAt(g.Top.Now)
	tabletop.Update(g.Top, &c.shown, wholeSeconds(times.Delay)+wholeSeconds(times.Left[c.index(c.side)]))
}

// watchForDisturbance notes a knock, a dead sensor or the other side's mistake, until the
// pieces stand again.
func (g *Game) watchForDisturbance() {
	c, status := &g.clock, g.Mat.Status()
	switch {
	case status.Exact && !g.covered:
		c.orderlyAt, c.disturbed = g.Top.Now, false
	case g.covered, g.empty, status.Wrong > mostInAWrongMove:
		c.disturbed = true
	case status.Mismatch && (status.Strays == 0 || slices.Contains(notHisFault, status.Reason)):
		// With no piece felt in a wrong place, one that is missing may be on a dead sensor.
		c.disturbed = true
	}
}

// clockStoppedAt reports whether both clocks should be stopped, and as of when. If they should
// not, the time that it returns is now.
func (g *Game) clockStoppedAt() (at time.Duration, stopped bool) {
	switch b := g.Mat.Board; {
	case !b.Live:
		return min(b.LostAt, g.clock.orderlyAt), true
	case g.clock.disturbed:
		return g.clock.orderlyAt, true
	case g.Mat.Status().Asking:
		return b.ChangedAt, true
	case g.presenceOf(g.decider()) != far.Here:
		return g.Top.Now, true
	}
	return g.Top.Now, len(g.Moves) == 0 || !g.phase.timed(g) // the first move is made before the clocks start
}

// flagIsInDoubt reports whether the clock may yet be stopped as of before it ran out.
func (g *Game) flagIsInDoubt() bool {
	c, status := &g.clock, g.Mat.Status()
	ranOutAt := c.runsOutAt()
	if g.Top.Now-ranOutAt >= longestDoubt {
		return false
	}
	if status.Pending {
		return status.MadeAt <= ranOutAt
	}
	// A piece is off the board, or on a sensor that may have died.
	return !status.Exact && !status.Mismatch && c.orderlyAt < ranOutAt
}

// lossOnTimeRecord costs the most that the side could still lose. On a match clock, that is the match.
func (g *Game) lossOnTimeRecord(loser engine.Side) string {
	winner, worth := g.opponentOf(loser), g.WorstLoss(loser)
	if m := g.Match(); g.Rules.Clock.PerPoint && m.Length > 0 {
		needed := m.Length - m.Score[winner]
		worth = (needed + m.Cube - 1) / m.Cube // rounded up, since it will be multiplied by the cube
	}
	return g.WinRecord(winner, stored.Ending{Code: stored.OutOfTime, Side: g.name(loser)}, worth)
}

// punchClock stops the mover's clock as of when he finished his move, and adds any increment.
// The first move is made before the clocks start.
func (g *Game) punchClock(mover engine.Side, madeAt time.Duration) {
	c, rule := &g.clock, g.Rules.Clock
	if rule.Time == 0 || len(g.Moves) == 1 || g.Far.Guest {
		return
	}
	c.stop(madeAt)
	left := &c.Left[c.index(mover)]
	*left = max(*left, 0)
	if len(g.Moves) > c.movesCredited {
		*left += rule.Increment
		c.movesCredited = len(g.Moves)
	}
	c.Delay = rule.Delay
	g.saveClock()
}

func (g *Game) saveClock() {
	g.clock.savedAt = g.Top.Now
	g.record(stored.ClockRecord(g.clock.timesAt(g.Top.Now)))
}

// wholeSeconds rounds up, so that a clock shows zero only when its time is up.
func wholeSeconds(d time.Duration) time.Duration {
	return (max(d, 0) + time.Second - 1).Truncate(time.Second)
}

// timeToSpare is how long the deciding side can afford to think, or 0 with no clock.
func (g *Game) timeToSpare() time.Duration {
	rule := g.Rules.Clock
	if rule.Time == 0 {
		return 0
	}
	left := g.clock.timesAt(g.Top.Now).Left[g.clock.index(g.decider())]
	const movesToBudgetFor = 30
	share := min(left/movesToBudgetFor+rule.Increment, left/2)
	return max(rule.Delay+share, time.Millisecond)
}

func (g *Game) clocks() []situation.Clock {
	times := g.clock.timesAt(g.Top.Now)
	clocks := ClocksOf(g.records, times)
	for i := range clocks {
		if g.clock.running && clocks[i].Side == g.clock.side {
			clocks[i].Running, clocks[i].Delay = true, wholeSeconds(times.Delay)
		}
	}
	return clocks
}

// ClocksOf describes a game's clocks, at rest with some times left. It is nil if it has none.
func ClocksOf(g *stored.Game, times stored.Times) (clocks []situation.Clock) {
	if g.Rules.Clock.Time == 0 {
		return nil
	}
	full := g.Rules.Clock.Times(engine.NewMatch(g.MatchAtStart.Length))
	for i, side := range houserules.Seated(g.Game, g.Start) {
		clocks = append(clocks, situation.Clock{Side: side, Left: wholeSeconds(times.Left[i]), Of: full[i]})
	}
	return clocks
}
