package startup

import (
	"math/rand/v2"
	"net/http"
	"os"
	"runtime"
	"runtime/debug"

	"parlour/internal/archive/backup"
	"parlour/internal/archive/journal"
	"parlour/internal/card"
	"parlour/internal/daemon"
	"parlour/internal/daemon/metrics"
	"parlour/internal/device/settings"
	"parlour/internal/play/chance"
	"parlour/internal/sys/spool"
	"parlour/internal/sys/wallclock"
	"parlour/internal/web"
)

// app holds the parts from which both Run and Sim make a daemon and its pages.
type app struct {
	daemon.Options
	version string
	dir     string
	keeper  *settings.Keeper // nil until a configuration has loaded
	journal *journal.Journal // for the caller to close
	card    *card.Card       // nil unless the table runs from a flashed card

	restart  func()         // ends play, so that the table starts again
	restored *backup.Report // nil unless this start has restored a backup

	far          farPlay
	router       router
	startServing func()       // may be called more than once; nil if no pages are served
	ownerPages   http.Handler // made once, so that sign-ins outlast a change of the routes
	meter        *metrics.Meter
	recentLog    spool.Tail // the end of the log, for bug reports
	tracePath    string     // the file of --record
	virtualKey   string     // as web.Source.Key; it is in no log
}

// configure loads the configuration, with the owner's settings on top.
func (a *app) configure(path string) (err error) {
	if a.keeper, err = settings.Open(path, a.dir, a.Log); err != nil {
		return BadInput{err}
	}
	a.Config = *a.keeper.Current()
	a.Settings = a.keeper
	a.far.port = web.NewFarPort(a.keeper, &a.far, a.Log)
	if a.Clock == nil {
		a.Clock = wallclock.New().Now
	}
	return nil
}

// prepareForPlay opens the journal, and gives the daemon its random source and any meter.
func (a *app) prepareForPlay() (err error) {
	const inline = false
	if a.journal, err = daemon.OpenJournal(a.dir, inline, a.Log); err != nil {
		return err
	}
	a.Store = a.journal
	a.Chance = chance.New(rand.Uint64(), nil) // the runtime seeds its generator from the system
	a.NewSeed = rand.Uint64
	if a.startServing != nil {
		a.meter = metrics.New()
		a.Meter = a.meter
	}
	return nil
}

// tuneRuntime suits Go to a loop that must not wait, on a small computer.
func tuneRuntime() {
	// Go lets a busy goroutine keep its thread for 10 ms. With threads to spare, the
	// kernel runs the loop as soon as it wakes, even on one core beside a search.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 4))

	// A game's live heap is under 1 MB, and by default garbage piles up to 4 MB.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}

func (a *app) source(d *daemon.Daemon, far *web.FarPlay) web.Source {
	return web.Source{
		Config: a.Config, Current: a.keeper.Current, Data: a.dir,
		View: d.View, Scanning: d.Scanning, Speech: d.Speech, Do: d.Do, Far: far, Key: a.virtualKey,
	}
}
