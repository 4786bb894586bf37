package sensors

import (
	"cmp"
	"slices"
	"time"

	"parlour/hw"
)

const (
	// trackEvery is how often the baselines follow the samples.
	trackEvery = 100 * time.Millisecond

	// If a third of the samples jump by more than suddenDrift in one scan, the board's drift is tracked at once.
	suddenDrift = 10

	// A sample that is maxDrift from its baseline is taken for a pawn, and not for drift, unless more cells share that
	// shift than there are pawns.
	maxDrift = 160

	// Among minCellsForMedian cells, the empty ones outnumber the pawns of either shape. So the middle third of the
	// deviations are of empty cells, and lie within emptySpread of each other.
	minCellsForMedian = 20
	emptySpread       = 40
)

// Hall follows a board of linear Hall sensors. A round pawn lowers a sample,
// and a square one raises it.
//
// A sensor's baseline is its rest, plus the drift of the whole board, plus a
// small offset of its own. The board's drift is the median over the empty cells.
// So it holds under a pawn that stands for an hour, and is found in the first
// scan, with pawns on the board and the table already warm.
type Hall struct {
	cells        []hallCell
	drift        int           // of the whole board, in ADC counts
	tracked      time.Duration // when the cells' offsets were last tracked
	started      bool          // there has been a scan
	busy         bool
	anyUnhealthy bool  // if not, AppendFaults need not look
	buffer       []int // for deviations
}

// NewHall takes the cell under which each sensor lies, in the order of the wiring, and the cells whose sensors lie face
// down.
func NewHall(cells, reversed []hw.Cell, cal Calibration) *Hall {
	h := &Hall{cells: make([]hallCell, len(cells)), buffer: make([]int, 0, len(cells))}
	for n, c := range cells {
		h.cells[n] = hallCell{
			cell:      cell{Cell: c},
			rest:      cal.Hall[n].rest(),
			threshold: cal.Hall[n].threshold(),
			reversed:  slices.Contains(reversed, c),
		}
	}
	return h
}

// Update takes a scan, a sample from 0 to 1023 for each sensor, and appends
// what has changed.
func (h *Hall) Update(now time.Duration, samples []int, changes []Change) []Change {
	shifted := 0
	for n := range h.cells {
		c := &h.cells[n]
		if !h.started {
			c.raw = samples[n]
			c.average = samples[n] * smoothing
		}
		c.addSample(samples[n])
		if abs(c.step) > suddenDrift {
			shifted++
		}
	}
	due := now-h.tracked >= trackEvery
	boardShifted := 3*shifted >= len(h.cells)
	if due || boardShifted || !h.started {
		h.trackBoardDrift()
	}
	if due {
		h.trackCellOffsets()
		h.tracked = now
	}
	h.started = true
	h.busy, h.anyUnhealthy = false, false
	for n := range h.cells {
		c := &h.cells[n]
		if m := c.magnet(h.drift); m != c.sensed || c.landing() { // most cells, in most scans, have nothing to report
			changes = c.sense(now, m, changes)
			changes = c.land(now, changes)
			h.busy = h.busy || c.currentFault == nil
		}
		if suspect := c.jittery || c.railed(); suspect || c.health != healthy {
			c.updateHealth(now)
			h.anyUnhealthy = true
		}
	}
	return changes
}

// trackBoardDrift moves the drift by the median deviation of the empty cells, if there are enough of them to outvote
// those that a hand disturbs. If too few look empty, the baseline may be lost. It then uses the median of all cells,
// provided that their middle third agree.
func (h *Hall) trackBoardDrift() {
	empty := h.deviations(func(c *hallCell) bool { return c.sensed == hw.None && abs(c.deviation(h.drift)) < maxDrift })
	if n := len(empty); n >= max(len(h.cells)/3, 5) {
		h.drift += empty[n/2]
		return
	}
	all := h.deviations(func(*hallCell) bool { return true })
	if n := len(all); n >= minCellsForMedian && all[2*n/3]-all[n/3] < emptySpread {
		h.drift += all[n/2]
	}
}

// deviations returns the sorted deviations of the sound cells that include accepts. The next call reuses the slice.
func (h *Hall) deviations(include func(*hallCell) bool) []int {
	deviations := h.buffer
	for n := range h.cells {
		if c := &h.cells[n]; !c.railed() && !c.jittery && include(c) {
			deviations = append(deviations, c.deviation(h.drift))
		}
	}
	slices.Sort(deviations)
	return deviations
}

// trackCellOffsets moves each empty cell's baseline one count towards its sample. The offset is bounded, so that a pawn
// that is lowered very slowly cannot be absorbed into the baseline.
func (h *Hall) trackCellOffsets() {
	for n := range h.cells {
		c := &h.cells[n]
		if deviation := c.deviation(h.drift); c.sensed == hw.None && abs(deviation) < c.threshold/2 {
			limit := c.threshold * 3 / 8
			c.offset = min(max(c.offset+cmp.Compare(deviation, 0), -limit), limit)
		}
	}
}

// LiftMargin is how far sensor n's sample must move from the last scan for its pawn to count as lifted. It is 0 if no
// pawn has landed there, or if the sensor is too noisy or broken for one sample to prove anything.
func (h *Hall) LiftMargin(n int) int {
	c := &h.cells[n]
	if c.reported == hw.None || c.jittery || c.railed() {
		return 0
	}
	return abs(c.deviation(h.drift)) - c.threshold/2 + 1
}

// Busy reports whether the last scan found a sound sensor changing.
func (h *Hall) Busy() bool { return h.busy }

// AppendFaults appends a fault for each sensor that is at a rail or noisy.
func (h *Hall) AppendFaults(faults []hw.Fault) []hw.Fault {
	for n := 0; h.anyUnhealthy && n < len(h.cells); n++ {
		if fault := h.cells[n].currentFault; fault != nil {
			faults = append(faults, *fault)
		}
	}
	return faults
}

// Readings returns every sensor, in the order of the wiring.
func (h *Hall) Readings() []Reading {
	readings := make([]Reading, len(h.cells))
	for n, c := range h.cells {
		margin := c.threshold - abs(c.deviation(h.drift))
		if c.sensed != hw.None {
			margin = abs(c.deviation(h.drift)) - c.threshold/2
		}
		readings[n] = Reading{
			Cell: c.Cell, Magnet: c.reported, Bounces: c.bounces,
			Raw: c.raw, Baseline: c.rest + c.offset + h.drift, Noise: c.jitter / smoothing, Margin: max(margin, 0),
		}
	}
	return readings
}
