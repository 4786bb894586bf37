package sensors

import (
	"time"

	"parlour/hw"
)

const (
	// A DRV5055 stays 0.2 V, or 62 counts, from either rail. A reading this near
	// one is a broken or shorted wire.
	lowRail, highRail = 15, 1008
	railedAfter       = 250 * time.Millisecond

	// A supply that fails and comes back spoils part of two scans, so a sensor
	// keeps its pawn until it has been at a rail for this many.
	brokenAfter = 3

	// Averages are kept times this, and each scan has a weight of one in it.
	smoothing = 16
)

// hallCell is one Hall sensor. Its numbers are ADC counts.
type hallCell struct {
	cell
	rest     int
	on       int // a pawn is felt beyond this, and until it is within half of it
	reversed bool

	raw, step int // the last reading, and its change from the one before
	average   int // of the readings
	jitter    int // the average of the zigzags
	restless  bool
	rails     int // scans in a row at a rail, up to brokenAfter
	offset    int // the sensor's own drift, apart from the board's

	ailment ailment
	ailing  time.Duration // since when
	trouble *hw.Fault     // once the ailment has lasted
}

// ailment is one way for a Hall sensor to fail.
type ailment uint8

const (
	healthy ailment = iota
	dead
	stuck
	noisy
)

var ailments = [...]struct {
	after         time.Duration
	kind, message string
}{
	dead:  {railedAfter, "dead", "the sensor reads 0 V: check its supply and its output wire, and for a short to ground"},
	stuck: {railedAfter, "stuck", "the sensor reads full scale: check its ground, and for a short to the supply"},
	noisy: {noisyAfter, hw.Noisy, "the reading jumps about: check the sensor's joints and its capacitor, and keep its wire from the LEDs'"},
}

// take notes a reading. Noise is told from a hand by zigzag: a pawn moves a
// reading one way, and noise takes each step back.
func (c *hallCell) take(raw int) {
	step, zigzag := raw-c.raw, 0
	if step*c.step < 0 {
		zigzag = min(abs(step), abs(c.step), c.on*3/5)
	}
	c.raw, c.step = raw, step
	if c.rails = min(c.rails+1, brokenAfter); lowRail < raw && raw < highRail {
		c.rails = 0
	}
	c.jitter += zigzag - c.jitter/smoothing
	c.average += raw - c.average/smoothing
	c.restless = c.jitter > smoothing*c.on/5 || c.restless && c.jitter > smoothing*c.on/10
}

func (c *hallCell) railed() bool { return c.rails > 0 }

// deviation is how far the reading is from the baseline. A restless sensor is
// judged by its average, so it still works, a little late.
func (c *hallCell) deviation(drift int) int {
	reading := c.raw
	if c.restless {
		reading = c.average / smoothing
	}
	return reading - c.rest - c.offset - drift
}

// magnet is what the reading says, with hysteresis.
func (c *hallCell) magnet(drift int) hw.Magnet {
	if c.railed() && c.rails < brokenAfter {
		return c.reported
	}
	deviation := c.deviation(drift)
	if abs(deviation) < c.on/2 || c.railed() {
		return hw.None
	}
	m := hw.Round
	if (deviation > 0) != c.reversed {
		m = hw.Square
	}
	if abs(deviation) < c.on && m != c.felt {
		return hw.None
	}
	return m
}

// judge keeps the sensor's trouble up to date.
func (c *hallCell) judge(now time.Duration) {
	a := healthy
	switch {
	case c.restless:
		a = noisy
	case c.rails < brokenAfter:
	case c.raw <= lowRail:
		a = dead
	case c.raw >= highRail:
		a = stuck
	}
	if a != c.ailment {
		c.ailment, c.ailing, c.trouble = a, now, nil
	}
	if a != healthy && c.trouble == nil && now-c.ailing >= ailments[a].after {
		fault := c.fault(ailments[a].kind, ailments[a].message)
		c.trouble = &fault
	}
}

func abs(n int) int { return max(n, -n) }
