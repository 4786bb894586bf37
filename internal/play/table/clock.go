package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/house"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// clockSaved is how often a running clock is stored, and so the most that a power cut gives back.
const clockSaved = 4 * time.Second

// clock is a game's clocks as they run. The stored ones follow them.
type clock struct {
	stored.Times
	sides       []engine.Side // whose times those are; kept so that a scan allocates nothing
	paid        int           // the moves that have had their increment, even if since taken back
	running     bool
	side        engine.Side // whose time it is, or was last
	at, savedAt time.Duration
	seconds     time.Duration // that side's, as last shown
}

func (g *game) seated() []engine.Side { return house.Seated(g.Game, g.Start) }

// rival is the other of two seated sides.
func (g *game) rival(s engine.Side) engine.Side {
	sides := g.seated()
	return sides[1-slices.Index(sides, s)]
}

// storedClock is the clocks as the records have them, at rest.
func (g *game) storedClock() clock {
	return clock{Times: g.Times, sides: g.seated(), paid: len(g.Moves)}
}

func (g *game) timeOf(s engine.Side) *time.Duration {
	return &g.clock.Left[slices.Index(g.clock.sides, s)]
}

// timed reports whether the game waits for a decision that the table could take. The
// computer is not charged while hands make its move.
func (g *game) timed() bool {
	if len(g.Moves) == 0 || !g.board.live || g.running || g.empty {
		return false
	}
	if g.phase == moving {
		return g.Chosen == nil && !g.referee.Asking()
	}
	return g.phase == awaitingSpin || g.phase == doubled || g.phase == awaitingSeat
}

// stepClock charges the time since the last step, and ends a game whose time is up.
func (t *Table) stepClock() {
	g, c := t.game, &t.game.clock
	if g.Rules.Clock.Time == 0 || g.Over() {
		return
	}
	if c.running {
		free := min(t.now-c.at, c.Delay)
		c.Delay -= free
		*g.timeOf(c.side) -= t.now - c.at - free
	}
	if side := g.decider(); side != c.side && c.at > 0 {
		c.Delay = g.Rules.Clock.Delay
	}
	c.at, c.side = t.now, g.decider()
	stopped := c.running && !g.timed()
	if !c.running {
		c.savedAt = t.now
	}
	update(t, &c.running, g.timed())
	left := *g.timeOf(c.side)
	update(t, &c.seconds, wholeSeconds(left))

	var grace time.Duration // for a move that has landed in time to be taken
	if left <= 0 && !g.Game.Spins() && g.referee.Moved() {
		grace = t.Settle + restDelay
	}
	switch {
	case c.running && left <= -grace:
		t.saveClock()
		t.end(g.EndRecord(engine.Result{Winner: g.rival(c.side), Reason: g.name(c.side) + " ran out of time"}))
	case stopped && (g.Parked || !g.board.live), t.now-c.savedAt >= clockSaved:
		t.saveClock()
	}
}

// punchClock follows a side's move. The first is made before the clocks start.
func (t *Table) punchClock(mover engine.Side) {
	g, c := t.game, &t.game.clock
	if rule := g.Rules.Clock; rule.Time > 0 && len(g.Moves) > 1 {
		left := g.timeOf(mover)
		if *left = max(*left, 0); len(g.Moves) > c.paid {
			*left, c.paid = *left+rule.Increment, len(g.Moves)
		}
		c.Delay, c.running = rule.Delay, false
		t.saveClock()
	}
}

func (t *Table) saveClock() {
	t.game.clock.savedAt = t.now
	t.record(stored.ClockRecord(t.game.clock.Times))
}

func wholeSeconds(d time.Duration) time.Duration {
	return (max(d, 0) + time.Second - 1).Truncate(time.Second)
}

// thinkingTime is how long the computer may think at its own level.
func (g *game) thinkingTime() time.Duration {
	rule := g.Rules.Clock
	if rule.Time == 0 || g.seatOf(g.decider()).byHand() {
		return thinkLimit
	}
	left := *g.timeOf(g.decider())
	return rule.Delay + min(left/30+rule.Increment, left/2)
}

func (g *game) clocks() (clocks []situation.Clock) {
	if g.Rules.Clock.Time == 0 {
		return nil
	}
	for _, side := range g.clock.sides {
		running := g.clock.running && g.clock.side == side && !g.Over()
		clocks = append(clocks, situation.Clock{Side: side, Left: wholeSeconds(*g.timeOf(side)), Of: g.Rules.Clock.Time, Running: running})
	}
	return clocks
}
