// Package web serves two pages that share one drawing. The onlookers' page only shows a table. On the virtual table, a
// visitor moves the pieces and sees the lights of simulated hardware.
//
// Neither reaches into the table's loop. They poll its latest view, which holds no secret. The virtual table works the
// simulated sensors and buttons, reads the simulated LEDs, and gives the few commands that choose a game.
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
	"parlour/internal/web/peer"
)

//go:embed static
var static embed.FS

// Source is the table that a page shows.
type Source struct {
	Config   config.Config            // as it was at the start
	Current  func() *config.Config    // with the settings now in force; may be nil
	View     func() *overview.View    // never blocks; the pointer changes only when the view does
	Scanning func() bool              // the loop has scanned within the last second
	Speech   func() []words.Utterance // may be nil
	Do       func(command.Command)    // may be nil; only the virtual table and the players' page give commands
	Ended    func() string            // what to tell visitors once the virtual table's work is over, and "" until then; may be nil
	Data     string                   // the folder of stored games
	Far      *FarPlay                 // nil if there is no daemon
	Key      string                   // lets a browser on another computer work the virtual table during far play
}

// currentConfig is the configuration in force. It is the same pointer until the settings change.
func (s *Source) currentConfig() *config.Config {
	if s.Current == nil {
		return &s.Config
	}
	return s.Current()
}

// Onlookers is the read-only page. None of its routes changes anything, and the
// players' page, if it is configured, only proposes.
func Onlookers(s Source) http.Handler {
	events := s.onlookerStream()
	return s.routes(s.scriptedPage("onlookers.html"), events, events)
}

// onlookerStream returns the stream of events for the onlookers' page.
func (s Source) onlookerStream() *stream {
	var (
		seen     *overview.View
		matEvent event // kept between views, because it is most of the work and seldom changes
		events   []event
	)
	poll := func() []event {
		v := s.View()
		if v == seen {
			return events
		}
		if seen == nil || v.Mat != seen.Mat || v.Start != seen.Start {
			matEvent = encodeEvent("mat", s.matOf(v.Mat, v.Start))
		}
		seen = v
		events = []event{
			matEvent,
			encodeEvent("position", positionOf(v.Mat, v.Position, v.Field)),
			encodeEvent("view", s.viewOf(v, v.Mat, forOnlookers(v.Faults))),
			encodeEvent("terms", s.scoreboardOf(v)),
		}
		return events
	}
	return newStream(poll, 100*time.Millisecond)
}

// routes returns the routes that both pages have. The front page and its events are at the root. The onlookers' page
// is always at /watch.
func (s Source) routes(frontPage, events, onlookerEvents http.Handler) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", frontPage)
	mux.Handle("GET /watch", s.scriptedPage("onlookers.html"))
	mux.Handle("GET /static/{file}", http.FileServerFS(static))
	mux.Handle("GET /events", events)
	mux.Handle("GET /watch/events", onlookerEvents)
	mux.HandleFunc("GET /rules/{game}", s.rules)
	mux.HandleFunc("GET /rules/{game}/{move}", diagram)
	mux.HandleFunc("GET /healthz", s.health)
	s.playersRoutes(mux)
	games := &archive{Source: s, lock: make(chan struct{}, 1)}
	mux.HandleFunc("GET /games", games.list)
	mux.HandleFunc("GET /games/{id}", games.replay)
	mux.Handle("GET /games/{id}/review", newReviewer(games))
	mux.HandleFunc("GET /games/{id}/{format}", games.download)
	return mux
}

// health is the answer to /healthz.
type health struct {
	OK       bool            `json:"ok"`
	Scanning bool            `json:"scanning"`
	State    situation.State `json:"state"`
	Faults   []fault         `json:"faults"`
}

func (s Source) health(w http.ResponseWriter, r *http.Request) {
	v := s.View()
	faults := v.Faults
	if !peer.IsLocal(r) {
		faults = forOnlookers(faults)
	}
	h := health{Scanning: s.Scanning(), State: v.State, Faults: s.faultsOf(faults, v.Mat)}
	h.OK = h.Scanning && len(h.Faults) == 0
	status := http.StatusOK
	if !h.OK {
		status = http.StatusServiceUnavailable
	}
	writeJSON(w, status, h)
}

func writeJSON[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(body) // fails only if the client has gone
}
