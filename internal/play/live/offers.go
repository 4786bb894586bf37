package live

import (
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// In a game with a far seat, a draw, a take-back and hints need everybody's agreement. One offer stands at a time, and
// play does not wait for it, so two cannot lock each other up. That is also why it is no dialog: a far player could
// then take the buttons away from the table.

// dueOffers lists the offers that a side may make, or else its answers to the one that stands.
func (g *Game) dueOffers(side engine.Side) (verbs []far.Verb) {
	if slices.Contains(g.Offer.Awaits, side) {
		return []far.Verb{far.Agree, far.Decline}
	}
	if g.Offer.Verb != "" {
		return nil
	}
	if len(g.seated()) == 2 && !g.Game.Spins() { // a race always has a winner
		verbs = append(verbs, far.Draw)
	}
	if !g.movesAreFinal() && g.lastMoveOf(side) >= g.FixedMoves() {
		verbs = append(verbs, far.TakeBack)
	}
	if !g.Rules.Strict && !g.Far.Hints {
		verbs = append(verbs, far.Hints)
	}
	return slices.DeleteFunc(verbs, func(verb far.Verb) bool { return g.HasOffered(verb, side) })
}

// lastMoveOf is the index of the last move that a side's party decided, or -1. One that hands have yet to carry out
// counts, and a pass that took no decision does not.
func (g *Game) lastMoveOf(side engine.Side) int {
	party := g.Party(side)
	if g.Chosen != nil && slices.Contains(party, g.Position().Turn()) {
		return len(g.Moves)
	}
	return g.lastMoveBy(func(s engine.Side) bool { return slices.Contains(party, s) })
}

func (g *Game) offer(side engine.Side, verb far.Verb) {
	g.record(g.OfferRecord(verb, side))
	g.Top.Emit(situation.Event{Event: "offer", Side: g.name(side), Code: string(verb)})
}

func (g *Game) decline(side engine.Side) {
	g.Top.Emit(situation.Event{Event: "decline", Side: g.name(side), Code: string(g.Offer.Verb)})
	g.record(stored.DeclineRecord)
}

// agree carries the offer out, once nobody else has yet to agree.
func (g *Game) agree(side engine.Side) {
	offer := g.Offer
	g.record(g.AgreeRecord(side))
	g.Top.Emit(situation.Event{Event: "agree", Side: g.name(side), Code: string(offer.Verb)})
	if len(g.Offer.Awaits) > 0 {
		return
	}
	switch offer.Verb {
	case far.Draw:
		g.endEarly(command.Command{Verb: command.Draw})
	case far.Hints:
		g.record(stored.HintsRecord)
	case far.TakeBack:
		g.goBackTo(g.lastMoveOf(offer.By))
	}
}

// tablesSide is a side that is played at this table. It is Nobody if all are far.
func (g *Game) tablesSide() engine.Side { return g.Far.TablesSide(g.seated()) }

// tableMay reports whether the people at the table may give an order.
func (g *Game) tableMay(verb far.Verb) bool {
	switch side := g.tablesSide(); {
	case !g.Far.Exists():
		return false
	case g.Far.Guest:
		return g.guestMay(verb)
	default:
		return side != engine.Nobody && slices.Contains(g.due(side), verb)
	}
}

// buttonOrders says which order each of these commands gives.
var buttonOrders = map[command.Verb]far.Verb{
	command.AskToTakeBack: far.TakeBack, command.AskForHints: far.Hints, command.OfferDraw: far.Draw,
	command.Agree: far.Agree, command.Decline: far.Decline, command.CallHost: far.Call,
}

// orderForTable gives an order for the people at the table, if it is due.
func (g *Game) orderForTable(verb far.Verb) {
	if !g.tableMay(verb) {
		return
	}
	if g.Far.Guest {
		g.tellHost(verb)
	} else {
		g.obeyOrder(g.tablesSide(), far.Order{Verb: verb})
	}
	g.Top.PassButtons() // so that a second press of back does not ask for something new
}

// offerStands reports whether one waits for an answer.
func (g *Game) offerStands() bool {
	if h := g.hostsGame(); h != nil {
		return g.readOffer(h.Offer).Verb != ""
	}
	return g.Offer.Verb != ""
}

// showOffer shows an offer that waits for the table, and a moment later gives it the buttons. So a press that was
// meant for something else does not decline it, and a finger that was already on ok does not agree.
func (g *Game) showOffer() {
	f := &g.farSeats
	if !f.offerShown {
		f.offerShownAt = g.Top.Now
	}
	tabletop.Update(g.Top, &f.offerShown, g.offerStands() && g.tableMay(far.Agree))
	couldBeSeen := g.Top.Now-f.offerShownAt >= tabletop.ButtonRest && !g.Top.Down[hw.OK]
	tabletop.Update(g.Top, &f.offerSeen, f.offerShown && (f.offerSeen || couldBeSeen))
}

// asksAboutOffer reports whether the table shows an offer that waits for it. The referee's own questions come first.
func (g *Game) asksAboutOffer() bool {
	status := g.Mat.Status()
	return g.farSeats.offerShown && !status.Asking && !status.Mismatch
}

// offerButtons adds the buttons that answer an offer, or ask for a take-back. A press of ok stays the game's.
func (g *Game) offerButtons(b *situation.Buttons) {
	switch {
	case g.asksAboutOffer() && g.farSeats.offerSeen:
		b[hw.OK].Hold, b[hw.Back].Press = command.Agree, command.Decline
	case b[hw.Back].Press == "" && g.tableMay(far.TakeBack):
		b[hw.Back].Press = command.AskToTakeBack
	}
}
