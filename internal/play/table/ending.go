package table

import (
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/stored"
)

const (
	menuTime  = 10 * time.Second // that the menu waits for a button
	offerTime = 30 * time.Second // that the other side has to accept an ending
)

// menu is the ways to end a game early, which holding back opens.
type menu struct {
	until    time.Duration // or 0 if it is closed
	since    time.Duration
	showing  int  // of endings
	released bool // back has come up since
	offered  bool // and waits for the other side
}

// menuOpen waits for back to come up, which a button that has stuck never does.
func (t *Table) menuOpen() bool {
	m := &t.game.menu
	return m.until != 0 && (m.released || !t.backDown)
}

// endings lists what the menu shows in turn. Nobody decides for the computer.
func (g *game) endings() []command.Command {
	list, sides := []command.Command{{Verb: command.GiveUp}}, g.seated()
	if len(sides) != 2 || !g.Led {
		return list
	}
	if sides[0] != g.decider() {
		sides = []engine.Side{sides[1], sides[0]}
	}
	people := len(g.Computer) == 0
	for _, side := range sides {
		for worth := 1; worth <= g.Loss(side) && g.seatOf(side).byHand(); worth++ {
			if people || worth == g.Loss(side) {
				list = append(list, command.Command{Verb: command.Resign, Side: g.name(side), Worth: worth})
			}
		}
	}
	if people && !g.Game.Spins() { // a race always has a winner
		list = append(list, command.Command{Verb: command.Draw})
	}
	return list
}

func (g *game) shownEnding() command.Command {
	list := g.endings()
	return list[g.menu.showing%len(list)]
}

// answerer is the side that must accept an ending, or Nobody: a draw, or a resignation
// for less than the pieces could lose.
func (g *game) answerer(c command.Command) engine.Side {
	side := g.decider()
	if c.Verb == command.Resign {
		side = g.sideNamed(c.Side)
	}
	if c.Verb == command.GiveUp || c.Verb == command.Resign && c.Worth >= g.Loss(side) {
		return engine.Nobody
	}
	return g.rival(side)
}

// sideNamed is a seated side, or Nobody.
func (g *game) sideNamed(name string) engine.Side {
	for _, side := range g.seated() {
		if g.name(side) == name {
			return side
		}
	}
	return engine.Nobody
}

// menuButtons are those of the open menu. Accepting takes a hold, so that one person's doubled press is not enough.
func (g *game) menuButtons() (b buttons) {
	b[hw.OK].Press, b[hw.Next].Press, b[hw.Back].Press = command.GiveUp, command.PlayOn, command.PlayOn
	switch ok, next := &b[hw.OK], &b[hw.Next]; {
	case g.menu.offered:
		ok.Press, ok.Hold = "", command.Agree
	case len(g.endings()) == 1:
	case g.answerer(g.shownEnding()) != engine.Nobody:
		ok.Press, next.Press = command.Offer, command.NextEnding
	case g.shownEnding().Verb == command.Resign:
		ok.Press, next.Press = command.Concede, command.NextEnding
	default:
		next.Press = command.NextEnding
	}
	return b
}

// useMenu carries out a command that is given with the menu as it was.
func (t *Table) useMenu(verb command.Verb, m menu) {
	g := t.game
	switch g.menu = m; verb {
	case command.AskToGiveUp:
		g.menu = menu{until: t.now + menuTime, since: t.now}
	case command.NextEnding:
		g.menu.showing, g.menu.until = m.showing+1, t.now+menuTime
	case command.Offer:
		g.menu.offered, g.menu.until = true, t.now+offerTime
	case command.GiveUp:
		t.end(stored.UnfinishedRecord("given up"))
	case command.Concede, command.Agree:
		t.agree(g.shownEnding())
	}
}

// agree ends a game of two sides by a resignation, or any game outside a match by a draw.
func (t *Table) agree(c command.Command) {
	g := t.game
	if g == nil || g.Over() {
		return
	}
	switch sides, loser := g.seated(), g.sideNamed(c.Side); {
	case c.Verb == command.Draw && g.Opening.Length == 0:
		t.end(g.EndRecord(engine.Result{Winner: engine.Nobody, Reason: "agreed"}))
	case loser != engine.Nobody && len(sides) == 2:
		t.end(g.WinRecord(engine.Result{Winner: g.rival(loser), Reason: c.Side + " resigned"}, max(c.Worth, 1)))
	}
}
