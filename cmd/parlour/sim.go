package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"parlour/internal/daemon"
	"parlour/internal/device/rig"
	"parlour/internal/web"
)

type simCmd struct {
	dataFlag
	Listen string `placeholder:"ADDR" help:"Where to serve the page. Default: 127.0.0.1:8155, or any free port if that is taken."`
}

func (c simCmd) Run(e *env) (err error) {
	tuneRuntime()
	k := &kit{serve: func() {}}
	k.Log = slog.New(slog.NewTextHandler(io.MultiWriter(os.Stderr, &k.recent), nil))
	if k.dir, err = c.dir(); err != nil {
		return err
	}
	if err := k.configure(e.configFile); err != nil {
		return err
	}
	if err := k.openJournal(); err != nil {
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
	k.show(web.Virtual(k.source(d), virtual), d)
	ctx, stop := context.WithCancel(e.ctx)
	served := make(chan error, 1)
	go func() {
		defer stop()
		served <- web.Serve(ctx, listener, &k.site)
	}()
	fmt.Fprintf(e.stdout, "The virtual table is at http://%s/\n", listener.Addr())
	return errors.Join(d.Run(ctx, func(time.Duration) {}), <-served)
}
