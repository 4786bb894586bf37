package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"parlour/hw"
	"parlour/internal/daemon"
	"parlour/internal/daemon/recording"
	"parlour/internal/device/calibration"
	"parlour/internal/device/rig"
	"parlour/internal/play/table"
	"parlour/internal/show/voice"
	"parlour/internal/sys/spool"
	"parlour/internal/web"
)

type runCmd struct {
	dataFlag
	Events bool   `help:"Print events as JSON lines."`
	Record string `placeholder:"FILE" help:"Write a trace of what hands do, for replay. Up to nine older ones are kept as FILE.1, FILE.2 and so on."`
	Listen string `placeholder:"ADDR" help:"Serve a read-only page for onlookers, and /metrics, as in --listen :8080."`
}

func (c runCmd) Run(e *env) error {
	tuneRuntime()
	s := newService()
	host, err := hw.Open() // first, while no other goroutine opens files
	if err != nil {
		return err
	}
	switch err = c.run(e, s, host); {
	case err != errAgain && err != context.Canceled:
		return err
	case e.ctx.Err() != nil:
		return nil
	}
	return startAgain()
}

func (c runCmd) run(e *env, s *service, host hw.Host) (err error) {
	logs := spool.New(os.Stderr, nil) // the loop must not wait for whoever reads its output
	defer logs.Close()
	k := &kit{trace: c.Record}
	k.Host, k.Log = host, slog.New(slog.NewTextHandler(io.MultiWriter(logs, &k.recent), nil))
	if s.log = k.Log; c.Record != "" && !s.present {
		if err := recording.Check(c.Record); err != nil {
			return badInput{err}
		}
	}
	if k.dir, err = c.dir(); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(e.ctx)
	defer stop(nil)
	if c.Listen != "" {
		listener, err := web.Listen(c.Listen)
		if err != nil {
			return badInput{err}
		}
		defer func() { stop(nil); listener.Close() }()
		k.Log.Info("the page for onlookers is at http://" + listener.Addr().String())
		k.serve = sync.OnceFunc(func() {
			go func() {
				if err := web.Serve(ctx, listener, &k.site); err != nil {
					k.Log.Error("the page has stopped: " + err.Error())
				}
			}()
		})
	}

	if err := s.await(ctx, func() error { return k.configure(e.configFile) }, k.showWaiting); err != nil {
		return err
	}
	if err := k.openJournal(); err != nil {
		return err
	}
	defer func() {
		if lost := k.journal.Close(); lost != nil {
			err = lost
		}
	}()
	defer c.equip(k, e.stdout)()

	var d *daemon.Daemon
	open := func() (err error) {
		d, err = daemon.New(k.Options)
		if err != nil && !errors.Is(err, rig.ErrAbsent) && !errors.Is(err, hw.ErrBusy) && k.keeper.Refuse(err) {
			k.Config = *k.keeper.Current()
			d, err = daemon.New(k.Options)
		}
		return err
	}
	if err := s.await(ctx, open, func(why error) { k.keeper.Remember(); k.showWaiting(why) }); err != nil {
		return err
	}
	k.show(web.Onlookers(k.source(d)), d)
	go func() { stop(s.followReloads(ctx, k.keeper, k.Config)) }()
	ready := sync.OnceFunc(func() { s.ready("Running") })
	if err := d.Run(ctx, func(time.Duration) { ready(); s.feed() }); err != nil || context.Cause(ctx) != errAgain {
		return err
	}
	return errAgain
}

// equip adds what only a real table has, and returns what puts it away.
func (c runCmd) equip(k *kit, stdout io.Writer) (finish func()) {
	k.Sleep = daemon.KernelSleep
	var err error
	if k.Calibration, err = calibration.Load(k.dir); err != nil {
		k.Log.Warn("playing without calibration: " + err.Error())
	}
	events := spool.New(stdout, func(err error) {
		k.Log.Error("events are being lost, and play goes on: " + err.Error() + ": check where standard output leads")
	})
	closers, encoder := []func(){func() { events.Close() }}, json.NewEncoder(events)
	k.Emit = func(event table.Event) {
		if event.Event == "mended" && event.Part == "storage" {
			go k.keeper.FindLate()
		}
		if c.Events {
			encoder.Encode(event)
		}
	}
	if c.Record != "" {
		tape := recording.New(c.Record, k.Log)
		k.Tape, closers = tape, append(closers, tape.Close)
	}
	if v := k.Config.Voice; v.Program != "" {
		speaker := voice.New(voice.Program(v.Program, v.Arguments...))
		k.Voice, closers = speaker, append(closers, speaker.Close)
	}
	return func() {
		for _, finish := range closers {
			finish()
		}
	}
}
