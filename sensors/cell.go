package sensors

import (
	"time"

	"parlour/hw"
)

// Steady is how long a piece must be sensed before it has landed.
const Steady = 8 * time.Millisecond

// noisyAfter is how long a sensor must be noisy before it is at fault. A hand
// does not keep it up for so long.
const noisyAfter = time.Second

// Reading is the state of one sensor, as a builder wants to see it.
type Reading struct {
	Cell    hw.Cell
	Magnet  hw.Magnet // as last reported
	Bounces int       // how many of its changes were too brief to report

	// Raw is the last scan: ADC counts, or 1 for a closed reed and 0 for an open one.
	Raw int

	// These are in ADC counts, and only for a Hall sensor. Noise is its mean zigzag from scan to scan, and Margin is
	// how far Raw is from changing what is sensed.
	Baseline, Noise, Margin int
}

// cell debounces one sensor.
type cell struct {
	hw.Cell
	reported hw.Magnet     // as of the last Change
	sensed   hw.Magnet     // as of the last scan
	since    time.Duration // when sensed last changed
	bounces  int
}

// sense takes what a scan found, and appends a lift if there is one.
func (c *cell) sense(now time.Duration, m hw.Magnet, changes []Change) []Change {
	if m == c.sensed {
		return changes
	}
	if c.landing() {
		c.bounces++
	}
	c.sensed = m
	c.since = now
	if c.reported == hw.None {
		return changes
	}
	c.reported = hw.None
	return append(changes, Change{c.Cell, hw.None, now})
}

// landing reports whether a piece is sensed and not yet reported.
func (c *cell) landing() bool { return c.sensed != c.reported }

// land appends a landing if one has been steady for long enough.
func (c *cell) land(now time.Duration, changes []Change) []Change {
	if !c.landing() || now-c.since < Steady {
		return changes
	}
	c.reported = c.sensed
	return append(changes, Change{c.Cell, c.sensed, c.since})
}

func (c *cell) newFault(kind, message string) hw.Fault {
	return hw.Fault{
		Area:    hw.SensorArea,
		Part:    c.String(),
		Kind:    kind,
		Message: c.String() + ": " + message,
		Device:  hw.Sensor,
		Cell:    c.Cell,
	}
}
