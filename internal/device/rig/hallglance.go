package rig

import (
	"cmp"
	"time"
)

// Each input of the Hall board takes a system call or two to read. But only a cell with a
// pawn on it can be lifted, so between whole scans the reader just glances at those.
const (
	// hallScanPeriod is how often a still board is read whole, to find landings.
	hallScanPeriod = idlePeriod / 4

	// glanceEvery is how often glances may read one input. If there are more pawns, they take turns.
	glanceEvery = 500 * time.Microsecond
)

// glance reads the next few inputs that have a pawn. It counts the pawns that seem lifted, and
// names the sensor of one that is beyond doubt. Otherwise that is -1, and a whole scan must tell.
func (h *hallReader) glance() (lifts, sure int, err error) {
	var lifted, steady, others int
	for left, tried := h.glanceInputs, 0; left > 0 && tried < cellsPerMux; tried++ {
		h.glanced = (h.glanced + 1) % cellsPerMux
		input := cellInputs[h.glanced]
		if !h.hasPawn(input) {
			continue
		}
		left--
		if err := h.read(input); err != nil {
			return 0, -1, err
		}
		for n := input; n < len(h.readings); n += cellsPerMux {
			switch {
			case h.seemsLifted(n):
				lifted, lifts = n, lifts+1
			case h.change(n) <= noise:
				steady++
			default:
				others++
			}
		}
	}
	// Only steady neighbours tell a lift from a jump of the whole board's supply.
	if lifts != 1 || others > 0 || steady == 0 {
		return lifts, -1, nil
	}
	if confirmed, err := h.confirmLift(lifted); !confirmed {
		return lifts, -1, err
	}
	return lifts, lifted, nil
}

func (h *hallReader) hasPawn(input int) bool {
	for n := input; n < len(h.readings); n += cellsPerMux {
		if h.LiftMargin(n) > 0 {
			return true
		}
	}
	return false
}

// change is how far a sensor has moved since the last whole scan.
func (h *hallReader) change(n int) int {
	return max(h.fresh[n]-h.readings[n], h.readings[n]-h.fresh[n])
}

func (h *hallReader) seemsLifted(n int) bool {
	margin := h.LiftMargin(n)
	return margin > 0 && h.change(n) >= max(margin, noise+1)
}

// confirmLift is as much of the self-test as one sensor needs: each select line can take the
// level that reaches it, and its wire is whole.
func (h *hallReader) confirmLift(n int) (bool, error) {
	input := n % cellsPerMux
	var failed error
	reads := func(input int, test func(reading int) bool) bool {
		failed = cmp.Or(failed, h.convert(input))
		return failed == nil && test(h.channels[n/cellsPerMux])
	}
	for line := 1; line < len(h.cfg.Select); line++ {
		if input>>line&1 == 0 && reads(refInput^1<<line, atRef) { // that line stays high
			return false, nil
		}
	}
	// The rails prove the other levels, and a broken wire would go on reading ground.
	confirmed := reads(refInput, atRef) && reads(groundInput, atGround) && !reads(input, atRail) && failed == nil
	return confirmed, failed
}
