package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// The bounds on streams.
const (
	maxStreams = 64
	streamTime = 10 * time.Minute // then the page is told to connect again
	stallTime  = 5 * time.Second  // for a client to take one write
	heartbeat  = 15 * time.Second
)

// event is a server-sent event, as it goes on the wire.
type event string

func encode[T any](topic string, body T) event {
	data, err := json.Marshal(body)
	if err != nil {
		panic(err) // a body is strings, numbers and lists of them
	}
	return event(fmt.Sprintf("event: %s\ndata: %s\n\n", topic, data))
}

// stream sends each client the events that differ from those it was last sent.
// Clients poll, so nothing is queued for a slow one and nothing runs with none.
type stream struct {
	// look returns the latest event of each topic, always in the same order. It
	// is called by one goroutine at a time.
	look  func() []event
	every time.Duration

	clients atomic.Int32

	mu     sync.Mutex
	events []event
	looked time.Time
}

// latest shares one look among all the clients that ask at about the same time.
func (s *stream) latest() []event {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.looked) >= s.every/2 {
		s.events, s.looked = s.look(), time.Now()
	}
	return s.events
}

func (s *stream) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer s.clients.Add(-1)
	if s.clients.Add(1) > maxStreams {
		w.Header().Set("Retry-After", "10")
		http.Error(w, "Too many people are watching: try again in a moment.", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	if r.Method == http.MethodHead {
		return
	}
	poll, beat, end := time.Tick(s.every), time.Tick(heartbeat), time.After(streamTime)
	var sent []event
	for {
		events := s.latest()
		for i, e := range events {
			if (sent == nil || e != sent[i]) && send(w, e) != nil {
				return
			}
		}
		sent = events
		select {
		case <-poll:
		case <-beat:
			if send(w, encode("alive", true)) != nil {
				return
			}
		case <-end:
			send(w, encode("again", true))
			return
		case <-r.Context().Done():
			return
		}
	}
}

func send(w http.ResponseWriter, e event) error {
	control := http.NewResponseController(w)
	if err := control.SetWriteDeadline(time.Now().Add(stallTime)); err != nil {
		return err
	}
	if _, err := io.WriteString(w, string(e)); err != nil {
		return err
	}
	return control.Flush()
}
