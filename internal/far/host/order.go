package host

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"time"

	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// Refusal is why a request has done nothing.
type Refusal struct {
	Code string `json:"code"`
	Text string `json:"text"` // for the player: the cause and the cure
}

func (r *Refusal) Error() string { return r.Text }

// The codes of refusals.
const (
	WrongLink   = "wrong-link"
	Ended       = "ended"
	Late        = "late"
	NotDue      = "not-due"
	Illegal     = "illegal"
	Malformed   = "malformed"
	TooFast     = "too-fast"
	Unavailable = "unavailable"
)

// Order passes an order to the table, or returns a *Refusal. The table checks it again, as the game may move on in
// between, so only a later state shows that it has been carried out.
func (s *Seat) Order(o far.Order) error {
	current := s.host.shown.Load()
	look := s.lookAt(current, 0)
	if err := refusalOf(o, look); err != nil {
		return err
	}
	if o.Verb == far.Call {
		return s.call(current, look)
	}
	if o.Verb == far.Move { // the table is given our own words for it, and none of his
		move, legal := far.FindMove(look.Game.Position, look.Game.Spin, o.Move)
		if !legal {
			return &Refusal{Illegal, fmt.Sprintf("%.40q is not a legal move here: choose another.", o.Move)}
		}
		o.Move = look.Game.Position.Notate(move)
	} else {
		o.Move = ""
	}
	s.queue(command.Command{Verb: command.Far, Side: look.State.Side, Far: command.FarNews{Order: o}})
	return nil
}

func refusalOf(o far.Order, look Look) error {
	state := look.State
	switch {
	case !slices.Contains(far.Verbs, o.Verb):
		return &Refusal{Malformed, fmt.Sprintf("%.20q is not an order: give one of those that the state lists as due.", o.Verb)}
	case state.Status == far.Over || state.Status == far.Gone:
		return &Refusal{Ended, "That game has ended: ask the table's players for a new link."}
	case o.Revision != state.Revision:
		return &Refusal{Late, "The game has moved on since you saw it: look at it again."}
	case !slices.Contains(state.Due, o.Verb):
		return &Refusal{NotDue, "You cannot do that now: " + whyNotDue(state) + "."}
	}
	return nil
}

func whyNotDue(state far.State) string {
	switch {
	case state.Status == far.Parked, state.Status == far.PutAway:
		return "the table has put the game away, so ask it to go on"
	case state.Status != far.Playing:
		return "wait for the players at the table"
	case state.Chosen != "":
		return "a move has yet to be carried out at the table"
	case state.Offer != nil:
		return "an offer is waiting for its answer"
	}
	return "wait for your turn, or for the next move"
}

// call puts a request to the people at the table, as a phone on its own network could.
func (s *Seat) call(current *shown, look Look) error {
	asked := current.LastRequest
	if asked.Answer == situation.Awaited && asked.Choices.Invitation == s.invitation.ID {
		return nil
	}
	if current.RequestsClosed {
		return &Refusal{TooFast, "The table has another request, or has just refused one: try again in half a minute."}
	}
	if wait := s.spendCall(current.visits); wait > 0 {
		return &Refusal{TooFast, fmt.Sprintf("You have asked the table already: try again in %.0f min, or tell its players.", math.Ceil(wait.Minutes()))}
	}
	choices := s.choices
	if look.State.Status == far.Parked {
		var err error
		form := url.Values{"game": {look.State.Game}, "resume": {"true"}, "invitation": {s.invitation.ID}}
		if choices, err = command.ParseChoices(form); err != nil {
			return err
		}
	}
	s.queue(command.Command{Verb: command.Propose, Choices: choices})
	return nil
}

// calls spaces out a seat's calls that come to nothing, since each takes the buttons from the people at the table.
type calls struct {
	nextAt, rest time.Duration
	visits       int // as in shown. A game that has come to the table since may have been an answer
}

// The rest after a call doubles each time, between these.
const (
	shortestRest = time.Minute
	longestRest  = time.Hour
)

// spendCall says how long the seat must wait to call. If that is not at all, it counts a call.
func (s *Seat) spendCall(visits int) (wait time.Duration) {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	c, now := &s.calls, s.host.time()
	if c.visits != visits {
		*c = calls{visits: visits}
	}
	if now < c.nextAt {
		return c.nextAt - now
	}
	c.rest = min(max(2*c.rest, shortestRest), longestRest)
	c.nextAt = now + c.rest
	return 0
}

// queue leaves a command for the loop, unless the same one is there. The seat's allowance bounds the rest.
func (s *Seat) queue(c command.Command) {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	if !slices.Contains(s.host.ordered, c) {
		s.host.ordered = append(s.host.ordered, c)
	}
}
