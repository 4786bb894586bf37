package startup

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"sync"
	"time"

	"parlour/hw"
	"parlour/internal/card"
	"parlour/internal/card/machine"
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
	err = run(ctx, o, s, host)
	if err != errRestart && err != context.Canceled {
		return err
	}
	if ctx.Err() != nil {
		return nil
	}
	return restart()
}

// run starts the table and plays until ctx ends. It returns errRestart if the program must start again.
func run(ctx context.Context, o Options, s *service, host hw.Host) (err error) {
	logs := spool.New(os.Stderr, nil) // the loop must not wait for whoever reads its output
	defer logs.Close()
	a := &app{dir: o.Data, tracePath: o.Record, version: o.Version}
	a.Host = host
	a.Log = slog.New(slog.NewTextHandler(io.MultiWriter(logs, &a.recentLog), nil))
	s.log = a.Log
	if o.Record != "" && !s.underSystemd { // an unattended table plays on without its recording
		if err := recording.Check(o.Record); err != nil {
			return BadInput{err}
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	a.restart = func() { stop(errRestart) }
	if o.Listen != "" {
		listener, err := web.Listen(o.Listen)
		if err != nil {
			return BadInput{err}
		}
		defer func() {
			stop(nil) // first, so that the server does not take the closed listener for a failure
			listener.Close()
		}()
		a.Log.Info("the page for onlookers is at http://" + listener.Addr().String())
		a.startServing = sync.OnceFunc(func() { go a.servePages(ctx, listener) })
	}

	if o.Card {
		o.ConfigFile = a.openCard(ctx, machine.Real{})
	}
	if err := s.await(ctx, func() error { return a.configure(o.ConfigFile) }, a.showWaiting); err != nil {
		return err
	}
	a.restoreBackup(s)
	if err := a.prepareForPlay(); err != nil {
		return err
	}
	defer func() {
		if lost := a.journal.Close(); lost != nil {
			err = lost
		}
	}()
	stopFarPlay := a.startFarPlay(ctx)
	defer stopFarPlay()
	play := func(ctx context.Context) error { return a.play(ctx, o, s) }
	return a.playBetweenJobs(ctx, play, func(job card.Job) {
		job(a.hardwareForJob(func() hw.Host {
			source, table := a.tableUnderTest("The owner is testing the table.")
			a.setRoutes(a.onlookers(source), table)
			return host
		}, s.feedWatchdog))
	})
}

// play opens the hardware, and plays until ctx ends or a reload changes the wiring.
func (a *app) play(ctx context.Context, o Options, s *service) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	closeParts := a.addRealParts(o)
	defer closeParts()

	far := a.addFarEnds()
	d, err := a.awaitDaemon(ctx, s)
	if err != nil {
		return err
	}
	source := a.source(d, far)
	stopServing := a.serveFarPlayers(source)
	defer stopServing()
	a.setRoutes(a.onlookers(source), d)
	wiring := a.Config
	go func() { stop(s.followReloads(ctx, a.keeper, wiring, a.keeper.SaveLastGood)) }()
	ready := sync.OnceFunc(func() { s.ready("Running") })
	err = d.Run(ctx, func(time.Duration) {
		ready()
		s.feedWatchdog()
	})
	a.Store = d.Store()
	if err == nil && context.Cause(ctx) == errRestart {
		return errRestart
	}
	return err
}

func (a *app) servePages(ctx context.Context, listener net.Listener) {
	if err := a.serve(ctx, listener); err != nil {
		a.Log.Error("the page has stopped: " + err.Error())
	}
}

// awaitDaemon opens the hardware, and under systemd waits for any that is missing. If the hardware is there but does
// not work with this configuration, it tries the last good one.
func (a *app) awaitDaemon(ctx context.Context, s *service) (d *daemon.Daemon, err error) {
	open := func() (err error) {
		d, err = daemon.New(a.Options)
		blameConfig := err != nil && !errors.Is(err, rig.ErrAbsent) && !errors.Is(err, hw.ErrBusy)
		if blameConfig && a.keeper.Refuse(err) {
			a.Config = *a.keeper.Current()
			d, err = daemon.New(a.Options)
		}
		return err
	}
	err = s.await(ctx, open, func(why error) {
		a.keeper.SaveLastGood() // missing hardware is no fault of the configuration
		a.showWaiting(why)
	})
	return d, err
}

// addRealParts adds what only a real table has: its calibration, printed events, recording and voice. It returns a
// function that closes them.
func (a *app) addRealParts(o Options) (finish func()) {
	a.Sleep = daemon.KernelSleep
	var err error
	if a.Calibration, err = calibration.Load(a.dir); err != nil {
		a.Log.Warn("playing without calibration: " + err.Error())
	}
	events := spool.New(o.Stdout, func(err error) {
		a.Log.Error("events are being lost, and play goes on: " + err.Error() + ": check where standard output leads")
	})
	closers := []func(){func() { events.Close() }}
	encoder := json.NewEncoder(events)
	a.Emit = func(event situation.Event) {
		if event.Event == "mended" && event.Part == "storage" {
			go a.keeper.LoadLateSettings() // the owner's settings are on the disk that has come back
		}
		if o.Events {
			encoder.Encode(event)
		}
	}
	if o.Record != "" {
		traces := recording.New(o.Record, a.Log)
		a.Traces = traces
		closers = append(closers, traces.Close)
	}
	a.Voice = nil
	if v := a.Config.Voice; v.Program != "" {
		speaker := voice.New(voice.Program(v.Program, v.Arguments...))
		a.Voice = speaker
		closers = append(closers, speaker.Close)
	}
	return func() {
		for _, finish := range closers {
			finish()
		}
	}
}
