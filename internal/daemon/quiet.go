package daemon

import (
	"os"
	"time"
)

// WallClock tells the time of day, and whether it can be believed.
type WallClock func() (t time.Time, set bool)

// SystemClock is set once the network or a battery-backed clock has given it the time.
// A Pi with neither goes on from when it was switched off, which only looks right.
func SystemClock() (time.Time, bool) {
	now := time.Now()
	if now.Year() < 2026 { // a clock with a flat battery
		return now, false
	}
	if kernelKnowsTheTime() {
		return now, true
	}
	// The hardened unit may not ask the kernel.
	_, err := os.Stat("/run/systemd/timesync/synchronized")
	fromBattery, _ := os.ReadFile("/sys/class/rtc/rtc0/hctosys")
	return now, err == nil || string(fromBattery) == "1\n"
}

// asleep reports whether the quiet hours keep the table dark and silent.
func (d *Daemon) asleep() bool { return d.quietHours && d.situation.Unattended }

func (d *Daemon) readClock() {
	if d.quietHours = false; d.clock != nil && d.config.Table.Quiet.From != d.config.Table.Quiet.Until {
		now, set := d.clock()
		d.quietHours = set && d.config.Table.Quiet.Hold(now)
	}
}
