// Package far is what the two ends of a far seat tell each other, as plain data. docs/formats.md has it as JSON.
//
//   - The host is the table where a game began. It alone holds the game, its clocks, its spins and its secret.
//   - A far player plays one of its sides from a browser, or from a guest: another table, which keeps a copy.
//   - An invitation names the game or match. It is no secret. Each far seat has a link, which is.
//   - The host gives out the whole public State, never a change. A far player answers it with an Order.
//   - A revision counts what has been decided in the game. An order that answers an earlier one does nothing.
package far

import (
	"net/url"
	"slices"
	"strconv"
	"time"
)

const (
	// PollTime is the longest that a host holds a request for the state.
	PollTime = 15 * time.Second

	// AwayTime is how long either end may be silent. It outlasts a poll, another that is lost, and a short drop.
	AwayTime = 45 * time.Second
)

// Verb is what an order does.
type Verb string

// The verbs.
const (
	Move   Verb = "move"
	Spin   Verb = "spin"
	Double Verb = "double"
	Take   Verb = "take"
	Drop   Verb = "drop"
	Resign Verb = "resign"

	// These three are offers, which the other players must agree to.
	Draw     Verb = "draw"
	TakeBack Verb = "take-back"
	Hints    Verb = "hints"

	Agree   Verb = "agree"
	Decline Verb = "decline"

	// Call asks the people at the host to bring back a game that they have put away.
	Call Verb = "call"
)

// Verbs lists them all.
var Verbs = []Verb{Move, Spin, Double, Take, Drop, Resign, Draw, TakeBack, Hints, Agree, Decline, Call}

// IsOffer reports whether a verb needs the other players' agreement.
func (v Verb) IsOffer() bool { return slices.Contains([]Verb{Draw, TakeBack, Hints}, v) }

// Order is what a far player wants done. It may be sent any number of times.
type Order struct {
	Revision int    `json:"revision"` // of the state that it answers
	Verb     Verb   `json:"verb"`
	Move     string `json:"move,omitzero"` // for Move, in the game's notation
}

// Presence is what the host knows of a far player. His clock runs only while he is Here.
type Presence string

// The presences.
const (
	Here      Presence = "here"
	Away      Presence = "away"      // nothing has been heard from him for a while
	Silent    Presence = "silent"    // nor for a few seconds of his clock's time, in which he would call every second
	Busy      Presence = "busy"      // hands at his table have yet to bring its board up to date
	Disagrees Presence = "disagrees" // his table cannot reconcile its game with the host's
)

// Presences lists them all.
var Presences = []Presence{Here, Away, Silent, Busy, Disagrees}

// Query is a far player's request for the state.
type Query struct {
	After string // the tag of the state that he has, if he would wait for another

	// The rest is for a guest.
	Guest     bool
	Number    int  // of the match's game that it is playing, or 0 for the latest
	ReadyFor  int  // the revision at which it waits for its own player, or 0
	Disagrees bool // as in the Presence
}

// Encode writes the query for an address.
func (q Query) Encode() string {
	form := url.Values{"after": {q.After}}
	if q.Guest {
		form.Set("ready", strconv.Itoa(q.ReadyFor))
		form.Set("number", strconv.Itoa(q.Number))
	}
	if q.Disagrees {
		form.Set("disagrees", "1")
	}
	return form.Encode()
}

// ParseQuery reads what Encode wrote. A number that is missing or malformed is 0.
func ParseQuery(form url.Values) Query {
	number := func(key string) int {
		n, _ := strconv.Atoi(form.Get(key))
		return max(n, 0)
	}
	return Query{After: form.Get("after"), Guest: form.Has("ready"), Number: number("number"), ReadyFor: number("ready"), Disagrees: form.Has("disagrees")}
}
