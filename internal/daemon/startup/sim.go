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
	k := &kit{dir: o.Data, version: o.Version, serve: func() {}}
	k.Log = slog.New(slog.NewTextHandler(io.MultiWriter(os.Stderr, &k.recent), nil))
	if err := k.configure(o.ConfigFile); err != nil {
		return err
	}
	if err := k.openJournal(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, k.journal.Close()) }()

	listener, err := web.Listen(cmp.Or(o.Listen, "127.0.0.1:8155"))
	if err != nil && o.Listen == "" {
		listener, err = web.Listen("127.0.0.1:0")
	}
	if err != nil {
		return BadInput{err}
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
	ctx, stop := context.WithCancel(ctx)
	served := make(chan error, 1)
	go func() {
		defer stop()
		served <- web.Serve(ctx, listener, &k.site)
	}()
	fmt.Fprintf(o.Stdout, "The virtual table is at http://%s/\n", listener.Addr())
	return errors.Join(d.Run(ctx, func(time.Duration) {}), <-served)
}
