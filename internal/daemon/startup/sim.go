package startup

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"sync"
	"time"

	"parlour/hw"
	"parlour/hw/sim"
	"parlour/internal/card"
	"parlour/internal/card/machine"
	"parlour/internal/daemon"
	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/internal/web"
	"parlour/internal/web/owner"
)

// Sim serves a virtual table until ctx ends.
func Sim(ctx context.Context, o Options) error {
	tuneRuntime()
	s := newService()
	key := rand.Text()
	for {
		if err := simulate(ctx, &o, s, key); err != errRestart {
			return err
		}
		if ctx.Err() != nil {
			return nil
		}
	}
}

// simulate returns errRestart if the table must start again. It sets o.Listen, so that the address then stays the same.
func simulate(ctx context.Context, o *Options, s *service, key string) (err error) {
	a := &app{dir: o.Data, version: o.Version, virtualKey: key, startServing: func() {}} // the server is started below
	a.Log = slog.New(slog.NewTextHandler(io.MultiWriter(os.Stderr, &a.recentLog), nil))
	s.log = a.Log
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	a.restart = func() { stop(errRestart) }
	if o.Card {
		o.ConfigFile = a.openCard(ctx, machine.NewRehearsal())
	}
	if err := a.configure(o.ConfigFile); err != nil {
		return err
	}
	if o.Far {
		if err := a.keeper.Amend(config.Settings{"far.enabled": {"true"}}); err != nil {
			return err
		}
		a.Config = *a.keeper.Current()
	}
	listener, err := web.Listen(cmp.Or(o.Listen, "127.0.0.1:8155"))
	if err != nil && o.Listen == "" {
		listener, err = web.Listen("127.0.0.1:0")
	}
	if err != nil {
		return BadInput{err}
	}
	listener = awaitedListener{listener, sync.OnceValue(listener.Close)}
	defer listener.Close()
	o.Listen = listener.Addr().String()

	a.restoreBackup(s)
	if err := a.prepareForPlay(); err != nil {
		return err
	}
	defer func() {
		if lost := a.journal.Close(); lost != nil {
			err = errors.Join(err, lost)
		}
	}()

	served := make(chan error, 1)
	a.startServing = sync.OnceFunc(func() {
		go func() {
			defer stop(nil)
			served <- a.serve(ctx, listener)
		}()
		a.greet(*o, listener.Addr())
	})
	stopFarPlay := a.startFarPlay(ctx)
	defer stopFarPlay()
	a.Drawn = true
	play := func(ctx context.Context) error { return a.playVirtually(ctx, s) }
	if err := a.playBetweenJobs(ctx, play, a.lendVirtualTable); err != nil {
		stop(nil) // first, so that the server does not take the closed listener for a failure
		return err
	}
	return <-served
}

// awaitedListener makes every Close wait until the port is free. The server closes it too, and a second Close would
// return while the first was under way, so that a restart could find its own port taken.
type awaitedListener struct {
	net.Listener
	close func() error
}

func (l awaitedListener) Close() error { return l.close() }

// greet prints the addresses of a virtual table.
func (a *app) greet(o Options, address net.Addr) {
	fmt.Fprintf(o.Stdout, "The virtual table is at http://%s/\n", address)
	if o.Card {
		fmt.Fprintf(o.Stdout, "Its set-up is at http://%s%s\n", address, owner.WelcomePath)
	}
	if a.Config.Far.Enabled {
		fmt.Fprintf(o.Stdout, "Invite a far player, or join another table, at http://%s/choose\n", address)
	} else if o.Far {
		fmt.Fprintln(o.Stdout, "Far play is off, because the owner's page has switched it off: undo that there")
	}
	reachable := web.ReachableAddress(address, nil)
	if !reachable.Addr().IsLoopback() || len(a.Config.Web.Hosts) > 0 {
		fmt.Fprintf(o.Stdout, "During far play, another computer needs this key to work the table: http://%s%s\n",
			reachable, web.KeyPath(a.virtualKey))
	}
}

// newVirtualTable returns simulated hardware that is wired as the configuration says, with nothing on it.
func (a *app) newVirtualTable() *sim.Table {
	began := time.Now()
	return rig.Virtual(a.Config, func() time.Duration { return time.Since(began) })
}

func (a *app) playVirtually(ctx context.Context, s *service) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	virtual := a.newVirtualTable()
	a.Host = virtual
	far := a.addFarEnds()
	d, err := daemon.New(a.Options)
	if err != nil {
		return err
	}
	source := a.source(d, far)
	stopServing := a.serveFarPlayers(source)
	defer stopServing()
	a.setRoutes(web.Virtual(source, virtual), d)
	wiring := a.Config
	// No last good copy is kept, so that a start with a bad configuration fails at once.
	go func() { stop(s.followReloads(ctx, a.keeper, wiring, func() {})) }()
	err = d.Run(ctx, func(time.Duration) {})
	a.Store = d.Store()
	if err == nil && context.Cause(ctx) == errRestart {
		return errRestart
	}
	return err
}

// lendVirtualTable gives a check or a walk an empty table, with loose magnets.
func (a *app) lendVirtualTable(job card.Job) {
	job(a.hardwareForJob(func() hw.Host {
		virtual := a.newVirtualTable()
		source, table := a.tableUnderTest("Move the magnets as the set-up page asks.")
		a.setRoutes(web.Virtual(source, virtual), table)
		return virtual
	}, func() {}))
}
