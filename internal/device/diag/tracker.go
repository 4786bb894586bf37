package diag

import (
	"slices"
	"time"

	"parlour/hw"
)

const (
	// dwell tells a magnet that has been put down from one that is passing.
	dwell = 200 * time.Millisecond

	// A pull is how far the magnet moves a sample from rest, in ADC counts. A pawn pulls a good sensor by 190 or
	// more, and one that passes by pulls it by 13.
	minPull      = 24  // any less is not felt
	weakPull     = 120 // any less is reported as weak
	steadyWithin = 8   // a pull that changes by no more is steady

	none = -1 // no sensor, or no place
)

// magnetTracker follows the builder's one magnet over a board. It uses raw samples, because a weak sensor does not
// reach its threshold.
type magnetTracker struct {
	*walk
	board hw.Board
	boardSurvey

	pulls    []int  // the strongest pull of each sensor so far, or 0
	answered []bool // the sensor has answered, and the magnet has not left it since
	diodes   []diode
	bridged  [][]int // sets of sensors that answered as one
}

// diode is what is known of a reed's diode.
type diode uint8

const (
	diodeUntested diode = iota
	diodeBlocks
	diodeLeaks
	diodeUntestable
)

func (w *walk) newMagnetTracker(board hw.Board, s boardSurvey) *magnetTracker {
	n := len(s.flaws)
	return &magnetTracker{
		walk: w, board: board, boardSurvey: s,
		pulls: make([]int, n), answered: make([]bool, n), diodes: make([]diode, n),
	}
}

// find waits for the magnet to rest on a sensor, or for a choice. If neither comes, it returns none and "". If several
// sensors feel the magnet as one, the choice is "bridged".
func (m *magnetTracker) find(c choices) (sensor int, choice string) {
	var (
		pulls     []int
		strongest = none
		steady    int // the pull when the dwell began
		since     time.Duration
		rested    bool
	)
	choice = m.await(c, func() bool {
		pulls = m.appendPulls(pulls[:0])
		n, now := strongestOf(pulls), m.clock.Now()
		stillMoving := n != none && abs(pulls[n]-steady) > steadyWithin
		if n != strongest || stillMoving { // begin the dwell again
			strongest = n
			since = now
			if n != none {
				steady = pulls[n]
			}
		}
		rested = n != none && now-since >= dwell
		return rested
	})
	if !rested {
		return none, choice
	}
	if m.measure(pulls, strongest) {
		return strongest, ""
	}
	return none, "bridged"
}

// appendPulls appends each sensor's pull. It is 0 for a sensor that is flawed, or has already answered to this placing
// of the magnet. A fault of the whole board ends the walk.
func (m *magnetTracker) appendPulls(pulls []int) []int {
	for _, f := range m.report.Faults {
		if f.Area == [...]hw.Area{hw.HallArea, hw.ReedArea}[m.board] {
			m.err = f
		}
	}
	for n, r := range m.rig.Readings(m.board) {
		pull := r.Raw - m.rest[n]
		if m.board == hw.Reed {
			pull *= weakPull // a reed's sample is 0 or 1, so scale it to the limits for Hall sensors
		}
		m.answered[n] = m.answered[n] && abs(pull) >= minPull/2
		if abs(pull) < minPull || m.answered[n] || m.flaws[n].kind != "" {
			pull = 0
		}
		pulls = append(pulls, pull)
	}
	return pulls
}

// strongestOf returns the sensor with the largest pull either way, or none if no sensor is pulled.
func strongestOf(pulls []int) int {
	strongest, most := none, 0
	for n, pull := range pulls {
		if abs(pull) > most {
			strongest, most = n, abs(pull)
		}
	}
	return strongest
}

// measure records the pulls of a magnet at rest, and reports whether one sensor alone felt it.
func (m *magnetTracker) measure(pulls []int, strongest int) bool {
	var together []int
	for n, pull := range pulls {
		m.answered[n] = m.answered[n] || pull != 0
		if 4*abs(pull) >= 3*abs(pulls[strongest]) { // at least three quarters as strong
			together = append(together, n)
			if abs(pull) > abs(m.pulls[n]) {
				m.pulls[n] = pull
			}
		}
	}
	if len(together) > 1 {
		if !slices.ContainsFunc(m.bridged, func(known []int) bool { return slices.Equal(known, together) }) {
			m.bridged = append(m.bridged, together)
		}
		return false
	}
	if m.board == hw.Reed {
		m.testDiode(strongest)
	}
	return true
}

func (m *magnetTracker) testDiode(n int) {
	backwards, err := m.rig.ConductsBackwards(n)
	switch {
	case err != nil:
		m.diodes[n] = diodeUntestable
	case backwards:
		m.diodes[n] = diodeLeaks
	default:
		m.diodes[n] = diodeBlocks
	}
}
