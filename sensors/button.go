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

// Button debounces one button. A button that is down at the first sample makes no press, because nobody knows how long
// it has been down, and a pin that cannot be read looks the same.
type Button struct {
	Name hw.Button

	started   bool          // there has been a sample
	down      bool          // with the bounce taken out
	handled   bool          // this press has been reported, or is not to be
	pressed   time.Duration // when it went down
	releasing bool          // it counts as down, but the last sample said up
	released  time.Duration // when that gap began
}

// Update takes a sample, and appends a press if one has ended or been held.
func (b *Button) Update(now time.Duration, down bool, presses []Press) []Press {
	switch {
	case down && !b.down:
		b.down = true
		b.pressed = now
		b.handled = !b.started
	case down:
		if !b.handled && now-b.pressed >= HoldTime {
			b.handled = true
			presses = append(presses, Press{Button: b.Name, Held: true, At: b.pressed})
		}
	case b.down && !b.releasing:
		b.released = now
	case b.down && now-b.released >= shortestGap:
		b.down = false
		if !b.handled && b.released-b.pressed >= shortestPress {
			presses = append(presses, Press{Button: b.Name, At: b.pressed})
		}
	}
	b.started = true
	b.releasing = b.down && !down
	return presses
}

// Pressing reports whether the button is down and not yet reported.
func (b *Button) Pressing() bool { return b.down && !b.handled }

// Down reports whether the button is down.
func (b *Button) Down() bool { return b.down }

// Stuck reports whether the button has been down for longer than anybody holds one.
func (b *Button) Stuck(now time.Duration) bool { return b.down && now-b.pressed >= stuckAfter }
