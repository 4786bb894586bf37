package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"

	"parlour/hw"
	"parlour/hw/sim"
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
	ctx context.Context // also ends when the terminal hangs up

	// These are zero for a real table.
	page        string        // the address of the virtual table's page
	opened      *atomic.Bool  // somebody has opened that page
	openTimeout time.Duration // how long to wait for that
}

// awaitBuilder lets somebody open a virtual table's page and break its parts first.
func (b bench) awaitBuilder() error {
	if b.openTimeout == 0 {
		return nil
	}
	fmt.Fprintf(os.Stderr, "Open it, break what you like, and press its ok to begin. If it is not opened, this begins in %v.\n", b.openTimeout)
	return b.AwaitOK(b.ctx, func(waited time.Duration) bool { return waited < b.openTimeout || b.opened.Load() })
}

// withBench opens the table, calls use, and leaves the table dark whatever happens.
func (c *diagCmd) withBench(e *env, cfg config.Config, use func(bench) error) (err error) {
	if c.Listen != "" && !c.Sim {
		return badInput{errors.New("--listen serves the virtual table: give --sim too")}
	}
	ctx, stop := signal.NotifyContext(e.ctx, syscall.SIGHUP)
	defer stop()
	b := bench{ctx: ctx}
	clock := diag.WallClock()
	var host hw.Host
	if c.Sim {
		listener, err := web.Listen(cmp.Or(c.Listen, "127.0.0.1:0"))
		if err != nil {
			return badInput{err}
		}
		defer listener.Close()
		virtual := rig.Virtual(cfg, clock.Now)
		host = virtual
		b.servePage(listener, sensorTestPage(cfg, virtual))
		// Waiting is of use only if somebody can know the page's address in time.
		if c.Listen != "" || term.IsTerminal(syscall.Stderr) {
			b.openTimeout = 30 * time.Second
		}
	} else if host, err = hw.Open(); err != nil {
		return err
	}
	if b.Bench, err = diag.Open(cfg, host, c.calibration(e), clock); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	return use(b)
}

// sensorTestPage is a virtual table with loose magnets, and no daemon behind it.
func sensorTestPage(cfg config.Config, virtual *sim.Table) http.Handler {
	view := &overview.View{
		State:  situation.StateTesting,
		Prompt: "Move the magnets or break a part, and watch the terminal. A check or a walk begins when you press ok.",
	}
	source := web.Source{Config: cfg, View: func() *overview.View { return view }, Scanning: func() bool { return true }}
	return web.Virtual(source, virtual)
}

// servePage serves a virtual table's page in the background, and notes when a browser opens it.
func (b *bench) servePage(listener net.Listener, page http.Handler) {
	opened := new(atomic.Bool)
	b.opened = opened
	b.page = fmt.Sprintf("http://%s/", listener.Addr())
	go web.Serve(b.ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/events" {
			opened.Store(true)
		}
		page.ServeHTTP(w, r)
	}))
	fmt.Fprintln(os.Stderr, "The virtual table is at", b.page)
}

// usesCalibration reports whether the data folder's calibration applies. The default folder's is the real table's, so a
// virtual table uses one only if --data is given.
func (c *diagCmd) usesCalibration() bool { return !c.Sim || c.Data != "" }

func (c *diagCmd) calibration(e *env) (cal sensors.Calibration) {
	if dir, err := c.dir(); err == nil && c.usesCalibration() {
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
	return c.withBench(e, cfg, func(b bench) error {
		if fd, ok := terminal(e.stdout); ok && os.Getenv("TERM") != "dumb" {
			return b.liveOnScreen(e.stdout, fd)
		}
		err := b.Live(b.ctx, &diag.Log{Out: e.stdout})
		if errors.Is(err, syscall.EPIPE) { // a reader such as head has had enough
			return nil
		}
		return err
	})
}

// liveOnScreen draws the sensors on the whole of a terminal, and restores it afterwards. Fd is out's descriptor.
func (b bench) liveOnScreen(out io.Writer, fd int) error {
	keys := make(chan byte, 64)
	if state, err := term.MakeRaw(syscall.Stdin); err == nil {
		defer term.Restore(syscall.Stdin, state)
		go readKeys(keys)
	}
	size := func() (int, int) {
		width, height, _ := term.GetSize(fd)
		return cmp.Or(max(width, 0), 80), cmp.Or(max(height, 0), 24) // a serial line has no size
	}
	io.WriteString(out, diag.EnterScreen)
	defer io.WriteString(out, diag.LeaveScreen)
	return b.Live(b.ctx, &diag.Screen{Out: out, Size: size, Keys: keys, Colour: os.Getenv("NO_COLOR") == "", Note: b.page})
}

func readKeys(keys chan<- byte) {
	key := make([]byte, 1)
	for {
		if _, err := io.ReadFull(os.Stdin, key); err != nil {
			return
		}
		keys <- key[0]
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
	err = d.withBench(e, cfg, func(b bench) (err error) {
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
	case err != nil: // a table that cannot be opened is one more problem in the JSON
		problems = append(problems, diag.Explain(err)...)
	}
	return cmp.Or(c.print(e.stdout, problems), problemsError(problems))
}

func (c diagCheckCmd) print(out io.Writer, problems []diag.Problem) (err error) {
	if c.JSON {
		return json.NewEncoder(out).Encode(struct {
			OK       bool           `json:"ok"`
			Problems []diag.Problem `json:"problems"`
		}{len(problems) == 0, append([]diag.Problem{}, problems...)}) // none is [], and not null
	}
	if len(problems) == 0 {
		_, err = fmt.Fprintln(out, "No problem: every chip answers, and every cell is quiet.\n"+
			"Dead reeds, wrong wires and the LEDs need a magnet: run parlour diag walk")
	}
	for _, p := range problems {
		_, err = fmt.Fprintln(out, p)
	}
	return err
}

// problemsError is the error that gives exit status 1 if there are problems.
func problemsError(problems []diag.Problem) error {
	switch len(problems) {
	case 0:
		return nil
	case 1:
		return errors.New("found 1 problem")
	}
	return fmt.Errorf("found %d problems", len(problems))
}
