package sensors

import (
	"slices"
	"time"

	"parlour/hw"
)

const (
	followEvery = 100 * time.Millisecond

	// A shift of most of the board is followed at once if it is over suddenDrift.
	// Over mostDrift it is pawns, unless more cells share it than there are pawns.
	suddenDrift, mostDrift = 10, 160

	// Among this many cells the empty ones outnumber the pawns of either shape,
	// and read within alike of each other.
	crowd, alike = 20, 40
)

// Hall follows a board of linear Hall sensors. A round pawn lowers a reading,
// and a square one raises it.
//
// A sensor's baseline is its rest, plus the drift of the whole board, plus a
// small offset of its own. The board's drift is the median over the empty cells.
// So it holds under a pawn that stands for an hour, and is found in the first
// scan, with pawns on the board and the table already warm.
type Hall struct {
	cells    []hallCell
	drift    int
	followed time.Duration
	started  bool
	busy     bool
	ailing   bool
	spare    []int
}

// NewHall takes the cell under which each sensor lies, in the order of the
// wiring, and those whose sensors lie face down.
func NewHall(cells, reversed []hw.Cell, cal Calibration) *Hall {
	h := &Hall{cells: make([]hallCell, len(cells)), spare: make([]int, 0, len(cells))}
	for n, c := range cells {
		h.cells[n] = hallCell{cell: cell{Cell: c}, rest: cal.Hall[n].rest(), on: cal.Hall[n].threshold(), reversed: slices.Contains(reversed, c)}
	}
	return h
}

// Update takes a scan, a reading from 0 to 1023 for each sensor, and appends
// what has changed.
func (h *Hall) Update(now time.Duration, readings []int, changes []Change) []Change {
	shifted := 0
	for n := range h.cells {
		c := &h.cells[n]
		if !h.started {
			c.raw, c.average = readings[n], readings[n]*smoothing
		}
		c.take(readings[n])
		if abs(c.step) > suddenDrift {
			shifted++
		}
	}
	if due := now-h.followed >= followEvery; due || !h.started || 3*shifted >= len(h.cells) {
		h.followBoard()
		if due {
			h.followCells()
			h.followed = now
		}
	}
	h.started, h.busy, h.ailing = true, false, false
	for n := range h.cells {
		c := &h.cells[n]
		if m := c.magnet(h.drift); m != c.felt || c.landing() {
			changes = c.land(now, c.feel(now, m, changes))
			h.busy = h.busy || c.trouble == nil
		}
		if c.ailment != healthy || c.restless || c.railed() {
			c.judge(now)
			h.ailing = true
		}
	}
	return changes
}

// followBoard moves the drift by the median deviation of the empty cells, if
// there are enough of them to outvote a hand. If there are not, the baseline may
// be lost, and is found again where the middle third of all cells agree.
func (h *Hall) followBoard() {
	empty := h.deviations(func(c *hallCell) bool { return c.felt == hw.None && abs(c.deviation(h.drift)) < mostDrift })
	if n := len(empty); n >= max(len(h.cells)/3, 5) {
		h.drift += empty[n/2]
		return
	}
	all := h.deviations(func(*hallCell) bool { return true })
	if n := len(all); n >= crowd && all[2*n/3]-all[n/3] < alike {
		h.drift += all[n/2]
	}
}

// deviations returns those of some of the sound cells, in order. The next call
// reuses the slice.
func (h *Hall) deviations(counts func(*hallCell) bool) []int {
	deviations := h.spare
	for n := range h.cells {
		if c := &h.cells[n]; !c.railed() && !c.restless && counts(c) {
			deviations = append(deviations, c.deviation(h.drift))
		}
	}
	slices.Sort(deviations)
	return deviations
}

// followCells moves each empty cell's baseline a count towards its reading. The
// offset is bounded, so that no slow hand can teach a sensor to ignore a pawn.
func (h *Hall) followCells() {
	for n := range h.cells {
		c := &h.cells[n]
		if deviation := c.deviation(h.drift); c.felt == hw.None && abs(deviation) < c.on/2 {
			limit := c.on * 3 / 8
			c.offset = min(max(c.offset+min(max(deviation, -1), 1), -limit), limit)
		}
	}
}

// LiftMargin is how far sensor n's reading must move from the last scan for its pawn to be
// lifted. It is 0 if no pawn has landed there, or if one reading of it proves nothing.
func (h *Hall) LiftMargin(n int) int {
	c := &h.cells[n]
	if c.reported == hw.None || c.restless || c.railed() {
		return 0
	}
	return abs(c.deviation(h.drift)) - c.on/2 + 1
}

// Busy reports whether the last scan found a sound sensor changing.
func (h *Hall) Busy() bool { return h.busy }

// AppendFaults appends a fault for each sensor that is at a rail or noisy.
func (h *Hall) AppendFaults(faults []hw.Fault) []hw.Fault {
	for n := 0; h.ailing && n < len(h.cells); n++ {
		if trouble := h.cells[n].trouble; trouble != nil {
			faults = append(faults, *trouble)
		}
	}
	return faults
}

// Readings returns every sensor, in the order of the wiring.
func (h *Hall) Readings() []Reading {
	readings := make([]Reading, len(h.cells))
	for n, c := range h.cells {
		margin := c.on - abs(c.deviation(h.drift))
		if c.felt != hw.None {
			margin = abs(c.deviation(h.drift)) - c.on/2
		}
		readings[n] = Reading{
			Cell: c.Cell, Magnet: c.reported, Bounces: c.bounces,
			Raw: c.raw, Baseline: c.rest + c.offset + h.drift, Noise: c.jitter / smoothing, Margin: max(margin, 0),
		}
	}
	return readings
}
