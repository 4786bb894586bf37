package sensors

import (
	"time"

	"parlour/hw"
)

// Steady is how long a piece must be felt before it has landed.
const Steady = 8 * time.Millisecond

// noisyAfter is how long a sensor must be restless before it is at fault. A hand
// does not keep it up for so long.
const noisyAfter = time.Second

// Reading is one sensor as a builder wants to see it.
type Reading struct {
	Cell    hw.Cell
	Magnet  hw.Magnet // as last reported
	Bounces int       // how often it has changed and been taken for bounce

	// Raw is the last scan: ADC counts, or 1 for a closed reed and 0 for an open one.
	Raw int

	// In counts, of a Hall sensor only. Noise is its mean zigzag from scan to scan,
	// and Margin is how far Raw is from changing what is felt.
	Baseline, Noise, Margin int
}

// cell debounces one sensor.
type cell struct {
	hw.Cell
	reported hw.Magnet
	felt     hw.Magnet
	since    time.Duration // when felt last changed
	bounces  int
}

// feel takes what a scan found, and appends a lift if there is one.
func (c *cell) feel(now time.Duration, m hw.Magnet, changes []Change) []Change {
	if m == c.felt {
		return changes
	}
	if c.landing() {
		c.bounces++
	}
	c.felt, c.since = m, now
	if c.reported == hw.None {
		return changes
	}
	c.reported = hw.None
	return append(changes, Change{c.Cell, hw.None, now})
}

// landing reports whether a piece is felt and not yet reported.
func (c *cell) landing() bool { return c.felt != c.reported }

// land appends a landing if one has been steady for long enough.
func (c *cell) land(now time.Duration, changes []Change) []Change {
	if !c.landing() || now-c.since < Steady {
		return changes
	}
	c.reported = c.felt
	return append(changes, Change{c.Cell, c.felt, c.since})
}

func (c *cell) fault(kind, message string) hw.Fault {
	return hw.Fault{Area: hw.SensorArea, Part: c.String(), Kind: kind, Message: c.String() + ": " + message, Device: hw.Sensor, Cell: c.Cell}
}
