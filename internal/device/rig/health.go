package rig

import (
	"errors"
	"time"

	"parlour/hw"
)

// faultDelay is how long a part must keep failing to be reported. Anything shorter is a glitch.
const faultDelay = 250 * time.Millisecond

// faults is an error of several parts at once.
type faults []hw.Fault

func (f faults) Error() string { return f[0].Message }

// health records whether a part is failing, and since when.
type health struct {
	faults faults // empty while it works
	since  time.Duration
}

// record takes the outcome of using the part: nil, a hw.Fault or faults.
func (h *health) record(now time.Duration, err error) {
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

// appendLasting appends the faults, if they have lasted for faultDelay.
func (h *health) appendLasting(now time.Duration, all []hw.Fault) []hw.Fault {
	if h.failing() && now-h.since >= faultDelay {
		return append(all, h.faults...)
	}
	return all
}
