package rig

import (
	"errors"
	"time"

	"parlour/hw"
)

// grace is how long a part may fail before it is a fault, and not a glitch.
const grace = 250 * time.Millisecond

// faults is an error of several parts at once.
type faults []hw.Fault

func (f faults) Error() string { return f[0].Message }

// health is one part's record of failing.
type health struct {
	faults faults // empty while it works
	since  time.Duration
}

// note takes the outcome of using the part: nil, a hw.Fault or faults.
func (h *health) note(now time.Duration, err error) {
	if len(h.faults) == 0 {
		h.since = now
	}
	h.faults = h.faults[:0]
	if err == nil {
		return
	}
	if several, ok := errors.AsType[faults](err); ok {
		h.faults = append(h.faults, several...)
	} else if one, ok := errors.AsType[hw.Fault](err); ok {
		h.faults = append(h.faults, one)
	}
}

func (h *health) failing() bool { return len(h.faults) > 0 }

// report appends the faults that have outlasted the grace.
func (h *health) report(now time.Duration, all []hw.Fault) []hw.Fault {
	if h.failing() && now-h.since >= grace {
		return append(all, h.faults...)
	}
	return all
}
