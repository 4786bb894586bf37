package stored

import (
	"strconv"
	"time"

	"parlour/engine"
	"parlour/internal/play/houserules"
)

// Times is what is left on two sides' clocks, in playing order, and of this turn's delay.
type Times struct {
	Left  [2]time.Duration
	Delay time.Duration
}

// RulesRecord sets the house rules, and with them the clocks.
func RulesRecord(r houserules.Rules) string { return join(append([]string{"rules"}, r.Fields()...)...) }

func (g *Game) rules(fields []string) error {
	r, err := houserules.Parse(fields)
	if err == nil {
		g.Rules = r.For(g.Game, g.Start)
		c := g.Rules.Clock
		g.Times = Times{c.Times(engine.Match{}), c.Delay}
	}
	return err
}

// ClockRecord is the time left, to a tenth of a second.
func ClockRecord(t Times) string {
	tenths := func(d time.Duration) string { return strconv.Itoa(int(max(d, 0) / tenth)) }
	return join("clock", tenths(t.Left[0]), tenths(t.Left[1]), tenths(t.Delay))
}

const tenth = 100 * time.Millisecond

func (g *Game) clock(fields []string) error {
	n, err := numbers(fields[:3], 1<<30)
	if err == nil {
		tenths := func(n int) time.Duration { return time.Duration(n) * tenth }
		g.Times = Times{Left: [2]time.Duration{tenths(n[0]), tenths(n[1])}, Delay: tenths(n[2])}
	}
	return err
}

// PlayerRecord names whoever plays a side.
func (g *Game) PlayerRecord(s engine.Side, name string) string {
	return join("player", g.Game.Sides[s].Name, name)
}

func (g *Game) player(fields []string) error {
	side, err := g.side(fields[0])
	if err != nil {
		return err
	}
	if g.Names == nil {
		g.Names = map[engine.Side]string{}
	}
	g.Names[side] = fields[1]
	return nil
}
