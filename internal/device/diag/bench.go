// Package diag is for whoever builds a table: a check of the empty boards, a live
// view of every sensor, and a walk with one magnet that learns how the table is
// really wired.
//
//   - A sensor is known by its number in the order of the wiring, and an LED by
//     its number in its board's chain. Neither changes with the configuration.
//   - A cell is a place on a board, as the players see it.
//   - A survey is a look at boards with nothing on them.
package diag

import (
	"context"
	"slices"
	"time"

	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/sensors"
)

var boards = []hw.Board{hw.Hall, hw.Reed}

// Clock is the wall clock, or a test's.
type Clock struct {
	Now   func() time.Duration
	Sleep func(time.Duration)
}

// WallClock returns a Clock that starts now.
func WallClock() Clock {
	began := time.Now()
	return Clock{func() time.Duration { return time.Since(began) }, time.Sleep}
}

// Bench is a table under test.
type Bench struct {
	cfg   config.Config
	cal   sensors.Calibration
	rig   *rig.Rig
	clock Clock
}

// Open takes hold of a table's hardware.
func Open(cfg config.Config, host hw.Host, cal sensors.Calibration, clock Clock) (*Bench, error) {
	r, err := rig.Open(cfg, host, cal)
	if err != nil {
		return nil, err
	}
	return &Bench{cfg, cal, r, clock}, nil
}

// Close leaves the LEDs dark and the buzzer off.
func (b *Bench) Close() error { return b.rig.Close() }

// scan waits, and then scans both boards.
func (b *Bench) scan(wait time.Duration) *sensors.Report {
	b.clock.Sleep(wait)
	return b.rig.Scan(b.clock.Now(), [2]bool{true, true})
}

// AwaitOK scans until the ok button is pressed, ctx ends, or wait returns false.
func (b *Bench) AwaitOK(ctx context.Context, wait func(waited time.Duration) bool) error {
	for began := b.clock.Now(); wait(b.clock.Now() - began); {
		pressed := slices.ContainsFunc(b.scan(surveyPeriod).Presses, func(p sensors.Press) bool { return p.Button == hw.OK })
		if pressed || ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

func boardTitle(b hw.Board) string { return [...]string{"Hall board", "reed board"}[b] }

func abs(n int) int { return max(n, -n) }
