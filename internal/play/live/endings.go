package live

import (
	"slices"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// EarlyEnding is a way to end a game before its result.
type EarlyEnding struct {
	command.Command             // GiveUp, Resign, Draw, or OfferDraw to a far player
	By              engine.Side // who resigns or offers
	Answerer        engine.Side // who must agree, or Nobody
}

// EarlyEndings lists those that people at the table may choose now. An ending that needs
// the other side's agreement is listed only if he is at the table too.
func (g *Game) EarlyEndings() []EarlyEnding {
	decider := g.decider()
	endings := []EarlyEnding{{command.Command{Verb: command.GiveUp}, decider, engine.Nobody}}
	if len(g.seated()) != 2 || !g.Led {
		return endings
	}
	bothAtTheTable := g.occupantOf(decider).ByHand() && g.occupantOf(g.opponentOf(decider)).ByHand()
	for _, side := range []engine.Side{decider, g.opponentOf(decider)} {
		hostWouldRefuse := g.Far.Guest && !g.tableMay(far.Resign)
		if !g.occupantOf(side).ByHand() || hostWouldRefuse {
			continue
		}
		resign := func(worth int, answerer engine.Side) {
			endings = append(endings, EarlyEnding{command.Command{Verb: command.Resign, Side: g.name(side), Worth: worth}, side, answerer})
		}
		worst := g.WorstLoss(side)
		for worth := 1; worth < worst && bothAtTheTable; worth++ {
			resign(worth, g.opponentOf(side))
		}
		resign(worst, engine.Nobody)
	}
	if bothAtTheTable && !g.Game.Spins() { // a race always has a winner
		endings = append(endings, EarlyEnding{command.Command{Verb: command.Draw}, decider, g.opponentOf(decider)})
	}
	if g.tableMay(far.Draw) {
		endings = append(endings, EarlyEnding{command.Command{Verb: command.OfferDraw}, g.tablesSide(), engine.Nobody})
	}
	return endings
}

// endEarly carries out GiveUp, Draw or Resign. A game in a match cannot be drawn, and one of more
// than two sides cannot be resigned.
func (g *Game) endEarly(c command.Command) {
	sides := g.seated()
	loser := slices.IndexFunc(sides, func(s engine.Side) bool { return g.name(s) == c.Side })
	if g.Over() {
		return
	}
	switch {
	case c.Verb == command.GiveUp:
		g.end(stored.UnfinishedRecord(stored.GivenUp))
	case g.Far.Guest: // only the host can give the game a result
		if c.Verb == command.Draw || loser >= 0 && sides[loser] == g.tablesSide() {
			g.orderForTable(far.Verb(c.Verb))
		}
	case c.Verb == command.Draw && g.MatchAtStart.Length == 0:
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
	g.Top.Emit(EndEvent(g.records))
	outcome := g.Outcome()
	if winner, won := outcome.Winner(); won {
		score := map[string]int{g.name(0): outcome.Score[0], g.name(1): outcome.Score[1]}
		g.Top.Emit(situation.Event{Event: "match", Winner: g.name(winner), Score: score})
	}
	if g.Ending.Code != stored.Withdrawn {
		g.Top.PassButtons()
	}
	g.enter(new(over))
}

// EndEvent tells how a game has ended, and reveals any secret.
func EndEvent(g *stored.Game) situation.Event {
	e := situation.Event{Event: "end", Game: g.Game.Name, Winner: g.Winner, Reason: g.Reason(), Points: g.Points}
	if secret, ok := g.Position().(engine.Secret); ok && g.SecretIsRevealed() {
		e.Field, _ = secret.Reveal()
	}
	return e
}
