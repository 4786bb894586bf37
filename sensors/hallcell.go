package sensors

import (
	"time"

	"parlour/hw"
)

const (
	// A DRV5055 stays 0.2 V, or 62 counts, from either rail. A sample this near
	// one is a broken or shorted wire.
	lowRail, highRail = 15, 1008
	railedAfter       = 250 * time.Millisecond

	// A supply that fails and comes back spoils part of two scans, so a sensor
	// keeps its pawn until it has been at a rail for this many.
	brokenAfter = 3

	// A moving average is kept multiplied by smoothing, so that it can be an integer. Each new sample has a weight of
	// 1/smoothing.
	smoothing = 16
)

// hallCell is one Hall sensor. Its numbers are ADC counts.
type hallCell struct {
	cell
	rest      int // the calibrated sample with no magnet near
	threshold int // a deviation this large lands a pawn, and one below half of it lifts the pawn
	reversed  bool

	raw, step   int // the last sample, and its change from the one before
	average     int // of the samples, times smoothing
	jitter      int // the average of the zigzags, times smoothing
	jittery     bool
	railedScans int // scans in a row at a rail, up to brokenAfter
	offset      int // the sensor's own drift, apart from the board's

	health       health
	healthSince  time.Duration // when health last changed
	currentFault *hw.Fault     // nil until the sensor has been unhealthy for long enough
}

// health says whether a Hall sensor works, or how it has failed.
type health uint8

const (
	healthy health = iota
	dead
	stuck
	noisy
)

// faultsByHealth gives the fault for each way to fail, and how long the failure must last before it is reported.
var faultsByHealth = [...]struct {
	after         time.Duration
	kind, message string
}{
	dead:  {railedAfter, "dead", "the sensor reads 0 V: check its supply and its output wire, and for a short to ground"},
	stuck: {railedAfter, "stuck", "the sensor reads full scale: check its ground, and for a short to the supply"},
	noisy: {noisyAfter, hw.Noisy, "the reading jumps about: check the sensor's joints and its capacitor, and keep its wire from the LEDs'"},
}

// addSample takes the sensor's value from a scan. It tells noise from a hand by zigzag: a pawn moves the samples one
// way, but noise takes each step back.
func (c *hallCell) addSample(raw int) {
	step, zigzag := raw-c.raw, 0
	if reversedDirection := step*c.step < 0; reversedDirection {
		// The cap keeps a pawn that is put down and snatched back from counting as much noise.
		zigzag = min(abs(step), abs(c.step), c.threshold*3/5)
	}
	c.raw, c.step = raw, step
	if lowRail < raw && raw < highRail {
		c.railedScans = 0
	} else {
		c.railedScans = min(c.railedScans+1, brokenAfter)
	}
	c.jitter += zigzag - c.jitter/smoothing
	c.average += raw - c.average/smoothing
	// A sensor becomes jittery at a fifth of the threshold, and stays so down to a tenth.
	becomesJittery := c.jitter > smoothing*c.threshold/5
	staysJittery := c.jittery && c.jitter > smoothing*c.threshold/10
	c.jittery = becomesJittery || staysJittery
}

func (c *hallCell) railed() bool { return c.railedScans > 0 }

// deviation is how far the sample is from the baseline. A jittery sensor is
// judged by its average, so it still works, a little late.
func (c *hallCell) deviation(drift int) int {
	sample := c.raw
	if c.jittery {
		sample = c.average / smoothing
	}
	return sample - c.rest - c.offset - drift
}

// magnet is what the sample says stands on the sensor, with hysteresis.
func (c *hallCell) magnet(drift int) hw.Magnet {
	if c.railed() && c.railedScans < brokenAfter {
		return c.reported // it may be only a dip in the supply
	}
	deviation := c.deviation(drift)
	if abs(deviation) < c.threshold/2 || c.railed() {
		return hw.None
	}
	m := hw.Round
	if (deviation > 0) != c.reversed {
		m = hw.Square
	}
	if abs(deviation) < c.threshold && m != c.sensed {
		return hw.None
	}
	return m
}

// updateHealth judges the sensor, and gives it a fault once it has been unhealthy in one way for long enough.
func (c *hallCell) updateHealth(now time.Duration) {
	broken := c.railedScans >= brokenAfter
	state := healthy
	switch {
	case c.jittery:
		state = noisy
	case broken && c.raw <= lowRail:
		state = dead
	case broken && c.raw >= highRail:
		state = stuck
	}
	if state != c.health {
		c.health = state
		c.healthSince = now
		c.currentFault = nil
	}
	if state == healthy || c.currentFault != nil {
		return
	}
	if failure := &faultsByHealth[state]; now-c.healthSince >= failure.after {
		fault := c.newFault(failure.kind, failure.message)
		c.currentFault = &fault
	}
}

func abs(n int) int { return max(n, -n) }
