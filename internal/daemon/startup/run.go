package startup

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
	"parlour/internal/play/situation"
	"parlour/internal/show/voice"
	"parlour/internal/sys/spool"
	"parlour/internal/web"
)

// Run referees games on the real table until ctx ends.
func Run(ctx context.Context, o Options) error {
	tuneRuntime()
	s := newService()
	host, err := hw.Open() // first, while no other goroutine opens files
	if err != nil {
		return err
	}
	switch err = run(ctx, o, s, host); {
	case err != errAgain && err != context.Canceled:
		return err
	case ctx.Err() != nil:
		return nil
	}
	return startAgain()
}

func run(ctx context.Context, o Options, s *service, host hw.Host) (err error) {
	logs := spool.New(os.Stderr, nil) // the loop must not wait for whoever reads its output
	defer logs.Close()
	k := &kit{dir: o.Data, trace: o.Record, version: o.Version}
	k.Host, k.Log = host, slog.New(slog.NewTextHandler(io.MultiWriter(logs, &k.recent), nil))
	if s.log = k.Log; o.Record != "" && !s.present {
		if err := recording.Check(o.Record); err != nil {
			return BadInput{err}
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if o.Listen != "" {
		listener, err := web.Listen(o.Listen)
		if err != nil {
			return BadInput{err}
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

	if err := s.await(ctx, func() error { return k.configure(o.ConfigFile) }, k.showWaiting); err != nil {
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
	defer k.equip(o)()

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
func (k *kit) equip(o Options) (finish func()) {
	k.Sleep = daemon.KernelSleep
	var err error
	if k.Calibration, err = calibration.Load(k.dir); err != nil {
		k.Log.Warn("playing without calibration: " + err.Error())
	}
	events := spool.New(o.Stdout, func(err error) {
		k.Log.Error("events are being lost, and play goes on: " + err.Error() + ": check where standard output leads")
	})
	closers, encoder := []func(){func() { events.Close() }}, json.NewEncoder(events)
	k.Emit = func(event situation.Event) {
		if event.Event == "mended" && event.Part == "storage" {
			go k.keeper.FindLate()
		}
		if o.Events {
			encoder.Encode(event)
		}
	}
	if o.Record != "" {
		tape := recording.New(o.Record, k.Log)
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
