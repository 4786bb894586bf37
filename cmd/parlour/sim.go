package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"parlour/internal/daemon"
	"parlour/internal/rig"
	"parlour/internal/table"
	"parlour/internal/web"
)

type simCmd struct {
	dataFlag
	Listen string `placeholder:"ADDR" help:"Where to serve the page. Default: 127.0.0.1:8155, or any free port if that is taken."`
}

func (c simCmd) Run(e *env) (err error) {
	cfg, err := e.config()
	if err != nil {
		return err
	}
	dir, err := c.dir()
	if err != nil {
		return err
	}
	store, err := daemon.OpenJournal(dir, false, e.log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	listener, err := web.Listen(cmp.Or(c.Listen, "127.0.0.1:8155"))
	if err != nil && c.Listen == "" {
		listener, err = web.Listen("127.0.0.1:0")
	}
	if err != nil {
		return badInput{err}
	}
	defer listener.Close()

	began := time.Now()
	virtual := rig.Virtual(cfg, func() time.Duration { return time.Since(began) })
	d, err := daemon.New(daemon.Options{Config: cfg, Host: virtual, Store: store, Chance: table.NewChance(rand.Uint64(), nil), Log: e.log})
	if err != nil {
		return err
	}
	page := web.Virtual(web.Source{Config: cfg, View: d.View, Scanning: d.Scanning, Data: dir}, virtual)
	ctx, stop := context.WithCancel(e.ctx)
	served := make(chan error, 1)
	go func() {
		defer stop()
		served <- web.Serve(ctx, listener, page)
	}()
	fmt.Fprintf(e.stdout, "The virtual table is at http://%s/\n", listener.Addr())
	return errors.Join(d.Run(ctx, func(time.Duration) {}), <-served)
}
