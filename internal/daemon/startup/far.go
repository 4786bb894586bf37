package startup

import (
	"context"
	"net/http"
	"sync/atomic"

	"parlour/hw"
	"parlour/internal/daemon"
	"parlour/internal/far/guest"
	"parlour/internal/far/host"
	"parlour/internal/far/links"
	"parlour/internal/web"
)

// farPlay is the part of far play that outlasts a daemon. The port stays open through a card's jobs, so that far
// players are told why they wait.
type farPlay struct {
	port  *web.FarPort
	links *links.File
	pages atomic.Pointer[http.HandlerFunc] // of the daemon that is running, or nil
}

func (f *farPlay) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if pages := f.pages.Load(); pages != nil {
		pages.ServeHTTP(w, r)
		return
	}
	w.Header().Set("Retry-After", "5")
	http.Error(w, "The table is starting, or is being tested: try again in a moment.", http.StatusServiceUnavailable)
}

// startFarPlay has the port for far players follow the settings, until stop is called.
func (a *app) startFarPlay(ctx context.Context) (stop func()) {
	a.far.links = links.Open(a.dir)
	ctx, cancel := context.WithCancel(ctx)
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		a.far.port.Run(ctx)
	}()
	return func() {
		cancel()
		<-closed // a table that starts again needs the port
	}
}

// addFarEnds gives the next daemon a host and a guest. It has them even while far play is off, so that a far game
// learns that its player is away.
func (a *app) addFarEnds() *web.FarPlay {
	isOn := func() bool { return a.keeper.Current().Far.Enabled }
	ends := &web.FarPlay{
		Port:  a.far.port,
		Host:  host.New(host.Options{Links: a.far.links, Finished: host.FinishedIn(a.dir)}),
		Guest: guest.New(guest.Options{Links: a.far.links, Caller: guest.HTTP{}, Enabled: isOn}),
	}
	a.FarEnds = []daemon.FarEnd{ends.Host, ends.Guest}
	return ends
}

// serveFarPlayers gives the port a daemon's pages, until stop is called.
func (a *app) serveFarPlayers(source web.Source) (stop func()) {
	running, end := context.WithCancel(context.Background())
	a.far.pages.Store(new(endingWith(running, web.Far(source, source.Far.Host))))
	return func() {
		a.far.pages.Store(nil)
		end()
	}
}

// farFaults says if the port cannot be opened. That is for the owner's page alone, because play at the table goes on.
func (a *app) farFaults() []hw.Fault {
	if _, err := a.far.port.Status(); err != nil {
		return []hw.Fault{{Part: "far", Message: err.Error()}}
	}
	return nil
}
