// Package guest makes a table the far player of another. It calls the same routes as a browser does.
//
// It stands beside the table's loop, and the loop drives it. The situation says which game wants its host and what the
// host is to be told. This package repeats that until the situation says otherwise, and hands the table each new state.
package guest

import (
	"time"

	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

const (
	// pollTime is how long an answer is waited for.
	pollTime = far.PollTime + 5*time.Second

	// probeTime is the same after a poll has been lost. The host is then asked to answer at once.
	probeTime = 8 * time.Second

	pollRest  = 60 * time.Millisecond // between polls, so that a host which never waits cannot keep the table busy
	retryTime = 2 * time.Second       // after a failure, and between two sendings of an order

	// regressAnswers is how often running a host must insist on an earlier revision. One such answer is only a late one. If they go
	// on, the host has lost something, and the table must see whether it can follow.
	regressAnswers = 6
)

// Options are what a guest is made of.
type Options struct {
	Links   *links.File
	Caller  Caller
	Enabled func() bool // optional; while it is false, nobody is called. It must not wait
}

// Caller makes requests. Its methods never wait.
type Caller interface {
	// Poll asks for the state, and sends one Answer on a channel that has room for it, unless it is cancelled.
	Poll(to Destination, q far.Query) (answer <-chan Answer, cancel func())

	// Send gives an order. Only a later state shows whether it arrived.
	Send(to Destination, o far.Order)
}

// Destination finds an invitation's host and secret. It may wait for the disk.
type Destination func() (host, secret string, err error)

// Answer is what a poll has brought.
type Answer struct {
	State *far.State // nil if the poll failed; Gone if the link is not known
}

// Guest is a table's line to a host. Prepare is for any goroutine, and the rest for the loop.
type Guest struct {
	Options
	shown *situation.Situation
	line  *line // nil while no game wants its host

	pasted pastedLinks
}

// line is the calls for one invitation.
type line struct {
	invitation string
	to         Destination

	answer  <-chan Answer // nil between polls
	cancel  func()
	asked   far.Query
	pollAt  time.Duration // when the next poll may begin, or the present one began
	heardAt time.Duration
	probes  bool // the last poll was lost

	latest         *far.State
	earlierAnswers int // how many in a row have had an earlier revision

	// What the table was last told.
	told     *far.State
	toldAway bool
	toldTo   listener

	sent   far.Order
	sentAt time.Duration
}

// listener tells one stay of a game on the table from another. A game that comes back has forgotten its host's state.
type listener struct {
	joining bool
	cameAt  time.Duration
	number  int
}

// New returns a guest that is calling nobody.
func New(o Options) *Guest { return &Guest{Options: o} }

// Show takes a situation whose records have been saved.
func (g *Guest) Show(s *situation.Situation) {
	g.shown = s
	if s != nil {
		g.pasted.asked.Store(s.LastRequest.Choices)
	}
}

// Retell has the table told the host's state again.
func (g *Guest) Retell() {
	if g.line != nil {
		g.line.told, g.line.toldAway = nil, false
	}
}

// Close hangs up.
func (g *Guest) Close() {
	if g.line != nil {
		g.line.hangUp()
		g.line = nil
	}
}

// Commands makes any call that is due, and returns what the table is to be told now. It never waits.
func (g *Guest) Commands(now time.Duration) []command.Command {
	invitation, game := wanted(g.shown)
	if g.line != nil && g.line.invitation != invitation {
		g.Close()
	}
	if invitation == "" {
		return nil
	}
	if g.line == nil {
		g.line = &line{invitation: invitation, to: g.destination(invitation, g.shown.Invitations()), heardAt: now}
	}
	l := g.line
	l.takeAnswer(now, game)
	if g.Enabled == nil || g.Enabled() {
		l.poll(now, g.Caller, game)
		l.send(now, g.Caller, game)
	} else {
		l.hangUp()
	}
	if news, isNew := l.news(now, game); isNew {
		return []command.Command{{Verb: command.Host, Host: news}}
	}
	return nil
}

// wanted is the invitation whose host the table wants to hear, if any. Its game is nil until it has been joined.
// A parked game wants nobody.
func wanted(s *situation.Situation) (invitation string, game *situation.FarGame) {
	switch {
	case s == nil:
		return "", nil
	case s.Joining.Invitation != "" && s.Joining.Failure == "":
		return s.Joining.Invitation, nil
	case s.Far != nil && s.Far.Guest && s.Far.WantsHost:
		return s.Far.Invitation, s.Far
	}
	for _, g := range s.FarWaiting {
		if g.Guest && g.Status == far.BetweenGames {
			return g.Invitation, g
		}
	}
	return "", nil
}

func (l *line) hangUp() {
	if l.answer != nil {
		l.cancel()
		l.answer = nil
	}
}

func (l *line) takeAnswer(now time.Duration, game *situation.FarGame) {
	select {
	case a := <-l.answer:
		l.hangUp()
		if a.State == nil {
			l.pollAt, l.probes = now+retryTime, true
			return
		}
		l.pollAt, l.heardAt, l.probes = l.pollAt+pollRest, now, false
		if a.State.Status == far.Gone { // that is answered at once, and will not change
			l.pollAt = now + pollTime
		}
		l.keep(now, a.State, game)
	default:
	}
}

// keep makes a state the latest, unless it is only an old one that has come late.
func (l *line) keep(now time.Duration, state *far.State, game *situation.FarGame) {
	reached := 0
	if l.latest != nil {
		reached = l.latest.Revision
	} else if game != nil {
		reached = game.HostsRevision
	}
	if state.Revision < reached && l.earlierAnswers+1 < regressAnswers {
		l.earlierAnswers++
		l.pollAt = max(l.pollAt, now+retryTime)
		return
	}
	l.latest, l.earlierAnswers = state, 0
}

// poll keeps one request for the state open. It asks afresh if it has something else to say of this table.
func (l *line) poll(now time.Duration, caller Caller, game *situation.FarGame) {
	patience := pollTime
	if l.probes {
		patience = probeTime
	}
	if l.answer != nil && now-l.pollAt >= patience {
		l.hangUp()
		l.probes = true
	}
	q := far.Query{Guest: true}
	if l.latest != nil && !l.probes {
		q.After = l.latest.Tag
	}
	if game != nil {
		q.Number, q.ReadyFor, q.Disagrees = game.Number, game.ReadyFor, game.Doubt != ""
	}
	if l.answer != nil && q != l.asked {
		l.hangUp()
		l.pollAt += pollRest
	}
	if l.answer == nil && now >= l.pollAt {
		l.asked, l.pollAt = q, now
		l.answer, l.cancel = caller.Poll(l.to, q)
	}
}

func (l *line) send(now time.Duration, caller Caller, game *situation.FarGame) {
	if game == nil || game.Order == (far.Order{}) {
		return
	}
	if game.Order != l.sent || now-l.sentAt >= retryTime {
		l.sent, l.sentAt = game.Order, now
		caller.Send(l.to, game.Order)
	}
}

// news is what the table has yet to be told.
func (l *line) news(now time.Duration, game *situation.FarGame) (news command.HostNews, isNew bool) {
	to := listener{joining: true}
	if game != nil {
		to = listener{cameAt: game.CameAt, number: game.Number}
	}
	if to != l.toldTo {
		l.toldTo, l.told, l.toldAway = to, nil, false
	}
	news.Invitation = l.invitation
	switch {
	case now-l.heardAt >= far.AwayTime:
		isNew, l.toldAway, l.told = !l.toldAway, true, nil
		return news, isNew
	case l.latest == nil, l.latest == l.told:
		return news, false
	}
	isNew = l.told == nil || !onlyTimeHasPassed(l.told, l.latest)
	l.told, l.toldAway = l.latest, false
	news.State = withoutKnownMoves(l.latest, game)
	return news, isNew
}
