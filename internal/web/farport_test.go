package web

import (
	"bufio"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"parlour/internal/device/config"
	"parlour/internal/device/settings"
)

// pipedPort is a FarPort that listens on pipes.
type pipedPort struct {
	*FarPort
	keeper  *settings.Keeper
	taken   atomic.Bool // another program has the port
	network atomic.Pointer[pipes]
	logged  strings.Builder
}

func runPipedPort(t *testing.T, h http.HandlerFunc) *pipedPort {
	p := &pipedPort{keeper: must(settings.Open(os.DevNull, t.TempDir(), slog.New(slog.DiscardHandler)))}
	p.FarPort = NewFarPort(p.keeper, h, slog.New(slog.NewTextHandler(&p.logged, nil)))
	p.listen = func(string, string) (net.Listener, error) {
		if p.taken.Load() {
			return nil, syscall.EADDRINUSE
		}
		network := &pipes{conns: make(chan net.Conn)}
		network.closed, network.close = context.WithCancel(context.Background())
		p.network.Store(network)
		return network, nil
	}
	go p.Run(t.Context())
	synctest.Wait()
	return p
}

func (p *pipedPort) enable(value string) {
	p.keeper.Change(config.Settings{"far.enabled": {value}})
	synctest.Wait()
}

func (p *pipedPort) isOpen() bool {
	network := p.network.Load()
	return network != nil && network.closed.Err() == nil
}

func TestTheFarPortFollowsItsSetting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := runPipedPort(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
		if p.isOpen() {
			t.Fatal("it is open by default")
		}
		for range 2 {
			if p.enable("true"); !p.isOpen() {
				t.Fatal("it does not open")
			}
			waiting := p.network.Load().request(t, "GET", "/far/state")
			p.enable("false")
			if _, err := waiting.Read(make([]byte, 1)); p.isOpen() || err != io.EOF {
				t.Fatal("it stays open, or keeps a connection:", err)
			}
		}
	})
}

func TestATakenFarPortIsExplainedOnceAndOpensWhenItIsFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := runPipedPort(t, http.NotFound)
		p.taken.Store(true)
		p.enable("true")
		time.Sleep(time.Minute)
		if _, err := p.Status(); err == nil || !strings.Contains(err.Error(), "already in use: stop the program") {
			t.Error("the problem is", err)
		}
		p.taken.Store(false)
		time.Sleep(reopenEvery + time.Second)
		synctest.Wait()
		if !p.isOpen() || strings.Count(p.logged.String(), "cannot reach") != 1 {
			t.Error("it has not opened, or the log repeats itself:\n", p.logged.String())
		}
	})
}

func TestALongPollIsAnsweredUnderAnyName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := runPipedPort(t, func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-time.After(16 * time.Second):
			case <-r.Context().Done():
				w.WriteHeader(http.StatusGone)
			}
		})
		p.enable("true")
		c := p.network.Load().dial(t, "GET /far/state HTTP/1.1\r\nHost: den.example.org\r\nOrigin: https://den.example.org\r\n\r\n")
		answer, err := http.ReadResponse(bufio.NewReader(c), nil)
		if err != nil || answer.StatusCode != http.StatusOK || answer.Header.Get("Cache-Control") != "no-store" {
			t.Fatal(answer, err)
		}
	})
}
