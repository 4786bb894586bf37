package live

import (
	"slices"

	"parlour/engine"
	"parlour/internal/play/far"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// FarGameOf describes a stored game with a far seat, while it is not on the table.
func FarGameOf(g *stored.Game) *situation.FarGame {
	f := farGameOf(g, playsOf(g))
	f.Clocks = ClocksOf(g, g.Times)
	return f
}

func farGameOf(g *stored.Game, plays []situation.Play) *situation.FarGame {
	f := &situation.FarGame{
		Far: g.Far, Status: statusOf(g), Revision: g.Revision(), TakeBacks: g.TakeBacks, HostsRevision: g.HostsRevision,
		Game: g.Game, Rules: g.Rules, Names: g.Names,
		Number: g.Number, MatchAtStart: g.MatchAtStart, Match: g.Outcome(),
		Start: engine.Public(g.Start), Position: engine.Public(g.Position()),
		Leads: g.Leads, Led: g.Led, Moves: plays, Doubles: slices.Clone(g.Doubles),
		Spin: g.Spin(len(g.Moves)), Offer: g.Offer, Declined: g.Declined,
		Winner: g.Winner, Ending: g.Ending, Points: g.Points,
	}
	if g.Chosen != nil && !g.Over() {
		f.Chosen = new(situation.PlayOf(g.Position(), f.Spin, *g.Chosen))
	}
	if secret, ok := g.Position().(engine.Secret); ok && g.SecretIsRevealed() {
		f.Field, f.FieldPieces = secret.Reveal()
	}
	return f
}

func statusOf(g *stored.Game) far.Status {
	switch {
	case !g.Waits():
		return far.Over
	case g.Parked:
		return far.Parked
	case g.Over():
		return far.BetweenGames
	case g.Paused:
		return far.Paused
	case g.Restoring, g.Returning:
		return far.Arranging
	}
	return far.Playing
}

// describeFar adds what only a game with a far seat has to show.
func (g *Game) describeFar(s *situation.Situation) {
	f := farGameOf(g.records, g.plays)
	f.CameAt, f.Clocks, f.AsksTable = g.cameAt, s.Clocks, g.asksAboutOffer()
	f.Presence, f.Due = map[engine.Side]far.Presence{}, map[engine.Side][]far.Verb{}
	for _, side := range g.Far.Sides {
		switch {
		case g.guest.isAway:
			f.Presence[side] = far.Away
		case g.Far.Guest:
			f.Presence[side] = far.Here
		default:
			f.Presence[side], f.Due[side] = g.presenceOf(side), g.due(side)
		}
	}
	if g.Far.Guest {
		f.WantsHost = !g.Over() || g.ResultIsFresh()
		f.Order, f.ReadyFor, f.Doubt = g.orderForHost(), g.readyFor(), g.guest.doubt
		if h := g.hostsGame(); h != nil {
			f.Offer, f.Declined = g.readOffer(h.Offer), g.readOffer(h.Declined)
		}
	}
	s.Far, s.AgainstFar = f, true
	if _, hasSecret := g.Start.(engine.Secret); hasSecret && g.Far.Guest {
		g.hideGuesses(s)
	}
}

// hideGuesses leaves dark the pawns whose colours the host has yet to tell.
func (g *Game) hideGuesses(s *situation.Situation) {
	isGuess := func(placement.Standing) bool { return g.tablesSide() == engine.Nobody }
	if n := len(g.Moves) - 1; g.Unheard {
		steps := g.Moves[n].Steps
		isGuess = func(pawn placement.Standing) bool { return pawn.Spot == steps[len(steps)-1].To }
		s.Position = engine.Public(g.At(n))
	}
	s.Pieces, s.Frozen = slices.DeleteFunc(s.Pieces, isGuess), slices.DeleteFunc(s.Frozen, isGuess)
	if !g.SecretIsRevealed() {
		s.Ending.Field = nil
	}
}
