package rig

import (
	"testing"
	"time"

	"periph.io/x/conn/v3/gpio"

	"parlour/hw"
	"parlour/internal/device/config"
)

// pawnsOn lands a pawn on each cell, and runs until a whole scan has just been made.
func (b *bench) pawnsOn(cells ...hw.Cell) {
	b.watch[hw.Reed] = false
	for _, c := range cells {
		b.Place(c, hw.Round)
	}
	b.run(nextTick(b.now, faultDelay) + 50*ms - b.now)
	b.run(nextTick(b.now, hallScanPeriod) - b.now)
	b.changes, b.felt = nil, nil
}

func TestAGlanceFindsALiftWithNoWholeScan(t *testing.T) {
	cfg := config.Reference()
	cells := cfg.Sensors(hw.Hall)
	for n, lifted := range cells {
		for pawns, within := range map[int]time.Duration{2: cfg.Table.ScanPeriod, 12: 12 * timePerGlancedInput} {
			b := start(t, cfg)
			b.pawnsOn(append(cells[n:], cells...)[:pawns]...)
			scans, at := b.rig.Scans(hw.Hall), b.now
			for b.Lift(lifted); len(b.changes) == 0 && b.now < at+within; {
				b.run(cfg.Table.ScanPeriod)
			}
			if len(b.changes) != 1 || b.rig.Scans(hw.Hall) != scans {
				t.Errorf("of %d pawns, lifting %s gave %q in %v, with %d whole scans", pawns, lifted, b.changes, within, b.rig.Scans(hw.Hall)-scans)
			}
			b.expect(lifted.String() + " none")
		}
	}
}

func TestAGlanceTakesNoStuckSelectLineForALift(t *testing.T) {
	cfg := config.Reference()
	cells := cfg.Sensors(hw.Hall)
	for _, line := range cfg.Hall.Select {
		for _, at := range []gpio.Level{gpio.Low, gpio.High} {
			for n, pawn := range cells {
				for _, other := range []int{1, 4, 9} {
					b, stuck := build(t, cfg), false
					b.bootOn(cfg, badPins{b.Table, func(name string, level gpio.Level) gpio.Level {
						if stuck && name == line.String() {
							return at
						}
						return level
					}, honest})
					b.pawnsOn(pawn, cells[(n+other)%len(cells)])
					stuck = true
					if b.run(20 * ms); len(b.changes) > 0 {
						t.Errorf("%s stuck %s gives %q", line, at, b.changes)
					}
				}
			}
		}
	}
}

func TestALandingIsFoundAmongGlances(t *testing.T) {
	for phase := range 18 {
		b := start(t, config.Reference())
		b.pawnsOn(cell("hall:a1"), cell("hall:e5"))
		b.run(time.Duration(phase) * ms / 2)
		b.place("hall:c3", hw.Square)
		if b.run(19 * ms); len(b.changes) != 1 {
			t.Errorf("in phase %d the changes after 19 ms are %q", phase, b.changes)
		}
	}
}
