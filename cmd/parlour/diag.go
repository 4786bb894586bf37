package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"

	"parlour/hw"
	"parlour/internal/device/calibration"
	"parlour/internal/device/config"
	"parlour/internal/device/diag"
	"parlour/internal/device/rig"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
	"parlour/internal/web"
	"parlour/sensors"
)

type diagCmd struct {
	dataFlag
	Sim    bool   `help:"Test a virtual table, whose magnets and faults are worked in the browser."`
	Listen string `placeholder:"ADDR" help:"Where to serve the page of --sim. Default: a free port of 127.0.0.1."`

	Live  diagLiveCmd  `cmd:"" default:"1" help:"Show every sensor, live. This is what diag alone does."`
	Check diagCheckCmd `cmd:"" help:"Name each bad cell, chip and bus of a table whose boards are empty."`
	Walk  diagWalkCmd  `cmd:"" help:"Follow a light with one magnet. It calibrates the table, and prints the configuration that fits it."`
}

// bench is a real or a virtual table under test.
type bench struct {
	*diag.Bench
	ctx  context.Context // also ends when the terminal hangs up
	page string          // the address of a virtual table

	opened   *atomic.Bool  // somebody has asked for that page
	patience time.Duration // with a page that nobody has opened
}

// awaitBuilder lets somebody open a virtual table's page and break its parts first.
func (b bench) awaitBuilder() error {
	if b.patience == 0 {
		return nil
	}
	fmt.Fprintf(os.Stderr, "Open it, break what you like, and press its ok to begin. If it is not opened, this begins in %v.\n", b.patience)
	return b.AwaitOK(b.ctx, func(waited time.Duration) bool { return waited < b.patience || b.opened.Load() })
}

// with opens the table for a function, and leaves it dark whatever happens.
func (c *diagCmd) with(e *env, cfg config.Config, use func(bench) error) (err error) {
	if c.Listen != "" && !c.Sim {
		return badInput{errors.New("--listen serves the virtual table: give --sim too")}
	}
	ctx, stop := signal.NotifyContext(e.ctx, syscall.SIGHUP)
	defer stop()
	b, clock := bench{ctx: ctx}, diag.WallClock()
	var host hw.Host
	if c.Sim {
		listener, err := web.Listen(cmp.Or(c.Listen, "127.0.0.1:0"))
		if err != nil {
			return badInput{err}
		}
		defer listener.Close()
		virtual := rig.Virtual(cfg, clock.Now)
		view := &overview.View{State: situation.StateTesting, Prompt: "Move the magnets or break a part, and watch the terminal. A check or a walk begins when you press ok."}
		source := web.Source{Config: cfg, View: func() *overview.View { return view }, Scanning: func() bool { return true }}
		page := web.Virtual(source, virtual)
		if b.opened = new(atomic.Bool); c.Listen != "" || term.IsTerminal(syscall.Stderr) { // else nobody can know its address in time
			b.patience = 30 * time.Second
		}
		go web.Serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/events" {
				b.opened.Store(true)
			}
			page.ServeHTTP(w, r)
		}))
		host, b.page = virtual, fmt.Sprintf("http://%s/", listener.Addr())
		fmt.Fprintln(os.Stderr, "The virtual table is at", b.page)
	} else if host, err = hw.Open(); err != nil {
		return err
	}
	if b.Bench, err = diag.Open(cfg, host, c.calibration(e), clock); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	return use(b)
}

// calibrated reports whether the data folder's calibration is this table's. That
// of the real table does not belong to a virtual one.
func (c *diagCmd) calibrated() bool { return !c.Sim || c.Data != "" }

func (c *diagCmd) calibration(e *env) (cal sensors.Calibration) {
	if dir, err := c.dir(); err == nil && c.calibrated() {
		if cal, err = calibration.Load(dir); err != nil {
			e.log.Warn("testing without calibration: " + err.Error())
		}
	}
	return cal
}

type diagLiveCmd struct{}

func (diagLiveCmd) Run(e *env, c *diagCmd) error {
	cfg, err := e.config()
	if err != nil {
		return err
	}
	return c.with(e, cfg, func(b bench) error {
		out, ok := terminal(e.stdout)
		if !ok || os.Getenv("TERM") == "dumb" {
			if err := b.Live(b.ctx, &diag.Log{Out: e.stdout}); !errors.Is(err, syscall.EPIPE) {
				return err
			}
			return nil
		}
		keys := make(chan byte, 64)
		if state, err := term.MakeRaw(syscall.Stdin); err == nil {
			defer term.Restore(syscall.Stdin, state)
			go readKeys(keys)
		}
		size := func() (int, int) {
			width, height, _ := term.GetSize(out)
			return cmp.Or(max(width, 0), 80), cmp.Or(max(height, 0), 24) // a serial line has no size
		}
		io.WriteString(e.stdout, diag.EnterScreen)
		defer io.WriteString(e.stdout, diag.LeaveScreen)
		return b.Live(b.ctx, &diag.Screen{Out: e.stdout, Size: size, Keys: keys, Colour: os.Getenv("NO_COLOR") == "", Note: b.page})
	})
}

// terminal returns a writer's descriptor, if it is a terminal.
func terminal(w io.Writer) (fd int, ok bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

func readKeys(keys chan<- byte) {
	for key := make([]byte, 1); ; keys <- key[0] {
		if _, err := io.ReadFull(os.Stdin, key); err != nil {
			return
		}
	}
}

type diagCheckCmd struct {
	JSON bool `name:"json" help:"Print one JSON object."`
}

func (c diagCheckCmd) Run(e *env, d *diagCmd) error {
	cfg, err := e.config()
	if err != nil {
		return err
	}
	var problems []diag.Problem
	err = d.with(e, cfg, func(b bench) (err error) {
		if err = b.awaitBuilder(); err == nil {
			problems, err = b.Check(b.ctx)
		}
		return err
	})
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("the check was stopped")
	case err != nil && (!c.JSON || errors.As(err, new(badInput))):
		return err
	case err != nil:
		problems = append(problems, diag.Explain(err)...)
	}
	return cmp.Or(c.print(e.stdout, problems), toMend(problems))
}

func (c diagCheckCmd) print(out io.Writer, problems []diag.Problem) (err error) {
	if c.JSON {
		return json.NewEncoder(out).Encode(struct {
			OK       bool           `json:"ok"`
			Problems []diag.Problem `json:"problems"`
		}{len(problems) == 0, append([]diag.Problem{}, problems...)})
	}
	if len(problems) == 0 {
		_, err = fmt.Fprintln(out, "No problem: every chip answers, and every cell is quiet.\nDead reeds, wrong wires and the LEDs need a magnet: run parlour diag walk")
	}
	for _, p := range problems {
		_, err = fmt.Fprintln(out, p)
	}
	return err
}

// toMend is the error that gives exit status 1 if there are problems.
func toMend(problems []diag.Problem) error {
	switch len(problems) {
	case 0:
		return nil
	case 1:
		return errors.New("found 1 problem")
	}
	return fmt.Errorf("found %d problems", len(problems))
}
