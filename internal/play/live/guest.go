package live

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// A guest's game is a copy of its host's. Its own hands' moves count here at once, and are sent until the host shows
// them. All else (spins, the cube, the clocks and the end) comes from the host: see follow.go. What is to be sent is
// worked out from the records and the host's last state, so no reconnection or power cut can lose or double it.

// callTime is how long a call of the host is sent for. The host's state does not show that one has arrived.
const callTime = 5 * time.Second

// guest is what a guest's game knows beside its records.
type guest struct {
	host     *far.State // the latest, or nil
	isAway   bool       // the host has stopped answering
	doubt    situation.Doubt
	followed followed

	isCatchingUp bool // the last pass ended before the follower was done

	order     far.Order // given with a button, and not yet answered
	orderedAt time.Duration
}

// HearHost takes in the host's state or, with nil, the news that it has stopped answering.
func (g *Game) HearHost(state *far.State) {
	g.Top.Changed()
	if isAway := state == nil; isAway != g.guest.isAway {
		g.guest.isAway = isAway
		if isAway {
			g.Top.Emit(situation.Event{Event: "away"})
		} else {
			g.Top.Emit(situation.Event{Event: "here"})
		}
	}
	if state == nil {
		g.clock.stop(g.Top.Now)
		return
	}
	if last := g.guest.host; last == nil || last.Revision != state.Revision {
		g.farSeats.heardAt = g.Top.Now
	}
	g.guest.host = state
	g.takeHostsClocks()
}

// hostsGame is the host's state, if that tells of this game and not of an earlier one of its match. Else it is nil.
func (g *Game) hostsGame() *far.State {
	if h := g.guest.host; h != nil && h.Status.HasBegun() && h.Number() == g.Number {
		return h
	}
	return nil
}

// believedHostsGame is hostsGame, or nil while this table doubts what its host says.
func (g *Game) believedHostsGame() *far.State {
	if g.guest.doubt != "" {
		return nil
	}
	return g.hostsGame()
}

// canDealWithHost reports whether the host is answering, and is believed.
func (g *Game) canDealWithHost() bool {
	return g.guest.host != nil && !g.guest.isAway && g.guest.doubt == ""
}

// isLevelWithHost reports whether both tables have the same moves, and none is on its way.
func (g *Game) isLevelWithHost() bool {
	h := g.believedHostsGame()
	if h == nil {
		return false
	}
	return h.Count() == len(g.Moves) && !g.Unheard && g.Chosen == nil
}

// awaitsHost reports whether the game waits for a host that is there, and has not put it away.
func (g *Game) awaitsHost() bool {
	_, isWaiting := g.phase.(awaitingHost)
	return isWaiting && g.canDealWithHost() && !g.hostHasPutItAway()
}

func (g *Game) hostHasPutItAway() bool {
	return g.guest.host != nil && slices.Contains(g.guest.host.Due, far.Call)
}

// guestMay reports whether the host would take an order now, and no other is on its way.
func (g *Game) guestMay(verb far.Verb) bool {
	if !g.canDealWithHost() {
		return false
	}
	isForThisGame := g.hostsGame() != nil || verb == far.Call
	return isForThisGame && g.orderForHost() == far.Order{} && slices.Contains(g.guest.host.Due, verb)
}

func (g *Game) tellHost(verb far.Verb) {
	g.guest.order, g.guest.orderedAt = far.Order{Revision: g.guest.host.Revision, Verb: verb}, g.Top.Now
	g.Top.Changed()
}

// forgetAnsweredOrder drops an order that has been carried out, or has come too late. A resignation is never too late.
func (g *Game) forgetAnsweredOrder() {
	o, h := &g.guest.order, g.guest.host
	if o.Verb == "" {
		return
	}
	if o.Verb == far.Resign {
		o.Revision = h.Revision
	}
	callIsOver := o.Verb == far.Call && g.Top.Now-g.guest.orderedAt >= callTime
	if o.Revision != h.Revision || !slices.Contains(h.Due, o.Verb) || callIsOver {
		*o = far.Order{}
		g.Top.Changed()
	}
}

// orderForHost is what the host is to be told now, or zero.
func (g *Game) orderForHost() far.Order {
	if g.Over() {
		return far.Order{}
	}
	if h := g.believedHostsGame(); h != nil && g.lastMoveIsOnItsWay(h) && slices.Contains(h.Due, far.Move) {
		return far.Order{Revision: h.Revision, Verb: far.Move, Move: g.plays[len(g.plays)-1].Move}
	}
	return g.guest.order
}

