package rig

import (
	"cmp"
	"time"
)

// Each input of the Hall board takes a system call or two to read, so a whole scan is slow. Only a lift must be seen
// at once, and only a cell with a pawn can have one. So between whole scans the reader makes a glance, which reads
// just the inputs that have pawns.
const (
	// hallScanPeriod is how often a still board is read whole, to find landings.
	hallScanPeriod = idlePeriod / 4

	// timePerGlancedInput is how much of the scan period each input of a glance needs. If pawns stand on more inputs
	// than the period allows, the inputs are read in rotation.
	timePerGlancedInput = 500 * time.Microsecond
)

const noSensor = -1

// glance reads the next few inputs that have a pawn, and counts the pawns that seem lifted. If one lift is beyond
// doubt, it also returns that sensor. Otherwise it returns noSensor, and a whole scan must decide.
func (h *hallReader) glance() (lifts, confirmed int, err error) {
	var lifted int         // the last sensor that seems lifted
	var steady, others int // how many sensors have not changed, and how many have changed in another way
	for left, tried := h.glanceInputs, 0; left > 0 && tried < cellsPerMux; tried++ {
		h.glanced = (h.glanced + 1) % cellsPerMux
		input := cellInputs[h.glanced]
		if !h.hasPawn(input) {
			continue
		}
		left--
		if err := h.readInput(input); err != nil {
			return 0, noSensor, err
		}
		for n := input; n < len(h.samples); n += cellsPerMux {
			switch {
			case h.seemsLifted(n):
				lifted = n
				lifts++
			case h.change(n) <= noise:
				steady++
			default:
				others++
			}
		}
	}
	// A jump in the board's supply moves every sample. So a lift is believed only if it is the one change, and
	// another sensor was read that stayed steady.
	if lifts != 1 || others > 0 || steady == 0 {
		return lifts, noSensor, nil
	}
	if ok, err := h.confirmLift(lifted); !ok {
		return lifts, noSensor, err
	}
	return lifts, lifted, nil
}

// hasPawn reports whether a pawn stands on an input of any multiplexer. Only such a sensor has a lift margin.
func (h *hallReader) hasPawn(input int) bool {
	for n := input; n < len(h.samples); n += cellsPerMux {
		if h.LiftMargin(n) > 0 {
			return true
		}
	}
	return false
}

// change is how far a sensor has moved since the last whole scan.
func (h *hallReader) change(n int) int {
	return max(h.fresh[n]-h.samples[n], h.samples[n]-h.fresh[n])
}

// seemsLifted reports whether a sensor with a pawn has changed by enough for a lift, and by more than noise.
func (h *hallReader) seemsLifted(n int) bool {
	margin := h.LiftMargin(n)
	return margin > 0 && h.change(n) >= max(margin, noise+1)
}

// confirmLift runs the part of the self-test that one sensor needs: the select lines can reach its input, and its wire
// is not broken.
func (h *hallReader) confirmLift(n int) (bool, error) {
	input := n % cellsPerMux
	var failed error
	reads := func(input int, test func(sample int) bool) bool {
		failed = cmp.Or(failed, h.convert(input))
		return failed == nil && test(h.channels[n/cellsPerMux])
	}
	for line := 1; line < len(h.cfg.Select); line++ {
		mustBeLow := input>>line&1 == 0
		if mustBeLow && reads(withLineLow(refInput, line), atRef) { // the line is stuck high: see testSelectLines
			return false, nil
		}
	}
	// Reaching both rails shows that each line can go high, and that S0 can go low.
	if !reads(refInput, atRef) || !reads(groundInput, atGround) {
		return false, failed
	}
	// Straight after ground, a broken wire would still read ground.
	broken := reads(input, atRail)
	return !broken && failed == nil, failed
}
