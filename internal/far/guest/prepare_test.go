package guest

import (
	"crypto/rand"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// watchedCaller is the real caller. It counts its polls, and lets a test wait for their answers.
type watchedCaller struct {
	HTTP
	polls    int
	answered chan struct{}
}

func (c *watchedCaller) Poll(to Destination, q far.Query) (<-chan Answer, func()) {
	c.polls++
	answer, cancel := c.HTTP.Poll(to, q)
	passedOn := make(chan Answer, 1)
	go func() {
		passedOn <- <-answer
		c.answered <- struct{}{}
	}()
	return passedOn, cancel
}

// watchedGuest is a guest whose table a test stands in for.
type watchedGuest struct {
	*Guest
	t      *testing.T
	dir    string
	caller *watchedCaller
	isOff  bool
}

func newWatchedGuest(t *testing.T, dir string) *watchedGuest {
	g := &watchedGuest{t: t, dir: dir, caller: &watchedCaller{answered: make(chan struct{}, 8)}}
	g.Guest = New(Options{Links: links.Open(dir), Caller: g.caller, Enabled: func() bool { return !g.isOff }})
	t.Cleanup(g.Close)
	return g
}

// paste prepares a link, and has the table ask about it if it has no other request.
func (g *watchedGuest) paste(link string) *command.Choices {
	g.t.Helper()
	c, _, err := g.Prepare(link)
	if err != nil {
		g.t.Fatal(err)
	}
	if g.shown == nil || !g.shown.RequestsClosed {
		g.Show(&situation.Situation{Request: c, RequestsClosed: true, LastRequest: situation.LastRequest{Choices: c, Answer: situation.Awaited}})
	}
	return c
}

func (g *watchedGuest) accept(c *command.Choices) {
	g.Show(&situation.Situation{Joining: situation.Joining{Invitation: c.Invitation}})
}

// join accepts some choices, and returns the first state that the table is told.
func (g *watchedGuest) join(c *command.Choices) *far.State {
	g.t.Helper()
	g.accept(c)
	told := g.Commands(0)
	<-g.caller.answered
	told = append(told, g.Commands(0)...)
	if len(told) != 1 || told[0].Host.State == nil {
		g.t.Fatalf("the table is told %v", told)
	}
	return told[0].Host.State
}

// linkTo starts a host whose state has a tag, and returns a link to it.
func linkTo(t *testing.T, tag string) string {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, strings.Replace(anyState, `"tag":"a"`, `"tag":"`+tag+`"`, 1))
	})
	return links.Address(server.URL, secret)
}

func (g *watchedGuest) checkSilent(when string) {
	g.t.Helper()
	for now := range 100 {
		g.Commands(time.Duration(now) * time.Second)
	}
	if stored, _ := os.ReadDir(g.dir); g.caller.polls > 0 || len(stored) > 0 {
		g.t.Errorf("%s, it has made %d calls and stored %v", when, g.caller.polls, stored)
	}
	g.Close()
}

func TestNobodyIsCalledUntilTheTableAccepts(t *testing.T) {
	g, link := newWatchedGuest(t, t.TempDir()), linkTo(t, "friend")
	c, hostName, err := g.Prepare(link)
	if err != nil || links.Address("http://"+hostName, secret) != link || strings.Contains(strings.ToUpper(c.String()), secret) {
		t.Fatalf("it is prepared as %v at %s, %v", c, hostName, err)
	}
	c = g.paste(link)
	g.checkSilent("while the table asks")
	g.Show(&situation.Situation{LastRequest: situation.LastRequest{Choices: c, Answer: situation.Refused}})
	g.checkSilent("after a refusal")

	c, g.isOff = g.paste(link), true
	g.accept(c)
	g.checkSilent("while far play is off")

	g.isOff = false
	if state := g.join(c); state.Tag != "friend" {
		t.Errorf("the state is %+v", state)
	}
	if state := newWatchedGuest(t, g.dir).join(c); state.Tag != "friend" {
		t.Errorf("after a restart, the state is %+v", state)
	}
}

func TestLaterLinksDoNotChangeTheOneThatIsAskedAbout(t *testing.T) {
	g, link, other := newWatchedGuest(t, t.TempDir()), linkTo(t, "friend"), linkTo(t, "stranger")
	c := g.paste(link)
	g.paste(link) // a second tap on the button
	for range 100 {
		g.paste(strings.Replace(other, secret, rand.Text(), 1))
	}
	if state := g.join(c); state.Tag != "friend" {
		t.Errorf("the state is %+v", state)
	}
}

func TestAStoredLinkKeepsItsAddress(t *testing.T) {
	g, link := newWatchedGuest(t, t.TempDir()), linkTo(t, "friend")
	first := g.paste(link)
	g.join(first)

	g = newWatchedGuest(t, g.dir)
	if again := g.paste(link); again.Invitation != first.Invitation {
		t.Error("the same link would begin a second copy of the game")
	}
	g.paste(linkTo(t, "stranger")) // with the same secret
	if state := g.join(first); state.Tag != "friend" {
		t.Errorf("the state is %+v", state)
	}
}

func TestAnInvitationThatWasNeverPastedIsGone(t *testing.T) {
	g := newWatchedGuest(t, t.TempDir())
	g.paste(linkTo(t, "friend"))
	if state := g.join(&command.Choices{Invitation: links.NewID()}); state.Status != far.Gone {
		t.Errorf("the state is %+v", state)
	}
}

func TestPrepareRefusesWithTheCauseAndNoSecret(t *testing.T) {
	g, link := newWatchedGuest(t, t.TempDir()), linkTo(t, "friend")
	check := func(pasted, cause string) {
		t.Helper()
		if _, _, err := g.Prepare(pasted); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), secret[:8]) {
			t.Errorf("the error is %v, want %q", err, cause)
		}
	}
	check(link[:len(link)-1], "mistyped")

	os.WriteFile(filepath.Join(g.dir, links.FileName), []byte(secret), 0o600)
	check(link, "damaged")

	os.Remove(filepath.Join(g.dir, links.FileName))
	g.Links.Put(links.Invitation{ID: links.NewID(), Links: []links.Link{{Secret: secret}}}, nil)
	check(link, "this table's own")
}

func TestAHostThatNeverFinishesIsHungUpOn(t *testing.T) {
	called, hungUp := make(chan struct{}, 8), make(chan struct{}, 8)
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		io.WriteString(w, anyState[:20])
		http.NewResponseController(w).Flush()
		called <- struct{}{}
		<-r.Context().Done()
		hungUp <- struct{}{}
	})
	g := newWatchedGuest(t, t.TempDir())
	g.accept(g.paste(links.Address(server.URL, secret)))
	g.Commands(0)
	<-called
	g.Commands(pollTime)
	<-hungUp
	<-called
	if told := g.Commands(far.AwayTime); len(told) != 1 || told[0].Host.State != nil {
		t.Errorf("the table is told %v, and not that the host is away", told)
	}

	g.isOff = true
	g.Commands(far.AwayTime)
	<-hungUp
}
