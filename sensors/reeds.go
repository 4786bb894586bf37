package sensors

import (
	"math/bits"
	"time"

	"parlour/hw"
)

// A burst is a run of flips with no calm between them. A hand makes a few. After
// more, a reed counts as empty until it is calm, so that noise lands nothing.
const (
	handFlips = 12
	calmScans = 24
)

type reed struct {
	cell
	flips   int           // in this burst, up to a limit
	calm    int           // scans since the last flip
	began   time.Duration // the burst
	trouble *hw.Fault
}

// Reeds follows a board of reed switches.
type Reeds struct {
	reeds    []reed
	files    int
	closed   [hw.MaxSide]uint16
	bursting [hw.MaxSide]uint16
	busy     bool
	noisy    int
}

// NewReeds takes the cell under which each reed lies, rank by rank as wired,
// and the number of reeds in a rank.
func NewReeds(cells []hw.Cell, files int) *Reeds {
	r := &Reeds{reeds: make([]reed, len(cells)), files: files}
	for n, c := range cells {
		r.reeds[n].Cell = c
	}
	return r
}

// Update takes a scan, in which bit f of word r says that the reed on file f of
// rank r is closed, and appends what has changed.
func (r *Reeds) Update(now time.Duration, closed []uint16, changes []Change) []Change {
	r.busy = false
	for rank, word := range closed {
		flipped := word ^ r.closed[rank]
		r.closed[rank] = word
		r.bursting[rank] |= flipped
		for todo := r.bursting[rank]; todo != 0; todo &= todo - 1 {
			file := bits.TrailingZeros16(todo)
			s := &r.reeds[rank*r.files+file]
			if flipped>>file&1 == 1 {
				changes = s.feel(now, hw.Magnet(word>>file&1), changes)
				r.flip(now, s)
			} else if s.calm++; s.calm >= calmScans {
				r.endBurst(s)
			}
			if s.flips <= handFlips {
				changes = s.land(now, changes)
			}
			if s.flips == 0 && !s.landing() {
				r.bursting[rank] &^= 1 << file
			}
			r.busy = r.busy || s.trouble == nil && (s.landing() || s.calm == 0)
		}
	}
	return changes
}

func (r *Reeds) flip(now time.Duration, s *reed) {
	if s.flips == 0 {
		s.began = now
	}
	s.flips, s.calm = min(s.flips+1, 2*handFlips), 0
	if s.trouble == nil && s.flips == 2*handFlips && now-s.began >= noisyAfter {
		fault := s.fault(hw.Noisy, "the reed opens and closes by itself: check its joints and its diode, and for a magnet nearby")
		s.trouble = &fault
		r.noisy++
	}
}

func (r *Reeds) endBurst(s *reed) {
	if s.trouble != nil {
		r.noisy--
	}
	s.flips, s.trouble = 0, nil
}

// Busy reports whether the last scan found a sound reed changing.
func (r *Reeds) Busy() bool { return r.busy }

// AppendFaults appends a fault for each noisy reed.
func (r *Reeds) AppendFaults(faults []hw.Fault) []hw.Fault {
	for n := 0; r.noisy > 0 && n < len(r.reeds); n++ {
		if trouble := r.reeds[n].trouble; trouble != nil {
			faults = append(faults, *trouble)
		}
	}
	return faults
}

// Readings returns every reed, in the order of the wiring.
func (r *Reeds) Readings() []Reading {
	readings := make([]Reading, len(r.reeds))
	for n, s := range r.reeds {
		readings[n] = Reading{Cell: s.Cell, Magnet: s.reported, Bounces: s.bounces, Raw: int(s.felt)}
	}
	return readings
}
