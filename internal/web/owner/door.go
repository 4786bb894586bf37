package owner

import (
	"crypto/rand"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	idleTime    = 30 * time.Minute // after which a sign-in has expired
	maxSessions = 16

	// Each address has a few guesses at once and then one a minute. As addresses are
	// free on a local network, all of them together have a limit too.
	ownGuesses, ownEvery = 5, time.Minute
	allGuesses, allEvery = 20, 10 * time.Second
)

// door keeps who is signed in, and who may try. It is safe for concurrent use.
type door struct {
	mu       sync.Mutex
	sessions map[string]*session // by cookie
	guessers map[netip.Addr]*rate.Limiter
	everyone *rate.Limiter
}

type session struct {
	hash string // of the password that opened it
	form string // which its forms carry, as no other site's can
	used time.Time
}

func newDoor() *door {
	return &door{
		sessions: map[string]*session{}, guessers: map[netip.Addr]*rate.Limiter{},
		everyone: rate.NewLimiter(rate.Every(allEvery), allGuesses),
	}
}

// guess uses up a try, or says how long it is until there is one.
func (d *door) guess(from netip.Addr) (wait time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.guessers, func(_ netip.Addr, l *rate.Limiter) bool { return l.Tokens() >= ownGuesses })
	own := d.guessers[from]
	if own == nil {
		own = rate.NewLimiter(rate.Every(ownEvery), ownGuesses)
	}
	if wait = max(until(own, ownEvery), until(d.everyone, allEvery)); wait > 0 {
		return wait
	}
	d.guessers[from] = own
	own.Allow()
	d.everyone.Allow()
	return 0
}

func until(l *rate.Limiter, every time.Duration) time.Duration {
	return time.Duration((1 - l.Tokens()) * float64(every))
}

// admit begins a session, in place of the least used if there are many.
func (d *door) admit(from netip.Addr, hash string) (cookie, form string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.guessers, from)
	if len(d.sessions) >= maxSessions {
		oldest := ""
		for cookie, s := range d.sessions {
			if oldest == "" || s.used.Before(d.sessions[oldest].used) {
				oldest = cookie
			}
		}
		delete(d.sessions, oldest)
	}
	cookie, form = rand.Text(), rand.Text()
	d.sessions[cookie] = &session{hash, form, time.Now()}
	return cookie, form
}

// knows returns what a session's forms carry, or "" if it has ended.
func (d *door) knows(cookie, hash string) (form string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s := d.sessions[cookie]
	if s == nil || s.hash != hash || time.Since(s.used) >= idleTime {
		return ""
	}
	s.used = time.Now()
	return s.form
}

func (d *door) leave(cookie string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.sessions, cookie)
}
