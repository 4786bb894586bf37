package host

import (
	"context"
	"net/url"
	"slices"
	"sync"
	"time"

	"parlour/engine"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
)

// Seat is one link's place at the table. Any number of browsers and tables may share it.
type Seat struct {
	host       *Host
	invitation links.Invitation
	name       string           // as in links.Link
	choices    *command.Choices // that he was invited to, or nil if they are not known

	// The host's mu guards these.
	browserHereUntil, tableHereUntil time.Duration
	table                            far.Query // what his table last said
	calledAt                         time.Duration
	isSilent                         bool // see far.Silent; it lasts until his next call
	allowance
	calls calls

	// searching guards these, and is held while the disk is read.
	searching sync.Mutex
	finished  map[int]*situation.FarGame // what Finished has found, by the number that was asked for
	visits    int                        // as in shown. When that changes, a game may have finished, so the disk is read again
	hasBegun  bool
}

func newSeat(h *Host, invitation links.Invitation, link links.Link) *Seat {
	s := &Seat{host: h, invitation: invitation, name: link.Seat, hasBegun: invitation.Begun}
	if form, err := url.ParseQuery(invitation.Choices); err == nil {
		s.choices, _ = command.ParseChoices(form)
	}
	return s
}

// Look is a seat's game at one moment.
type Look struct {
	State far.State
	Game  *situation.FarGame // nil if it is Gone
	Side  engine.Side        // the seat's own; Nobody until the game settles it
}

// Ready reports whether the table has started. Until it has, a seat knows nothing of its game.
func (h *Host) Ready() bool { return h.shown.Load().Situation != nil }

// Look returns the game as it is now, and counts as a sign of life.
func (s *Seat) Look(q far.Query) Look {
	s.noteCall(q)
	return s.Peek(q)
}

// Peek is like Look, but is no sign of life.
func (s *Seat) Peek(q far.Query) Look { return s.lookAt(s.host.shown.Load(), q.Number) }

// Await is like Look, but first waits until the state's tag is not q.After, far.PollTime has passed or ctx ends.
func (s *Seat) Await(ctx context.Context, q far.Query) Look {
	s.noteCall(q)
	ctx, cancel := context.WithTimeout(ctx, far.PollTime)
	defer cancel()
	for {
		current := s.host.shown.Load()
		look := s.lookAt(current, q.Number)
		if look.State.Tag != q.After {
			return look
		}
		select {
		case <-current.replaced:
		case <-ctx.Done():
			return look
		}
	}
}

func (s *Seat) noteCall(q far.Query) {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	s.calledAt, s.isSilent = s.host.time(), false
	until := s.calledAt + far.AwayTime
	if q.Guest {
		s.tableHereUntil, s.table = until, q
	} else {
		s.browserHereUntil = until
	}
}

func (s *Seat) lookAt(current *shown, number int) Look {
	g := s.gameIn(current, number)
	side := s.sideIn(g)
	if g != nil && g.Status.HasBegun() && side == engine.Nobody { // the pieces were set up without his seat
		g = nil
	}
	return Look{stateOf(g, side), g, side}
}

// sideIn is the side that the seat plays in a game, or Nobody.
func (s *Seat) sideIn(g *situation.FarGame) engine.Side {
	if g == nil {
		return engine.Nobody
	}
	i := slices.IndexFunc(g.Sides, func(side engine.Side) bool { return s.name == "" || g.Game.Sides[side].Name == s.name })
	if i < 0 {
		return engine.Nobody
	}
	return g.Sides[i]
}

// gameIn finds the seat's game wherever it is: on the table, on its shelf, on the disk or yet to begin. A guest that
// is still at an earlier game of the match gets that one.
func (s *Seat) gameIn(latest *shown, number int) *situation.FarGame {
	s.searching.Lock()
	defer s.searching.Unlock()
	if s.finished == nil || s.visits != latest.visits {
		s.finished, s.visits = map[int]*situation.FarGame{}, latest.visits
	}
	current := latest.Situation
	if g := gameOf(current, s.invitation.ID); g != nil {
		s.noteBegun(current)
		if number == 0 || number >= g.Number {
			return g
		}
		return s.find(number)
	}
	isChosen := current != nil && current.Chosen != nil && current.Chosen.Invitation == s.invitation.ID
	if isChosen && !s.hasBegun {
		return invitedTo(current.Chosen, far.Invited)
	}
	last := s.find(0)
	switch {
	case last != nil && 0 < number && number < last.Number:
		return s.find(number)
	case last == nil && !s.hasBegun && s.choices != nil:
		return invitedTo(s.choices, far.PutAway)
	}
	return last
}

// find looks on the disk, but not twice for the same game. The caller holds s.searching.
func (s *Seat) find(number int) *situation.FarGame {
	g, known := s.finished[number]
	if known {
		return g
	}
	if found := s.host.Finished(s.invitation.ID, number); found != nil && found.Over() {
		g = live.FarGameOf(found)
		if number != 0 { // a later game has followed it
			g.Status = far.BetweenGames
		}
	}
	s.finished[number] = g
	return g
}

// noteBegun stores that the link has been used, so that it invites to no second game. The caller holds s.searching.
func (s *Seat) noteBegun(current *situation.Situation) {
	if s.hasBegun {
		return
	}
	s.hasBegun = true
	s.host.inviting.Lock()
	defer s.host.inviting.Unlock()
	if invitation, found, _ := s.host.Links.Get(s.invitation.ID); found && !invitation.Begun {
		invitation.Begun = true
		s.host.Links.Put(invitation, current.Invitations()) // if this fails, the game's own file still says so
	}
}
