// Package web serves two pages that share one drawing: the onlookers' page,
// which only shows the table, and the virtual table, which is hands and eyes for
// a modelled one.
//
// Neither reaches into the table's loop. They poll its latest view, which holds
// no secret. The virtual table touches the modelled sensors, buttons and LEDs, and
// gives the few commands that choose a game.
//
//   - A place is where a page can draw a piece: a sensor's name, or a tray's.
//   - A topic is one kind of server-sent event. Each event holds all there is to
//     say on its topic, so a client can miss any but the last.
package web

import (
	"embed"
	"encoding/json"
	"net/http"
	"time"

	"parlour/internal/device/config"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
	"parlour/internal/show/words"
)

//go:embed static
var static embed.FS

// Source is the table that a page shows.
type Source struct {
	Config   config.Config
	Current  func() *config.Config    // with the settings now in force; may be nil
	View     func() *overview.View    // never blocks; the pointer changes only when the view does
	Scanning func() bool              // the loop has scanned within the last second
	Speech   func() []words.Utterance // may be nil
	Do       func(command.Command)    // may be nil; only the virtual table and the players' page give commands
	Data     string                   // the folder of stored games
}

// current returns the same pointer until the settings change.
func (s *Source) current() *config.Config {
	if s.Current == nil {
		return &s.Config
	}
	return s.Current()
}

// Onlookers is the read-only page. None of its routes changes anything, and the
// players' page, if it is configured, only proposes.
func Onlookers(s Source) http.Handler {
	events := s.watched()
	return s.routes("static/onlookers.html", events, events)
}

// watched is the onlookers' events.
func (s Source) watched() *stream {
	var (
		seen   *overview.View
		art    event // is most of the work, and seldom changes
		events []event
	)
	look := func() []event {
		if v := s.View(); v != seen {
			if seen == nil || v.Mat != seen.Mat || v.Start != seen.Start {
				art = encode("mat", s.matOf(v.Mat, v.Start))
			}
			seen = v
			events = []event{
				art,
				encode("position", positionOf(v.Mat, v.Position, v.Field)),
				encode("view", s.viewOf(v, v.Mat)),
				encode("terms", s.termsOf(v)),
			}
		}
		return events
	}
	return &stream{look: look, every: 100 * time.Millisecond}
}

// routes is what both pages serve.
func (s Source) routes(front string, events, watched *stream) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", file(front))
	mux.Handle("GET /watch", file("static/onlookers.html"))
	mux.Handle("GET /static/{file}", http.FileServerFS(static))
	mux.Handle("GET /events", events)
	mux.Handle("GET /watch/events", watched)
	mux.HandleFunc("GET /rules/{game}", s.rules)
	mux.HandleFunc("GET /rules/{game}/{move}", diagram)
	mux.HandleFunc("GET /healthz", s.health)
	s.playersRoutes(mux)
	games := &archive{Source: s, turn: make(chan struct{}, 1)}
	mux.HandleFunc("GET /games", games.list)
	mux.HandleFunc("GET /games/{id}", games.replay)
	mux.Handle("GET /games/{id}/review", newReviewer(games))
	mux.HandleFunc("GET /games/{id}/{format}", games.download)
	return mux
}

func file(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, static, name) }
}

type health struct {
	OK       bool            `json:"ok"`
	Scanning bool            `json:"scanning"`
	State    situation.State `json:"state"`
	Faults   []fault         `json:"faults"`
}

func (s Source) health(w http.ResponseWriter, _ *http.Request) {
	v := s.View()
	h := health{Scanning: s.Scanning(), State: v.State, Faults: s.faultsOf(v, v.Mat)}
	h.OK = h.Scanning && len(h.Faults) == 0
	status := http.StatusOK
	if !h.OK {
		status = http.StatusServiceUnavailable
	}
	answer(w, status, h)
}

func answer[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(body) // fails only if the client has gone
}
