package far_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"time"

	"parlour/internal/far/guest"
	"parlour/internal/far/host"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// network carries the guest's calls to the host. It is the guest's Caller.
type network struct {
	*world
	isBad     bool          // it drops, delays and repeats
	downUntil time.Duration // it drops everything until then

	tamper func(*far.State) // if not nil, it changes each state on its way

	inFlight []delivery
	held     []*heldPoll
	old      [][]byte // some earlier answers, for repeating
	polls    int
	orders   int
}

type delivery struct {
	at      time.Duration
	arrive  func()
	arrived bool
}

// heldPoll is a request for the state that the host has yet to answer.
type heldPoll struct {
	by     *host.Host
	seat   *host.Seat
	query  far.Query
	until  time.Duration
	seen   *situation.Situation
	answer func(*far.State)
}

// carry delivers something once, later, never or twice.
func (n *network) carry(arrive func()) {
	if n.now < n.downUntil {
		return
	}
	if !n.isBad {
		n.inFlight = append(n.inFlight, delivery{at: n.now, arrive: arrive})
		return
	}
	const copies = "01111111111112"
	for range copies[n.luck.IntN(len(copies))] - '0' {
		longest := []time.Duration{tick, tick, tick, time.Second, time.Second, 5 * time.Second, 40 * time.Second}[n.luck.IntN(7)]
		n.inFlight = append(n.inFlight, delivery{at: n.now + time.Duration(n.luck.Int64N(int64(longest))), arrive: arrive})
	}
}

func (n *network) step() {
	for i := range len(n.inFlight) {
		if d := n.inFlight[i]; d.at <= n.now {
			n.inFlight[i].arrived = true
			d.arrive()
		}
	}
	n.inFlight = slices.DeleteFunc(n.inFlight, func(d delivery) bool { return d.arrived })
	n.held = slices.DeleteFunc(n.held, n.tryToAnswer)
}

// tryToAnswer does as Seat.Await does, and reports whether the poll is done with.
func (n *network) tryToAnswer(p *heldPoll) bool {
	if n.near.table == nil || n.near.host != p.by {
		return true
	}
	if p.seen == n.near.shown && n.now < p.until {
		return false
	}
	p.seen = n.near.shown
	state := p.seat.Peek(p.query).State
	if state.Tag == p.query.After && n.now < p.until {
		return false
	}
	p.answer(&state)
	return true
}

// seat is the one that a call reaches, or nil if the host is off or does not know the link.
func (n *network) seat(secret string) *host.Seat {
	if n.near.table == nil {
		return nil
	}
	seat, _ := n.near.host.Seat(secret)
	return seat
}

func (n *network) Poll(to guest.Destination, q far.Query) (<-chan guest.Answer, func()) {
	n.polls++
	answers := make(chan guest.Answer, 1)
	give := func(state *far.State) {
		if len(answers) == 0 {
			answers <- guest.Answer{State: state}
		}
	}
	_, secret, err := to()
	if err != nil {
		n.fail("the guest has no link: %v", err)
	}
	n.carry(func() {
		switch seat := n.seat(secret); {
		case n.near.table == nil:
			give(nil)
		case seat == nil:
			give(&far.State{Status: far.Gone})
		default:
			seat.Look(q)
			n.held = append(n.held, &heldPoll{by: n.near.host, seat: seat, query: q, until: n.now + far.PollTime, answer: func(state *far.State) {
				text := n.encode(state)
				n.carry(func() { give(guest.ReadState(text)) })
			}})
		}
	})
	return answers, func() {}
}

var namesTheField = regexp.MustCompile(`field=|"field"`)

// encode writes an answer. A bad network sometimes gives an old one in its place.
func (n *network) encode(state *far.State) []byte {
	text, _ := json.Marshal(state)
	if state.End == nil && namesTheField.Match(text) {
		n.fail("the field has left the host: %s", text)
	}
	if n.tamper != nil {
		state = guest.ReadState(text)
		n.tamper(state)
		text, _ = json.Marshal(state)
	}
	n.old = append(n.old[max(len(n.old)-10, 0):], text)
	if n.isBad && n.luck.IntN(40) == 0 {
		n.note("an old answer")
		return n.old[n.luck.IntN(len(n.old))]
	}
	return text
}

func (n *network) Send(to guest.Destination, o far.Order) {
	n.orders++
	_, secret, _ := to()
	n.send(secret, o)
}

func (n *network) send(secret string, o far.Order) {
	n.carry(func() {
		if seat := n.seat(secret); seat != nil {
			n.note("order %v: %v", o, seat.Order(o))
		}
	})
}
