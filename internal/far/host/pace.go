package host

import (
	"net/http"
	"time"
)

// strangerEvery is the least time between two answers to strangers. With all of a port's 192 connections waiting, each
// is still answered within a second.
const strangerEvery = 5 * time.Millisecond

// PaceStrangers has requests take turns, unless they bear the secret of a seat that is within its allowance. A refusal
// is cheap, but one that comes at once brings the next request at once, and a flood would then fill the lights' core.
func (h *Host) PaceStrangers(next http.Handler) http.HandlerFunc {
	turn := make(chan struct{}, 1)
	return func(w http.ResponseWriter, r *http.Request) {
		if seat, err := h.Seat(secretOf(r)); err != nil || !seat.hasAllowance() {
			select {
			case turn <- struct{}{}:
				time.AfterFunc(strangerEvery, func() { <-turn })
			case <-r.Context().Done():
				return
			}
		}
		next.ServeHTTP(w, r)
	}
}

func (s *Seat) hasAllowance() bool {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	trial := s.allowance
	return trial.spend(s.host.time())
}
