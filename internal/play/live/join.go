package live

import (
	"errors"
	"slices"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/engine/touche"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
	"parlour/internal/play/stored"
)

// HostsLineup is how a host's game begins.
type HostsLineup struct {
	Game  *engine.Game
	Start engine.Position // in Touché, it has yet to be given a field
	Lineup
}

// ReadHostsLineup checks what a host says of its game's beginning. The lineup leaves every side to the host, since the
// guest learns its own only when the game has begun there.
func ReadHostsLineup(h *far.State) (l HostsLineup, err error) {
	if l.Game, err = games.Find(h.Game); err != nil {
		return l, err
	}
	parse := l.Game.Parse
	if l.Game == touche.Game {
		parse = touche.ParseProblem
	}
	if l.Start, err = parse(h.Start); err != nil {
		return l, err
	}
	l.Start = engine.Public(l.Start)
	if l.Rules, err = houserules.Parse(h.Rules); err != nil {
		return l, err
	}
	l.Rules.Strips = touche.Strips{} // they only say how the host lays its field
	l.Rules = l.Rules.For(l.Game, l.Start)
	l.AgainstFar = true
	l.Far = stored.Far{Guest: true, Sides: houserules.Seated(l.Game, l.Start)}
	l.Names = map[engine.Side]string{}
	for _, side := range l.Far.Sides {
		if name, err := houserules.ParseName(h.Names[l.Game.Sides[side].Name]); err == nil && name != "" {
			l.Names[side] = name
		}
	}
	return l, l.readMatch(h.Match)
}

func (l *HostsLineup) readMatch(m *far.Match) error {
	if m == nil {
		return nil
	}
	owner := slices.IndexFunc(l.Game.Sides, func(p engine.Player) bool { return p.Name == m.Owner }) // or -1, which is Nobody
	l.Number = m.Number
	l.Match = engine.Match{Length: m.Length, Score: m.Score, Crawford: m.Crawford, Cube: m.Cube, Owner: engine.Side(owner)}
	if m.Number < 1 || m.Number > 2*houserules.MaxMatch {
		return errors.New("a match has no game of that number")
	}
	trial := stored.Game{History: engine.History{Game: l.Game, Start: l.Start}}
	return trial.Apply(stored.MatchRecord(l.Number, l.Match))
}

// WaitsForAnotherStart reports whether a guest's game has yet to begin at the host, which now has another in mind.
func (g *Game) WaitsForAnotherStart(h *far.State) bool {
	isInvitedOrBegun := h.Status == far.Invited || h.Status.HasBegun()
	hasYetToBegin := !g.Over() && g.tablesSide() == engine.Nobody
	return hasYetToBegin && isInvitedOrBegun && !g.BeganAs(h)
}

// Withdraw ends a game in which nothing has been played.
func (g *Game) Withdraw() { g.end(stored.UnfinishedRecord(stored.Withdrawn)) }

// BeganAs reports whether a host's game has this one's start, rules and score.
func (g *Game) BeganAs(h *far.State) bool {
	hosts, err := ReadHostsLineup(h)
	if err != nil || hosts.Game != g.Game {
		return false
	}
	sameTerms := hosts.Rules == g.Rules && hosts.Match == g.MatchAtStart
	return sameTerms && startText(g.Game, hosts.Start) == startText(g.Game, g.Start)
}

// startText writes a start without what the spins for the lead, or a guess at its secret, can change.
func startText(g *engine.Game, start engine.Position) string {
	if spinner, ok := start.(engine.Spinner); ok {
		start = spinner.Lead(houserules.Seated(g, start)[0])
	}
	return engine.Public(start).String()
}
