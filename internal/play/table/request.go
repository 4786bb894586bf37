package table

import (
	"time"

	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/play/tabletop"
)

const (
	// requestTime is how long a phone's request waits for ok.
	requestTime = time.Minute

	// requestRest is how long no other is taken after one that was shown and not accepted.
	requestRest = 20 * time.Second
)

// requests takes one phone's request at a time, so that none can be swapped for another.
type requests struct {
	waiting   *request // nil if there is none
	restUntil time.Duration
	closed    bool // another would be refused now
	last      situation.LastRequest
}

// request is the dialog that asks the people at the table to accept a phone's choices.
type request struct {
	t          *Table
	choices    *command.Choices
	receivedAt time.Duration
	shown      bool
	outcome    situation.Answer // if it ended now
}

// receiveRequest takes a request, unless another is waiting or has just been refused. The table
// alone chooses a game's secret, whatever the phone sends.
func (t *Table) receiveRequest(c *command.Choices) {
	if !t.requests.closed {
		t.requests.waiting = &request{t: t, choices: c.WithoutSecret(), receivedAt: t.top.Now, outcome: situation.Lapsed}
		t.requests.closed = true
		t.requests.last = situation.LastRequest{Choices: t.requests.waiting.choices, Answer: situation.Awaited}
	}
}

// stepRequests shows a request at the first pause, and forgets it once it is done with.
func (t *Table) stepRequests() {
	q := &t.requests
	switch r := q.waiting; {
	case r == nil:
	case r.shown && t.dialog != dialog(r): // its dialog has closed
		t.endRequest()
		if r.outcome != situation.Accepted {
			q.restUntil = t.top.Now + requestRest
		}
	case r.shown: // it waits for a button
	case r.lapsed():
		t.endRequest()
	case t.dialog == nil && t.mode.activity().atPause:
		r.shown = true
		t.ask(r)
		t.top.PassButtons()
	}
	tabletop.Update(t.top, &q.closed, q.waiting != nil || t.top.Now < q.restUntil)
}

// endRequest forgets the waiting request, but for what became of it.
func (t *Table) endRequest() {
	tabletop.Update(t.top, &t.requests.last.Answer, t.requests.waiting.outcome)
	t.requests.waiting = nil
}

// lapsed reports whether nobody has answered in time, or the players have played on.
func (r *request) lapsed() bool {
	return r.t.top.Now-r.receivedAt >= requestTime || r.t.mode.activity().usedAt > r.receivedAt
}

func (r *request) stands() bool { return !r.lapsed() }

func (*request) buttons() (b situation.Buttons) {
	b[hw.OK].Press, b[hw.Next].Press, b[hw.Back].Press = command.Accept, command.Refuse, command.Refuse
	return b
}

func (r *request) answer(verb command.Verb) (c command.Command, answered bool) {
	r.t.top.PassButtons()
	r.outcome = situation.Refused
	if verb == command.Accept {
		r.outcome = situation.Accepted
		c = command.Command{Verb: command.Choose, Choices: r.choices}
	}
	return c, true
}

func (r *request) describe(s *situation.Situation) {
	s.Request = r.choices
	if !r.choices.Resume || r.choices.Game != s.Mat.Game {
		return
	}
	wanted := r.t.shelf.toResume(r.choices.Game, r.choices.Skip)
	if r.choices.Invitation != "" {
		wanted = r.t.shelf.ofInvitation(r.choices.Invitation)
	}
	if wanted != nil && !wanted.continues.Extra {
		s.GivesWay = situation.Nothing // the two only change places
	}
}
