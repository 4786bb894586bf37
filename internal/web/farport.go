package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"syscall"
	"time"

	"parlour/internal/device/config"
	"parlour/internal/play/far"
	"parlour/internal/sys/cure"
)

const (
	// farAnswerTime is writeTime, after the longest that a far player's request waits for a change.
	farAnswerTime = far.PollTime + writeTime

	// reopenEvery is how often a port that could not be opened is tried again.
	reopenEvery = 5 * time.Second
)

// ChangingSettings is a configuration that tells of its changes.
type ChangingSettings interface {
	Current() *config.Config
	NextChange() <-chan struct{}
}

// FarPort is the port for far players. It is open while far play is on, and is safe for concurrent use.
//
// It answers to any host name and origin, so a VPN or a proxy needs no list. That is safe because a browser adds nothing
// to a request that the port would trust: a seat's secret is sent only by a page that knows it.
type FarPort struct {
	settings ChangingSettings
	handler  http.Handler
	log      *slog.Logger
	listen   func(network, address string) (net.Listener, error)

	mu       sync.Mutex
	listener net.Listener // nil while it is closed
	stop     func()       // closes the listener and its connections
	problem  error        // why it is closed although far play is on
	retired  bool         // Run has returned
}

// NewFarPort returns a port that is closed until it is run.
func NewFarPort(s ChangingSettings, h http.Handler, log *slog.Logger) *FarPort {
	return &FarPort{settings: s, handler: h, log: log, listen: net.Listen}
}

// Run opens and closes the port as the settings change, until ctx ends. It leaves the port closed.
func (p *FarPort) Run(ctx context.Context) {
	for ctx.Err() == nil {
		changed := p.settings.NextChange()
		var retry <-chan time.Time
		if _, err := p.Status(); err != nil {
			retry = time.After(reopenEvery)
		}
		select {
		case <-changed:
		case <-retry:
		case <-ctx.Done():
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.retired = true
	p.close()
}

// Status returns the port's address, or else why it cannot be opened. Both are nil while far play is off. It first
// follows the settings, so that a page that has just changed them tells the truth.
func (p *FarPort) Status() (net.Addr, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch far := p.settings.Current().Far; {
	case !far.Enabled || p.retired:
		p.close()
	case p.listener == nil:
		p.open(far.Listen)
	}
	if p.listener == nil {
		return nil, p.problem
	}
	return p.listener.Addr(), nil
}

// open serves the port, or else notes why it cannot. It logs each new reason once. The caller holds p.mu.
func (p *FarPort) open(address string) {
	l, err := p.listen("tcp", address)
	if err != nil {
		problem := fmt.Errorf("far players cannot reach the table: %w: %s", err, cureForFarPort(err))
		if p.problem == nil || p.problem.Error() != problem.Error() {
			p.log.Error(problem.Error())
		}
		p.problem = problem
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := (Server{}).serveBounded(ctx, l, p.handler, farAnswerTime); err != nil {
			p.log.Error("the port for far players has stopped: " + err.Error() + ": switch far play off and on")
		}
	}()
	p.listener, p.problem = l, nil
	p.stop = func() {
		cancel()
		<-ended
	}
	p.log.Info("the port for far players is open", "address", l.Addr())
}

// close does nothing to a port that is closed. The caller holds p.mu.
func (p *FarPort) close() {
	if p.listener != nil {
		p.stop()
		p.log.Info("the port for far players is closed")
	}
	p.listener, p.problem = nil, nil
}

func cureForFarPort(err error) string {
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return cure.FreeFarPort
	case errors.Is(err, syscall.EACCES):
		return "set listen under [far] to a port above 1023"
	}
	return `set listen under [far] to an address of this machine, or to a port alone, such as ":8156"`
}
