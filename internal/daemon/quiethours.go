package daemon

import (
	"os"
	"time"
)

// WallClock tells the time of day, and whether it can be believed.
type WallClock func() (t time.Time, set bool)

// SystemClock is the real WallClock. It counts as set once the network or a battery-backed clock has given it the time.
// A Pi with neither goes on from when it was switched off, so its time is plausible but wrong.
func SystemClock() (time.Time, bool) {
	now := time.Now()
	if now.Year() < 2026 { // earlier than this program, as from a clock with a flat battery
		return now, false
	}
	if kernelKnowsTheTime() {
		return now, true
	}
	// The hardened systemd unit forbids that system call, so look for the signs that the time was set.
	_, err := os.Stat("/run/systemd/timesync/synchronized")
	fromBattery, _ := os.ReadFile("/sys/class/rtc/rtc0/hctosys")
	return now, err == nil || string(fromBattery) == "1\n"
}

// asleep reports whether the quiet hours keep the table dark and silent.
func (d *Daemon) asleep() bool { return d.quietHours && d.situation.Unattended }

// checkQuietHours notes whether it is within the quiet hours. It never is if the clock has not been set.
func (d *Daemon) checkQuietHours() {
	d.quietHours = false
	quiet := d.config.Table.Quiet
	if d.clock != nil && quiet.From != quiet.Until {
		now, set := d.clock()
		d.quietHours = set && quiet.Contains(now)
	}
}
