package rig

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"parlour/hw"
	"parlour/hw/sim"
	"parlour/internal/device/config"
	"parlour/leds"
	"parlour/sensors"
)

const ms = time.Millisecond

// bench is a rig on a virtual table, with a record of what it has reported.
type bench struct {
	testing.TB
	*sim.Table
	rig   *Rig
	now   time.Duration
	watch [2]bool

	last    sensors.Report
	changes []string
	felt    []time.Duration // when each change was reported
	presses []sensors.Press
}

func parse(t testing.TB, text string) config.Config {
	t.Helper()
	cfg, err := config.Parse("test.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func cell(name string) hw.Cell {
	c, err := hw.ParseCell(name)
	if err != nil {
		panic(err)
	}
	return c
}

// build returns a table that is switched off.
func build(t testing.TB, cfg config.Config) *bench {
	b := &bench{TB: t, watch: [2]bool{true, true}}
	b.Table = Virtual(cfg, func() time.Duration { return b.now })
	t.Cleanup(func() {
		if complaints := b.Stats().Complaints; len(complaints) > 0 {
			t.Error("the chips complain:", complaints)
		}
	})
	return b
}

func (b *bench) boot(cfg config.Config, cal sensors.Calibration) *bench {
	b.Helper()
	var err error
	if b.rig, err = Open(cfg, b.Table, cal); err != nil {
		b.Fatal(err)
	}
	b.run(100 * ms)
	return b
}

// start returns a table that is running.
func start(t testing.TB, cfg config.Config) *bench {
	return build(t, cfg).boot(cfg, sensors.Calibration{})
}

func (b *bench) scan() {
	b.last = *b.rig.Scan(b.now, b.watch)
	for _, c := range b.last.Changes {
		b.changes, b.felt = append(b.changes, fmt.Sprint(c.Cell, " ", c.Magnet)), append(b.felt, b.now)
	}
	b.presses = append(b.presses, b.last.Presses...)
}

// run scans whenever the rig asks to, for a while.
func (b *bench) run(d time.Duration) {
	end := b.now + d
	for b.rig.Due() <= end {
		b.now = max(b.now, b.rig.Due())
		if b.scan(); b.rig.Due() <= b.now {
			b.Fatalf("at %v the next scan is due at %v", b.now, b.rig.Due())
		}
	}
	b.now = end
}

func (b *bench) place(name string, m hw.Magnet) { b.Place(cell(name), m) }
func (b *bench) lift(name string)               { b.Lift(cell(name)) }

func (b *bench) fault(part, kind string) {
	b.Helper()
	if err := b.Fault(part, kind); err != nil {
		b.Fatal(err)
	}
}

func (b *bench) mend(part string) {
	b.Helper()
	if err := b.Mend(part); err != nil {
		b.Fatal(err)
	}
}

// expect runs for 200 ms, and wants these changes since it was last called.
func (b *bench) expect(want ...string) {
	b.Helper()
	if b.run(200 * ms); !slices.Equal(b.changes, want) {
		b.Fatalf("by %v the changes are %q, want %q", b.now, b.changes, want)
	}
	b.changes, b.felt = nil, nil
}

func (b *bench) expectFaults(want ...string) {
	b.Helper()
	var parts []string
	for _, f := range b.last.Faults {
		parts = append(parts, f.Part)
	}
	if !slices.Equal(parts, want) {
		b.Fatalf("at %v the faults are %v, want those of %q", b.now, b.last.Faults, want)
	}
}

// paint colours every LED.
func paint(colour func(n int) leds.Colour) *leds.Frame {
	f := new(leds.Frame)
	for n := range f.Ring {
		f.Ring[n] = colour(1000 + n)
	}
	for n := range 2 * hw.MaxSide * hw.MaxSide {
		f.Set(hw.Cell{Board: hw.Board(n % 2), File: n / 2 % hw.MaxSide, Rank: n / 2 / hw.MaxSide}, colour(n))
	}
	return f
}
