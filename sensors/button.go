package sensors

import (
	"time"

	"parlour/hw"
)

const (
	// A contact must last this long to be a press, and a gap this long ends one. A
	// worn button opens for 30 ms under a steady finger.
	shortestPress, shortestGap = 15 * time.Millisecond, 48 * time.Millisecond

	stuckAfter = 30 * time.Second
)

// Button follows one button. One that is down from the start makes no press:
// nobody knows for how long, and a pin that cannot be read looks the same.
type Button struct {
	Name hw.Button

	started, down bool
	spent         bool          // this press is not to be reported, or has been
	pressed       time.Duration // when it went down
	opening       bool          // it is down, but the last reading said up
	opened        time.Duration
}

// Update takes a reading, and appends a press if one has ended or been held.
func (b *Button) Update(now time.Duration, down bool, presses []Press) []Press {
	switch {
	case down && !b.down:
		b.down, b.pressed, b.spent = true, now, !b.started
	case down && !b.spent && now-b.pressed >= HoldTime:
		b.spent = true
		presses = append(presses, Press{b.Name, true, b.pressed})
	case !down && b.down && !b.opening:
		b.opened = now
	case !down && b.down && now-b.opened >= shortestGap:
		b.down = false
		if !b.spent && b.opened-b.pressed >= shortestPress {
			presses = append(presses, Press{b.Name, false, b.pressed})
		}
	}
	b.started, b.opening = true, b.down && !down
	return presses
}

// Pressing reports whether the button is down and not yet reported.
func (b *Button) Pressing() bool { return b.down && !b.spent }

// Down reports whether the button is down.
func (b *Button) Down() bool { return b.down }

// Stuck reports whether the button has been down for longer than anybody holds one.
func (b *Button) Stuck(now time.Duration) bool { return b.down && now-b.pressed >= stuckAfter }
