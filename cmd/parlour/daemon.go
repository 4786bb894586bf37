package main

import (
	"math/rand/v2"
	"runtime"

	"parlour/internal/daemon"
	"parlour/internal/journal"
	"parlour/internal/table"
	"parlour/internal/web"
)

// kit is what run and sim both make a daemon of. It lacks only a Host.
type kit struct {
	daemon.Options
	journal *journal.Journal // for the caller to close
	dir     string
	seed    uint64
}

func (e *env) kit(data dataFlag) (k kit, err error) {
	if k.Config, err = e.config(); err != nil {
		return k, err
	}
	if k.dir, err = data.dir(); err != nil {
		return k, err
	}
	if k.journal, err = daemon.OpenJournal(k.dir, false, e.log); err != nil {
		return k, err
	}
	k.seed = rand.Uint64() // the runtime seeds its generator from the system
	k.Store, k.Chance, k.Log = k.journal, table.NewChance(k.seed, nil), e.log

	// Go lets a busy goroutine keep its thread for 10 ms. With threads to spare, the
	// kernel runs the loop as soon as it wakes, even on one core beside a search.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 4))
	return k, nil
}

func (k kit) source(d *daemon.Daemon) web.Source {
	return web.Source{Config: k.Config, View: d.View, Scanning: d.Scanning, Speech: d.Speech, Do: d.Do, Data: k.dir}
}
