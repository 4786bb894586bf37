package web

import (
	"cmp"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"sync"
	"time"

	"parlour/internal/play/command"
	"parlour/internal/play/situation"
)

const (
	// deliveryTime is the longest that a running table takes to show that it has a request.
	deliveryTime = 2 * time.Second

	// linksTime is how long after its request a phone is shown links. It may be one that is passed round.
	linksTime = 10 * time.Minute
)

var errAskedTooSoon = errors.New("the table has another request, or has just refused one: try again in half a minute")

// proposals passes phones' requests to the table, and tells a phone what has become of its own. The table takes one at
// a time, so only the last is kept. It is safe for concurrent use.
type proposals struct {
	Source

	mu   sync.Mutex
	last proposal
}

// proposal is a phone's request, with what is known to have become of it.
type proposal struct {
	choices  *command.Choices
	hostName string // of the table that would be called, if they are to join its game
	sentAt   time.Time
	ticket   string // names it in the address of its phone's page
	proof    string // is in a cookie of that phone's, because an address gets into histories and proxies' logs

	answer  situation.Answer // empty if that is not known
	joining joinProgress
}

// choose asks the people at the table to accept some choices.
func (p *proposals) choose(w http.ResponseWriter, r *http.Request, c *command.Choices) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case c.GivesSecret():
		return errors.New("the table alone may know the hidden field: leave field= out of the position, and it will shuffle one")
	case p.isBusy():
		return errAskedTooSoon
	}
	p.propose(w, r, proposal{choices: c})
	return nil
}

// join asks the people at the table to have it call the host of a link.
func (p *proposals) join(w http.ResponseWriter, r *http.Request, pasted string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isBusy() {
		return errAskedTooSoon
	}
	c, hostName, err := p.Far.Guest.Prepare(pasted)
	if err == nil {
		p.propose(w, r, proposal{choices: c, hostName: hostName})
	}
	return err
}

// isBusy reports whether the table would not take a request now. The caller holds p.mu.
func (p *proposals) isBusy() bool {
	current := situationOf(p.View())
	return current.RequestsClosed || p.last.isOnItsWay(current) || isCalling(current)
}

// propose gives the table a request, and sends its phone to the page about it. The caller holds p.mu.
func (p *proposals) propose(w http.ResponseWriter, r *http.Request, request proposal) {
	request.sentAt, request.ticket, request.proof = time.Now(), rand.Text(), rand.Text()
	p.last = request
	p.Do(command.Command{Verb: command.Propose, Choices: request.choices})
	if wantsLinks(request.choices) {
		cookie := privateCookie(r, request.cookieName(), request.proof)
		cookie.MaxAge = int(linksTime.Seconds())
		http.SetCookie(w, cookie)
	}
	http.Redirect(w, r, "/play?asked="+request.ticket, http.StatusSeeOther)
}

// find returns the request with a ticket, as it now stands. It is zero if that is no longer known.
func (p *proposals) find(ticket string) proposal {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.last.choices == nil || ticket != p.last.ticket {
		return proposal{}
	}
	p.last.follow(situationOf(p.View()))
	return p.last
}

// follow notes what the table now says of the request. What it has since forgotten is kept.
func (p *proposal) follow(current *situation.Situation) {
	switch {
	case current.LastRequest.Choices == p.choices:
		p.answer = current.LastRequest.Answer
	case p.isOnItsWay(current):
		p.answer = situation.Awaited
	case p.answer == situation.Awaited:
		p.answer = ""
	}
	if p.choices.Join && p.answer == situation.Accepted {
		p.joining.Calling = false
		p.joining = cmp.Or(joinProgressOf(current, p.choices.Invitation), p.joining)
	}
}

// isOnItsWay reports whether the request has yet to show at the table.
func (p *proposal) isOnItsWay(current *situation.Situation) bool {
	hasShown := current.LastRequest.Choices == p.choices
	return !hasShown && time.Since(p.sentAt) < deliveryTime
}

func (p *proposal) cookieName() string { return "parlour-asked-" + p.ticket }

// earnsLinks reports whether the table has accepted a request for links.
func (p *proposal) earnsLinks() bool { return p.answer == situation.Accepted && wantsLinks(p.choices) }

// wasJustSentBy reports whether a visitor is the phone that made the request, within linksTime.
func (p *proposal) wasJustSentBy(r *http.Request) bool {
	cookie, err := r.Cookie(p.cookieName())
	hasProof := err == nil && subtle.ConstantTimeCompare([]byte(cookie.Value), []byte(p.proof)) == 1
	return hasProof && time.Since(p.sentAt) < linksTime
}
