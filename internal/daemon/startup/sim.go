package startup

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

// Sim serves a virtual table until ctx ends.
func Sim(ctx context.Context, o Options) (err error) {
	tuneRuntime()
	a := &app{dir: o.Data, version: o.Version, startServing: func() {}} // the server is started below
	a.Log = slog.New(slog.NewTextHandler(io.MultiWriter(os.Stderr, &a.recentLog), nil))
	if err := a.configure(o.ConfigFile); err != nil {
		return err
	}
	if err := a.prepareForPlay(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.journal.Close()) }()

	listener, err := web.Listen(cmp.Or(o.Listen, "127.0.0.1:8155"))
	if err != nil && o.Listen == "" {
		listener, err = web.Listen("127.0.0.1:0")
	}
	if err != nil {
		return BadInput{err}
	}
	defer listener.Close()

	began := time.Now()
	virtual := rig.Virtual(a.Config, func() time.Duration { return time.Since(began) })
	a.Host = virtual
	a.Drawn = true
	d, err := daemon.New(a.Options)
	if err != nil {
		return err
	}
	a.setRoutes(web.Virtual(a.source(d), virtual), d)
	ctx, stop := context.WithCancel(ctx)
	served := make(chan error, 1)
	go func() {
		defer stop()
		served <- web.Serve(ctx, listener, &a.router)
	}()
	fmt.Fprintf(o.Stdout, "The virtual table is at http://%s/\n", listener.Addr())
	return errors.Join(d.Run(ctx, func(time.Duration) {}), <-served)
}
