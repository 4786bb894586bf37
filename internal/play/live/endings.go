package live

import (
	"slices"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// EarlyEnding is a way to end a game before its result.
type EarlyEnding struct {
	command.Command             // GiveUp, Resign or Draw
	By              engine.Side // who resigns or offers
	Answerer        engine.Side // who must agree, or Nobody
}

// EarlyEndings lists those that people at the table may choose now. Nobody decides for
// another kind of seat, so against one there is no ending that needs its agreement.
func (g *Game) EarlyEndings() []EarlyEnding {
	decider := g.decider()
	endings := []EarlyEnding{{command.Command{Verb: command.GiveUp}, decider, engine.Nobody}}
	if len(g.seated()) != 2 || !g.Led {
		return endings
	}
	bothAtTheTable := g.seatOf(decider).ByHand() && g.seatOf(g.rival(decider)).ByHand()
	for _, side := range []engine.Side{decider, g.rival(decider)} {
		if !g.seatOf(side).ByHand() {
			continue
		}
		resign := func(worth int, answerer engine.Side) {
			endings = append(endings, EarlyEnding{command.Command{Verb: command.Resign, Side: g.name(side), Worth: worth}, side, answerer})
		}
		worst := g.WorstLoss(side)
		for worth := 1; worth < worst && bothAtTheTable; worth++ {
			resign(worth, g.rival(side))
		}
		resign(worst, engine.Nobody)
	}
	if bothAtTheTable && !g.Game.Spins() { // a race always has a winner
		endings = append(endings, EarlyEnding{command.Command{Verb: command.Draw}, decider, g.rival(decider)})
	}
	return endings
}

// endEarly gives a game up, ends one of two sides by a resignation, or draws one that is
// not part of a match.
func (g *Game) endEarly(c command.Command) {
	sides := g.seated()
	loser := slices.IndexFunc(sides, func(s engine.Side) bool { return g.name(s) == c.Side })
	switch {
	case g.Over():
	case c.Verb == command.GiveUp:
		g.end(stored.UnfinishedRecord(stored.GivenUp))
	case c.Verb == command.Draw && g.Opening.Length == 0:
		g.end(stored.DrawRecord(stored.Ending{Code: stored.Agreed}))
	case c.Verb == command.Resign && loser >= 0 && len(sides) == 2:
		g.end(g.WinRecord(sides[1-loser], stored.Ending{Code: stored.Resigned, Side: c.Side}, max(c.Worth, 1)))
	}
}

func (g *Game) end(record string) {
	if g.clock.running { // a match clock carries this into the next game
		g.clock.stop(g.Top.Now)
		g.saveClock()
	}
	g.Top.CloseMismatch()
	g.record(record)
	g.Top.Tell(EndEvent(g.records))
	outcome := g.Outcome()
	if winner, won := outcome.Winner(); won {
		score := map[string]int{g.name(0): outcome.Score[0], g.name(1): outcome.Score[1]}
		g.Top.Tell(situation.Event{Event: "match", Winner: g.name(winner), Score: score})
	}
	if g.Ending.Code != stored.Withdrawn {
		g.Top.PassButtons()
	}
	g.enter(new(over))
}

// EndEvent tells how a game has ended, and reveals any secret.
func EndEvent(g *stored.Game) situation.Event {
	e := situation.Event{Event: "end", Game: g.Game.Name, Winner: g.Winner, Reason: g.Reason(), Points: g.Points}
	if secret, ok := g.Position().(engine.Secret); ok {
		e.Field, _ = secret.Reveal()
	}
	return e
}
