package live

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// This file is the host's side of a far seat. guest.go is the other table's.

const (
	// orderWaits is how long an order waits to become due. Only a replay needs that, as its referee may take a move a
	// moment later than the recorded one did.
	orderWaits = time.Second

	// FarPatience is how long the table waits for a far player who is there and is thinking, or has just been invited.
	FarPatience = time.Hour
)

// FarPlayer is the seat of somebody who is not in the room.
type FarPlayer struct {
	asked int // the revision of the decision that has been put to him

	answer   command.Command // it may come before the question, while the arrows still run
	answerTo int
}

func (*FarPlayer) Name() string                      { return "far" }
func (*FarPlayer) ByHand() bool                      { return false }
func (p *FarPlayer) Ask(_ time.Duration, d Decision) { p.asked = d.Revision }
func (p *FarPlayer) Stop()                           { p.asked = 0 }

func (p *FarPlayer) Answer(time.Duration) (command.Command, bool) {
	return p.answer, p.answerTo == p.asked
}

// farSeats is what a game knows of its far players, beside its records.
type farSeats struct {
	presence map[engine.Side]far.Presence // a side that is not in it is here
	waiting  []waitingOrder
	heardAt  time.Duration // when one of them last did something

	offerShown   bool // an offer waits for the table
	offerShownAt time.Duration
	offerSeen    bool // it has been showing for a moment, and ok has been up since
}

type waitingOrder struct {
	far.Order
	side  engine.Side
	until time.Duration
}

// HearFar takes in a far player's order or presence. An order that is illegal, late or not due does nothing.
func (g *Game) HearFar(sideName string, news command.FarNews) {
	side, found := g.farSide(sideName)
	switch {
	case !found || g.Far.Guest:
	case news.Presence != "":
		g.setPresence(side, news.Presence)
	case news.Revision == 0:
		g.obeyOrder(side, news.Order)
	default:
		g.farSeats.waiting = append(g.farSeats.waiting, waitingOrder{news.Order, side, g.Top.Now + orderWaits})
	}
}

// farSide finds a far side by its name. With no name it is the one that is to decide, or else the first.
func (g *Game) farSide(name string) (side engine.Side, found bool) {
	if name == "" && g.Far.Plays(g.decider()) {
		return g.decider(), true
	}
	i := slices.IndexFunc(g.Far.Sides, func(s engine.Side) bool { return name == "" || g.name(s) == name })
	if i < 0 {
		return engine.Nobody, false
	}
	return g.Far.Sides[i], true
}

func (g *Game) presenceOf(side engine.Side) far.Presence {
	if presence, known := g.farSeats.presence[side]; known {
		return presence
	}
	return far.Here
}

func (g *Game) setPresence(side engine.Side, presence far.Presence) {
	was := g.presenceOf(side)
	if presence == was {
		return
	}
	if g.farSeats.presence == nil {
		g.farSeats.presence = map[engine.Side]far.Presence{}
	}
	g.farSeats.presence[side] = presence
	g.Top.Changed()
	if presence == far.Away {
		g.Top.Emit(situation.Event{Event: "away", Side: g.name(side)})
	} else if was == far.Away {
		g.Top.Emit(situation.Event{Event: "here", Side: g.name(side)})
	}
}

// stepFar carries out what has come from the other end.
func (g *Game) stepFar() {
	if g.Far.Guest {
		g.followHost()
	}
	g.farSeats.waiting = slices.DeleteFunc(g.farSeats.waiting, func(w waitingOrder) bool {
		if w.Revision == g.Revision() && g.obeyOrder(w.side, w.Order) {
			return true
		}
		return w.Revision < g.Revision() || g.Top.Now >= w.until
	})
	g.showOffer()
}

// obeyOrder carries out a side's order, and reports whether it was due.
func (g *Game) obeyOrder(side engine.Side, o far.Order) (wasDue bool) {
	if o.Verb == g.Offer.Verb && slices.Contains(g.Offer.Awaits, side) { // he asks for what he has been offered
		o.Verb = far.Agree
	}
	if !slices.Contains(g.due(side), o.Verb) {
		return false
	}
	g.farSeats.heardAt = g.Top.Now
	switch {
	case o.Verb.IsOffer():
		g.offer(side, o.Verb)
	case o.Verb == far.Agree:
		g.agree(side)
	case o.Verb == far.Decline:
		g.decline(side)
	case o.Verb == far.Resign:
		g.endEarly(command.Command{Verb: command.Resign, Side: g.name(side), Worth: g.WorstLoss(side)})
	default:
		g.giveAnswer(side, o)
	}
	return true
}

// giveAnswer leaves a move, or a use of the cube, with a far seat. The first that is legal stands.
func (g *Game) giveAnswer(side engine.Side, o far.Order) {
	seat, isFar := g.occupantOf(side).(*FarPlayer)
	if !isFar || seat.answerTo == g.Revision() {
		return
	}
	answer := command.Command{Verb: command.Verb(o.Verb)} // these verbs have the same names in both
	if o.Verb == far.Move {
		move, legal := far.FindMove(g.Position(), g.dueSpin(), o.Move)
		if !legal {
			return
		}
		answer.Move = g.Position().Notate(move)
	}
	seat.answer, seat.answerTo = answer, g.Revision()
}

// due lists what a side may order now.
func (g *Game) due(side engine.Side) (verbs []far.Verb) {
	if g.Over() || !g.Led {
		return nil
	}
	if !g.isHeldUp() {
		verbs = slices.Concat(g.dueDecisions(side), g.dueOffers(side))
	}
	if len(g.seated()) == 2 {
		verbs = append(verbs, far.Resign)
	}
	return verbs
}

// isHeldUp reports whether the people at the table have paused the game, or are putting pieces back.
func (g *Game) isHeldUp() bool { return g.Paused || g.Restoring || g.Returning }

func (g *Game) dueDecisions(side engine.Side) []far.Verb {
	switch {
	case side != g.decider() || g.Chosen != nil:
		return nil
	case g.Doubled():
		return []far.Verb{far.Take, far.Drop}
	case g.MayDouble():
		return []far.Verb{far.Spin, far.Double}
	case g.isUnspun(): // with nothing to decide, the table spins for him
		return nil
	}
	return []far.Verb{far.Move}
}

// awaitsFarPlayer reports whether the game waits for somebody at the other end who is there.
func (g *Game) awaitsFarPlayer() bool {
	if g.Far.Guest {
		return g.awaitsHost()
	}
	_, isAsked := g.phase.(interface{ consult(*Game) })
	return isAsked && g.Far.Plays(g.decider()) && g.presenceOf(g.decider()) != far.Away
}

// holdsAnOrder reports whether the game knows of an order that its records do not.
func (g *Game) holdsAnOrder() bool {
	if seat, isFar := g.occupantOf(g.decider()).(*FarPlayer); isFar && seat.answerTo == g.Revision() {
		return true
	}
	return len(g.farSeats.waiting) > 0 || g.guest.order != far.Order{}
}
