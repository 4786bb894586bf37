package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"parlour/internal/daemon"
	"parlour/internal/rig"
	"parlour/internal/web"
)

type simCmd struct {
	dataFlag
	Listen string `placeholder:"ADDR" help:"Where to serve the page. Default: 127.0.0.1:8155, or any free port if that is taken."`
}

func (c simCmd) Run(e *env) (err error) {
	k, err := e.kit(c.dataFlag)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, k.journal.Close()) }()

	listener, err := web.Listen(cmp.Or(c.Listen, "127.0.0.1:8155"))
	if err != nil && c.Listen == "" {
		listener, err = web.Listen("127.0.0.1:0")
	}
	if err != nil {
		return badInput{err}
	}
	defer listener.Close()

	began := time.Now()
	virtual := rig.Virtual(k.Config, func() time.Duration { return time.Since(began) })
	k.Host, k.Drawn = virtual, true
	d, err := daemon.New(k.Options)
	if err != nil {
		return err
	}
	page := web.Virtual(k.source(d), virtual)
	ctx, stop := context.WithCancel(e.ctx)
	served := make(chan error, 1)
	go func() {
		defer stop()
		served <- web.Serve(ctx, listener, page)
	}()
	fmt.Fprintf(e.stdout, "The virtual table is at http://%s/\n", listener.Addr())
	return errors.Join(d.Run(ctx, func(time.Duration) {}), <-served)
}