// lastMoveIsOnItsWay reports whether the host has yet to carry out this table's last move, and still could. If it has
// taken anything back since, that may have been this very move.
func (g *Game) lastMoveIsOnItsWay(h *far.State) bool {
	isNext := g.Unheard && h.Count() == len(g.Moves)-1
	return isNext && h.TakeBacks == g.HostsTakeBacks && h.End == nil
}

// readyFor is the host's revision, if this table is waiting for its own player and so his clock may run. Else it is 0.
func (g *Game) readyFor() int {
	isBusy := g.isHeldUp() || g.arrows.running || g.clock.disturbed
	if !g.isLevelWithHost() || isBusy || !g.Mat.Board.Live {
		return 0
	}
	return g.guest.host.Revision
}

// readOffer checks an offer that the host tells of. The result is zero if there is none, and does not say whom it awaits.
func (g *Game) readOffer(hosts *far.Offer) stored.Offer {
	if hosts == nil || !hosts.Verb.IsOffer() {
		return stored.Offer{}
	}
	by, found := g.seatedSide(hosts.By)
	if !found {
		return stored.Offer{}
	}
	return stored.Offer{Verb: hosts.Verb, By: by}
}

func (g *Game) seatedSide(name string) (side engine.Side, found bool) {
	for _, side := range g.seated() {
		if g.name(side) == name {
			return side, true
		}
	}
	return engine.Nobody, false
}

// takeHostsClocks sets the clocks, which a guest only shows. They run on until the host says otherwise.
func (g *Game) takeHostsClocks() {
	c, h := &g.clock, g.hostsGame()
	if h == nil || g.Rules.Clock.Time == 0 || g.Over() {
		return
	}
	seconds := func(n int) time.Duration { return time.Duration(min(max(n, 0), 1<<20)) * time.Second }
	wasRunning := c.running
	c.running, c.startedAt = false, g.Top.Now
	for _, heard := range h.Clocks {
		side, found := g.seatedSide(heard.Side)
		if !found {
			continue
		}
		c.Left[c.index(side)] = seconds(heard.Left)
		if heard.Running {
			c.running, c.side, c.Delay = true, side, seconds(heard.Delay)
		}
	}
	if wasRunning && !c.running { // so that the game shows them when it is parked
		g.saveClock()
	}
}

// awaitingHost: a guest has nothing to do until the host says more, but perhaps to use the cube.
type awaitingHost struct{ inertPhase }

// needsHost reports whether a guest's game is in that phase.
func (g *Game) needsHost() bool {
	isUndecided := g.Chosen == nil && !g.occupantToMove().ByHand()
	_, over := g.Result()
	awaitsItsWord := !g.Led || g.Unheard || over
	return awaitsItsWord || g.isUnspun() || isUndecided
}

func (g *Game) guestMayDecide(verb far.Verb) bool { return g.isLevelWithHost() && g.guestMay(verb) }

func (awaitingHost) do(g *Game, c command.Command) {
	if verb := far.Verb(c.Verb); g.guestMayDecide(verb) { // spin, double, take and drop have the same names in both
		g.tellHost(verb)
	}
}

func (awaitingHost) buttons(g *Game, b *situation.Buttons) {
	switch {
	case g.guestMayDecide(far.Spin):
		b[hw.OK].Press, b[hw.Next].Press = command.Spin, command.Double
	case g.guestMayDecide(far.Take):
		b[hw.OK].Press, b[hw.Back].Press = command.Take, command.Drop
	case g.guestMay(far.Call):
		b[hw.OK].Press = command.CallHost
	}
}

func (awaitingHost) needsOK(g *Game) bool {
	return g.guestMayDecide(far.Spin) || g.guestMayDecide(far.Take)
}

func (awaitingHost) describe(g *Game, s *situation.Situation) {
	isPlaying := g.isLevelWithHost() && g.guest.host.Status == far.Playing
	switch {
	case g.hostHasPutItAway():
		askFor(s, situation.HostPutAway)
	case !g.Led && len(g.Leads) > 0:
		s.Turn, s.ForLead = g.arrows.spinner, true
		askFor(s, situation.Lead)
	case g.Doubled():
		if askFor(s, situation.Doubled) {
			s.Turn = g.decider()
		}
	case g.guestMayDecide(far.Spin):
		askFor(s, situation.SpinDue)
	case isPlaying && g.Led && g.Far.Plays(g.decider()):
		askFor(s, situation.FarTurn)
	default:
		askFor(s, situation.HostsTurn)
	}
}
