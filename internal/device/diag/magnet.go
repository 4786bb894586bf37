package diag

import (
	"slices"
	"time"

	"parlour/hw"
)

const (
	// dwell tells a magnet that has been put down from one that is passing.
	dwell = 200 * time.Millisecond

	// In ADC counts. A pawn pulls a sound sensor by 190 or more, and one that
	// passes pulls it by 13.
	leastPull, weakPull, tremor = 24, 120, 8

	none = -1 // no sensor, or no place
)

// magnet follows the builder's one magnet over a board. It goes by raw readings,
// since a weak sensor does not reach its threshold.
type magnet struct {
	*walk
	board hw.Board
	boardSurvey

	pulls   []int  // how far each sensor has been moved; 0 if it never was
	spent   []bool // it has answered, and the magnet has not left it since
	diodes  []diode
	bridged [][]int // sets of sensors that answered as one
}

// diode is what is known of a reed's diode.
type diode uint8

const (
	unasked diode = iota
	blocks
	leaks
	untestable
)

func (w *walk) newMagnet(board hw.Board, s boardSurvey) *magnet {
	n := len(s.flaws)
	return &magnet{walk: w, board: board, boardSurvey: s, pulls: make([]int, n), spent: make([]bool, n), diodes: make([]diode, n)}
}

// find waits for the magnet to rest on a sensor, or for a choice. With neither,
// the sensor is none and the choice empty.
func (m *magnet) find(c choices) (sensor int, choice string) {
	var (
		pulls     []int
		strongest = none
		steady    int // the pull when the dwell began
		since     time.Duration
		rested    bool
	)
	choice = m.await(c, func() bool {
		pulls = m.read(pulls[:0])
		n, now := strongestOf(pulls), m.clock.Now()
		if n != strongest || n != none && abs(pulls[n]-steady) > tremor {
			if strongest, since = n, now; n != none {
				steady = pulls[n]
			}
		}
		rested = n != none && now-since >= dwell
		return rested
	})
	if !rested {
		return none, choice
	}
	if m.take(pulls, strongest) {
		return strongest, ""
	}
	return none, "bridged"
}

// read appends each sensor's pull: 0 unless it is sound and feels the magnet anew.
func (m *magnet) read(pulls []int) []int {
	for _, f := range m.report.Faults {
		if f.Area == [...]hw.Area{hw.HallArea, hw.ReedArea}[m.board] {
			m.err = f
		}
	}
	for n, r := range m.rig.Readings(m.board) {
		pull := r.Raw - m.rest[n]
		if m.board == hw.Reed {
			pull *= weakPull
		}
		m.spent[n] = m.spent[n] && abs(pull) >= leastPull/2
		if abs(pull) < leastPull || m.spent[n] || m.flaws[n].kind != "" {
			pull = 0
		}
		pulls = append(pulls, pull)
	}
	return pulls
}

func strongestOf(pulls []int) int {
	strongest, most := none, 0
	for n, pull := range pulls {
		if abs(pull) > most {
			strongest, most = n, abs(pull)
		}
	}
	return strongest
}

// take measures a magnet at rest, and reports whether one sensor alone felt it.
func (m *magnet) take(pulls []int, strongest int) bool {
	var together []int
	for n, pull := range pulls {
		m.spent[n] = m.spent[n] || pull != 0
		if 4*abs(pull) >= 3*abs(pulls[strongest]) {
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

func (m *magnet) testDiode(n int) {
	switch backwards, err := m.rig.ConductsBackwards(n); {
	case err != nil:
		m.diodes[n] = untestable
	case backwards:
		m.diodes[n] = leaks
	default:
		m.diodes[n] = blocks
	}
}
