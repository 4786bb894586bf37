package host

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"parlour/internal/far/links"
	"parlour/internal/play/far"
)

const (
	longestOrder = 1 << 10

	// A seat may make a burst of requests, and then one in each requestEvery. Play takes two or three a second.
	requestsInABurst = 60
	requestEvery     = 50 * time.Millisecond

	answerTime = 5 * time.Second // for a client to take an answer
)

// Routes adds the two that every far player uses.
func (h *Host) Routes(mux *http.ServeMux) {
	mux.HandleFunc("GET "+links.Path+"state", h.serveState)
	mux.HandleFunc("POST "+links.Path+"order", h.serveOrder)
}

// allowance limits a seat's requests.
type allowance struct{ spentUntil time.Duration }

func (a *allowance) spend(now time.Duration) (allowed bool) {
	next := max(a.spentUntil, now) + requestEvery
	if next > now+requestsInABurst*requestEvery {
		return false
	}
	a.spentUntil = next
	return true
}

// Admit finds the seat whose secret a request bears. If there is none, or it asks too often, Admit has answered.
func (h *Host) Admit(w http.ResponseWriter, r *http.Request) (seat *Seat, admitted bool) {
	seat, err := h.Seat(secretOf(r))
	switch {
	case errors.Is(err, ErrNoSuchLink):
		Refuse(w, &Refusal{WrongLink, "The table does not know that link: check that you have all of it, or ask its players for it again."})
	case err != nil || !h.Ready():
		Refuse(w, &Refusal{Unavailable, "The table is starting, or cannot read its links: try again, and tell its players if this goes on."})
	case !seat.spendRequest():
		Refuse(w, &Refusal{TooFast, "This link is making too many requests: close its other pages, and try again."})
	default:
		return seat, true
	}
	return nil, false
}

func secretOf(r *http.Request) string {
	_, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return secret
}

func (s *Seat) spendRequest() bool {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	return s.spend(s.host.time())
}

func (h *Host) serveState(w http.ResponseWriter, r *http.Request) {
	if seat, admitted := h.Admit(w, r); admitted {
		http.NewResponseController(w).SetWriteDeadline(time.Now().Add(far.PollTime + answerTime))
		answer(w, http.StatusOK, seat.Await(r.Context(), far.ParseQuery(r.URL.Query())).State)
	}
}

func (h *Host) serveOrder(w http.ResponseWriter, r *http.Request) {
	seat, admitted := h.Admit(w, r)
	if !admitted {
		return
	}
	var order far.Order
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, longestOrder))
	if err != nil || json.Unmarshal(body, &order) != nil {
		Refuse(w, &Refusal{Malformed, `That is not an order: send up to 1 KiB of JSON, such as {"revision":7,"verb":"move","move":"23-19"}.`})
	} else if err := seat.Order(order); err != nil {
		Refuse(w, err)
	} else {
		answer(w, http.StatusAccepted, struct{}{})
	}
}

var statuses = map[string]int{
	WrongLink: http.StatusNotFound, Ended: http.StatusGone, Late: http.StatusConflict, NotDue: http.StatusConflict,
	Illegal: http.StatusUnprocessableEntity, Malformed: http.StatusBadRequest,
	TooFast: http.StatusTooManyRequests, Unavailable: http.StatusServiceUnavailable,
}

// Refuse answers with a refusal, as JSON.
func Refuse(w http.ResponseWriter, err error) {
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok {
		refusal = &Refusal{Unavailable, err.Error()}
	}
	answer(w, statuses[refusal.Code], refusal)
}

func answer[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(body) // fails only if the client has gone
}
