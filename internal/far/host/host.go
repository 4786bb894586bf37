// Package host answers a table's far players, whether they are browsers or other tables.
//
// It stands beside the table's loop. The loop shows it each situation, and collects its commands: the far players'
// orders, and news of who is there. Every request is answered from the latest situation, so none delays the lights.
package host

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"parlour/engine"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

const (
	// silentTime is how long a far player's clock runs with no call from him, and so the most that a drop can cost.
	silentTime = 5 * time.Second

	// steadyTime is the least time between a far player's comings, since each can start a clock and so cause a write.
	steadyTime = 250 * time.Millisecond
)

// Options are what a host is made of.
type Options struct {
	Links    *links.File
	Finished Finished
}

// Host is a table as its far players see it. It is safe for concurrent use.
type Host struct {
	Options
	now   atomic.Int64 // the loop's time
	shown atomic.Pointer[shown]

	// inviting keeps two changes of an invitation from undoing each other. It is held while the disk is written.
	inviting sync.Mutex

	mu      sync.Mutex // never held while waiting; the loop does not wait for it
	seats   map[string]*Seat
	ordered []command.Command // for the loop to collect

	// Only the loop uses these.
	told  map[engine.Side]told // the presence of each far side, as the table was last told it
	visit visit                // the latest
}

// shown is a situation, with a way to wait for the next.
type shown struct {
	*situation.Situation
	replaced chan struct{}
	visits   int // counts the far games that have come to the table, any of which may since have finished
}

type told struct {
	far.Presence
	at time.Duration

	clockStillAt time.Duration // when his clock was last seen at rest
}

// visit is a game's stay on the table.
type visit struct {
	invitation string
	cameAt     time.Duration
}

// New returns the host of a table that has yet to start.
func New(o Options) *Host {
	h := &Host{Options: o, seats: map[string]*Seat{}, told: map[engine.Side]told{}}
	h.shown.Store(&shown{replaced: make(chan struct{})})
	return h
}

func (h *Host) time() time.Duration { return time.Duration(h.now.Load()) }

// Show is for the loop. It takes a situation whose records have been saved.
func (h *Host) Show(s *situation.Situation) {
	last := h.shown.Load()
	if last.Situation == s {
		return
	}
	next := &shown{s, make(chan struct{}), last.visits}
	if isHosted(s.Far) && h.visit != (visit{s.Far.Invitation, s.Far.CameAt}) {
		h.visit = visit{s.Far.Invitation, s.Far.CameAt}
		h.Retell()
		next.visits++
	}
	h.shown.Store(next)
	close(last.replaced)
}

// Retell is for the loop. It has the table told again who is there.
func (h *Host) Retell() { clear(h.told) }

// Close does nothing. A request that is being held ends with its context.
func (*Host) Close() {}

// Commands is for the loop. It returns what the table is to be told now, and never waits.
func (h *Host) Commands(now time.Duration) (commands []command.Command) {
	h.now.Store(int64(now))
	if !h.mu.TryLock() {
		return nil
	}
	defer h.mu.Unlock()
	if s := h.shown.Load(); s.Situation != nil && s.InPlay && isHosted(s.Far) {
		commands = h.changesOfPresence(now, s.Far)
	}
	commands, h.ordered = append(commands, h.ordered...), nil
	return commands
}

func isHosted(g *situation.FarGame) bool { return g != nil && !g.Guest }

func (h *Host) changesOfPresence(now time.Duration, g *situation.FarGame) (commands []command.Command) {
	for _, side := range g.Sides {
		last := h.told[side]
		if last.Presence == "" || !clockRuns(g, side) {
			last.clockStillAt = now
			h.told[side] = last
		}
		presence := h.presenceOf(now, g, side, last.clockStillAt)
		flickers := last.Presence != "" && presence == far.Here && now-last.at < steadyTime
		if presence != last.Presence && !flickers {
			h.told[side] = told{presence, now, last.clockStillAt}
			commands = append(commands, command.Command{Verb: command.Far, Side: g.Game.Sides[side].Name, Far: command.FarNews{Presence: presence}})
		}
	}
	return commands
}

func clockRuns(g *situation.FarGame, side engine.Side) bool {
	return slices.ContainsFunc(g.Clocks, func(c situation.Clock) bool { return c.Side == side && c.Running })
}

// presenceOf says whether a side's player is there. If he has both a table and a browser, the table counts, as it is
// there that pieces take time to move. The caller holds h.mu.
func (h *Host) presenceOf(now time.Duration, g *situation.FarGame, side engine.Side, clockStillAt time.Duration) far.Presence {
	for _, seat := range h.seats {
		if seat.invitation.ID != g.Invitation || seat.sideIn(g) != side {
			continue
		}
		hasTable, hasBrowser := now < seat.tableHereUntil, now < seat.browserHereUntil
		seat.isSilent = seat.isSilent || now-max(seat.calledAt, clockStillAt) >= silentTime
		switch {
		case hasTable && !seat.table.Disagrees && seat.table.ReadyFor != g.Revision:
			return far.Busy
		case hasTable && seat.table.Disagrees && !hasBrowser:
			return far.Disagrees
		case (hasTable || hasBrowser) && seat.isSilent:
			return far.Silent
		case hasTable || hasBrowser:
			return far.Here
		}
	}
	return far.Away
}

// ErrNoSuchLink is the answer to a secret that is mistyped, guessed or long out of use.
var ErrNoSuchLink = errors.New("the table does not know that link: check that you have all of it, or ask its players for it again")

// Seat finds the seat that a link's secret is for.
func (h *Host) Seat(text string) (*Seat, error) {
	secret, wellFormed := links.ReadSecret(text)
	if !wellFormed {
		return nil, ErrNoSuchLink
	}
	invitation, found, err := h.Links.Find(func(i links.Invitation) bool {
		_, has := i.LinkWith(secret)
		return has && i.Host == ""
	})
	if err != nil {
		return nil, err
	} else if !found {
		return nil, ErrNoSuchLink
	}
	link, _ := invitation.LinkWith(secret)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.seats[secret] == nil {
		h.seats[secret] = newSeat(h, invitation, link)
	}
	return h.seats[secret], nil
}
