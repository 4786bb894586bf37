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

	// Each address has a few guesses at once, and then one a minute. Anybody on a local network can take a new address,
	// so all addresses together have a limit too.
	ownGuesses, ownEvery = 5, time.Minute
	allGuesses, allEvery = 20, 10 * time.Second
)

// signIns keeps track of who is signed in, and limits the guesses at the password. It is safe for concurrent use.
type signIns struct {
	mu       sync.Mutex
	sessions map[string]*session // by cookie
	guessers map[netip.Addr]*rate.Limiter
	everyone *rate.Limiter
}

type session struct {
	hash  string // of the password that opened it, so that a new password ends it
	token string // a secret that its forms carry, which another site's form cannot know
	used  time.Time
}

func newSignIns() *signIns {
	return &signIns{
		sessions: map[string]*session{}, guessers: map[netip.Addr]*rate.Limiter{},
		everyone: rate.NewLimiter(rate.Every(allEvery), allGuesses),
	}
}

// useGuess uses up one try at the password and returns 0, or else says how long it is until there is one.
func (si *signIns) useGuess(from netip.Addr) (wait time.Duration) {
	si.mu.Lock()
	defer si.mu.Unlock()
	// An address that has all its guesses back needs no entry.
	maps.DeleteFunc(si.guessers, func(_ netip.Addr, l *rate.Limiter) bool { return l.Tokens() >= ownGuesses })
	own := si.guessers[from]
	if own == nil {
		own = rate.NewLimiter(rate.Every(ownEvery), ownGuesses)
	}
	wait = max(untilAllowed(own, ownEvery), untilAllowed(si.everyone, allEvery))
	if wait > 0 {
		return wait
	}
	si.guessers[from] = own
	own.Allow()
	si.everyone.Allow()
	return 0
}

// untilAllowed is how long it is until a limiter that gains a token every so often has one. It is not above 0 if it has
// one now.
func untilAllowed(l *rate.Limiter, every time.Duration) time.Duration {
	return time.Duration((1 - l.Tokens()) * float64(every))
}

// begin starts a session, and forgives the address its wrong guesses. If there are maxSessions already, it ends the one
// that has been idle longest.
func (si *signIns) begin(from netip.Addr, hash string) (cookie, token string) {
	si.mu.Lock()
	defer si.mu.Unlock()
	delete(si.guessers, from)
	if len(si.sessions) >= maxSessions {
		oldest := ""
		for cookie, s := range si.sessions {
			if oldest == "" || s.used.Before(si.sessions[oldest].used) {
				oldest = cookie
			}
		}
		delete(si.sessions, oldest)
	}
	cookie, token = rand.Text(), rand.Text()
	si.sessions[cookie] = &session{hash, token, time.Now()}
	return cookie, token
}

// renew keeps a session from expiring, and returns the token that its forms carry. It returns "" if the session has
// ended.
func (si *signIns) renew(cookie, hash string) (token string) {
	si.mu.Lock()
	defer si.mu.Unlock()
	s := si.sessions[cookie]
	if s == nil || s.hash != hash || time.Since(s.used) >= idleTime {
		return ""
	}
	s.used = time.Now()
	return s.token
}

func (si *signIns) end(cookie string) {
	si.mu.Lock()
	defer si.mu.Unlock()
	delete(si.sessions, cookie)
}
