package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
	"parlour/internal/play/live"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// This file passes news from elsewhere to the game that it is for. Nobody has touched the table, so it closes no
// dialog and changes no mode. The exception is a host's first answer, which the people at the table have asked for.

const (
	joinTime        = 30 * time.Second // how long a host has to answer a guest's first call
	joinFailureTime = 15 * time.Second // how long the table then says why it has not joined
)

// gameHolder is a mode that may have a game on the table.
type gameHolder interface{ heldGame() *live.Game }

func (p *playing) heldGame() *live.Game { return p.game }
func (l *lobby) heldGame() *live.Game   { return l.result }

// farGame is the game with a far seat that is in play or shows its result, or nil.
func (t *Table) farGame() *live.Game {
	if holder, ok := t.mode.(gameHolder); ok {
		if g := holder.heldGame(); g != nil && g.Far.Exists() {
			return g
		}
	}
	return nil
}

func (t *Table) hearFar(c command.Command) {
	if g := t.farGame(); g != nil {
		g.HearFar(c.Side, c.Far)
	}
}

func (t *Table) hearHost(news command.HostNews) {
	state := news.State
	if call, isCalling := t.dialog.(*joining); isCalling && call.Joining == (situation.Joining{Invitation: news.Invitation}) {
		call.hear(state)
		return
	}
	if match := t.shelf.ofInvitation(news.Invitation); match != nil && hasLeft(state, match.continues) {
		t.shelf.endUnfinished(match.continues, stored.GivenUp)
	}
	g := t.farGame()
	if g == nil || !g.Far.Guest || g.Far.Invitation != news.Invitation {
		return
	}
	if state != nil && g.WaitsForAnotherStart(state) && t.refusalOf(state) == "" {
		g.Withdraw()
		t.beginAsGuest(news.Invitation, state)
		return
	}
	g.HearHost(state)
}

// hasLeft reports whether a host has left a match after a game that its guest has finished too.
func hasLeft(host *far.State, g *stored.Game) bool {
	hostHasEnded := host != nil && host.Status == far.Over
	return hostHasEnded && g.Over() && host.Number() == g.Number
}

// ofInvitation is the far game or match that has an invitation, or nil.
func (s *shelf) ofInvitation(invitation string) *setUp {
	for _, setup := range slices.Backward(s.games) {
		if f := setup.continues.Far; f.Exists() && f.Invitation == invitation {
			return setup
		}
	}
	return nil
}

// describeFar lists the far games on the shelf. Each is described again only once it has changed.
func (s *shelf) describeFar() (games []*situation.FarGame) {
	for _, setup := range s.games {
		g := setup.continues
		if !g.Far.Exists() {
			continue
		}
		if setup.far == nil || (setup.far.Status == far.Parked) != g.Parked {
			setup.far = live.FarGameOf(g)
		}
		games = append(games, setup.far)
	}
	return games
}

// resumeInvitation continues a far game from the shelf, and reports whether the table has it, there or in play.
func (t *Table) resumeInvitation(invitation string) (found bool) {
	if setup := t.shelf.ofInvitation(invitation); setup != nil {
		t.resume(setup, referee.Verdict{})
		return true
	}
	g := t.farGame()
	return g != nil && !g.Over() && g.Far.Invitation == invitation
}

// join calls the host of a link, unless the table has its game already.
func (t *Table) join(invitation string) {
	if !t.resumeInvitation(invitation) {
		t.ask(&joining{t: t, Joining: situation.Joining{Invitation: invitation}, until: t.top.Now + joinTime})
	}
}

// joining is the dialog that waits for a host's first answer, and then says if that is of no use.
type joining struct {
	t *Table
	situation.Joining
	until time.Duration
}

func (d *joining) hear(state *far.State) {
	if failure := d.t.refusalOf(state); failure != "" {
		d.fail(failure)
	} else {
		d.t.beginAsGuest(d.Invitation, state)
	}
}

func (d *joining) fail(failure situation.JoinFailure) {
	tabletop.Update(d.t.top, &d.Failure, failure)
	d.until = d.t.top.Now + joinFailureTime
}

func (d *joining) stands() bool {
	if d.Failure == "" && d.t.top.Now >= d.until {
		d.fail(situation.NoAnswer)
	}
	return d.t.top.Now < d.until
}

func (*joining) buttons() (b situation.Buttons) {
	b[hw.Back].Press = command.StopJoining
	return b
}

func (*joining) answer(command.Verb) (command.Command, bool) { return command.Command{}, true }

func (d *joining) describe(s *situation.Situation) {
	s.Code, s.Joining = situation.JoinsHost, d.Joining
}

// refusalOf says why the table cannot be the guest of a host's game. It is empty if it can.
func (t *Table) refusalOf(state *far.State) situation.JoinFailure {
	switch {
	case state == nil:
		return situation.NoAnswer
	case state.Status == far.Gone:
		return situation.WrongLink
	case state.Status == far.Over:
		return situation.AlreadyOver
	}
	lineup, err := live.ReadHostsLineup(state)
	if err != nil {
		return situation.MakesNoSense
	}
	if _, isAvailable := t.playable(lineup.Game); !isAvailable {
		return situation.NotOnOffer
	}
	return ""
}

// beginAsGuest begins a copy of a host's game, which refusalOf has allowed. Play waits until its pieces stand.
func (t *Table) beginAsGuest(invitation string, state *far.State) {
	hosts, _ := live.ReadHostsLineup(state)
	hosts.Far.Invitation = invitation
	p, _ := t.playable(hosts.Game)
	history := engine.History{Game: hosts.Game, Start: hosts.Start}
	if houserules.NeedsSecret(hosts.Game, hosts.Start) { // any guess will do, until the host shows a colour
		history.Start = t.Chance.Shuffle(hosts.Game, hosts.Start, hosts.Rules)
	}
	t.putInPlay(nil, func() *live.Game {
		g := t.beginOn(t.top.NewMat(p.Placement, &history, nil), history, hosts.Lineup)
		g.AwaitPieces()
		g.HearHost(state)
		return g
	})
}
