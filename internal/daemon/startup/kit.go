package startup

import (
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"

	"parlour/internal/archive/journal"
	"parlour/internal/daemon"
	"parlour/internal/daemon/metrics"
	"parlour/internal/device/settings"
	"parlour/internal/play/chance"
	"parlour/internal/sys/spool"
	"parlour/internal/web"
)

// kit is what run and sim both make a daemon and its pages of.
type kit struct {
	daemon.Options
	version string
	dir     string
	keeper  *settings.Keeper
	journal *journal.Journal // for the caller to close

	site   site
	serve  func() // begins to serve the site; nil with no page
	meter  *metrics.Meter
	recent spool.Tail // of the log
	trace  string     // the file of --record
}

func (k *kit) configure(path string) (err error) {
	if k.keeper, err = settings.Open(path, k.dir, k.Log); err != nil {
		return BadInput{err}
	}
	k.Config, k.Settings, k.Clock = *k.keeper.Current(), k.keeper, daemon.SystemClock
	return nil
}

func (k *kit) openJournal() (err error) {
	if k.journal, err = daemon.OpenJournal(k.dir, false, k.Log); err != nil {
		return err
	}
	// The runtime seeds its generator from the system.
	k.Store, k.Chance, k.NewSeed = k.journal, chance.New(rand.Uint64(), nil), rand.Uint64
	if k.serve != nil {
		k.meter = metrics.New()
		k.Meter = k.meter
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

func (k *kit) source(d *daemon.Daemon) web.Source {
	return web.Source{Config: k.Config, Current: k.keeper.Current, View: d.View, Scanning: d.Scanning, Speech: d.Speech, Do: d.Do, Data: k.dir}
}
