package web

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/device/config"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

// still is a table that shows whatever view a test gives it.
type still struct {
	Source
	view    atomic.Pointer[overview.View]
	stalled atomic.Bool
}

func newStill(t *testing.T, v overview.View) *still {
	s := new(still)
	s.view.Store(&v)
	s.Source = Source{Config: config.Reference(), View: s.view.Load, Scanning: func() bool { return !s.stalled.Load() }, Data: t.TempDir()}
	return s
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// playing is a view of a game at a position, or at its start.
func playing(name, position string) overview.View {
	g := must(games.Find(name))
	v := overview.View{State: situation.StatePlaying, Mat: must(placement.Fit(g, config.Reference().Sizes())), Start: g.Starts[0], Position: g.Starts[0]}
	if position != "" {
		v.Position = must(g.Parse(position))
	}
	return v
}

func sensorOf(mat placement.Placement, spot engine.Spot) string {
	return mat.Sensor(mat.Game.Board.Spots[spot][0]).String()
}

func ask(h http.Handler, method, path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(method, path, nil))
	return w
}

func decode[T any](t *testing.T, data string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(data), &v); err != nil {
		t.Fatalf("%v in %.200s", err, data)
	}
	return v
}

// serveOn serves a handler until the test ends.
func serveOn(t *testing.T, l net.Listener, h http.Handler) {
	done := make(chan error)
	go func() { done <- Serve(t.Context(), l, h) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}

// pipes is a network with no buffers, which works on synctest's clock.
type pipes struct {
	conns  chan net.Conn
	closed context.Context
	close  func()
}

func servePipes(t *testing.T, h http.Handler) *pipes {
	p := &pipes{conns: make(chan net.Conn)}
	p.closed, p.close = context.WithCancel(context.Background())
	serveOn(t, p, h)
	return p
}

func (p *pipes) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }
func (p *pipes) Close() error   { p.close(); return nil }

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case c := <-p.conns:
		return c, nil
	case <-p.closed.Done():
		return nil, net.ErrClosed
	}
}

// dial connects and sends some text.
func (p *pipes) dial(t *testing.T, text string) net.Conn {
	client, server := net.Pipe()
	t.Cleanup(func() { client.Close() })
	p.conns <- server
	client.Write([]byte(text))
	return client
}

func (p *pipes) request(t *testing.T, method, path string) net.Conn {
	return p.dial(t, method+" "+path+" HTTP/1.1\r\nHost: localhost\r\n\r\n")
}
