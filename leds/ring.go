package leds

import (
	"time"

	"parlour/hw"
)

// SpinTime is how long the Indicator's arrows run.
const SpinTime = 1600 * time.Millisecond

// ledsPerNumber is how many LEDs each number on the dial owns.
const ledsPerNumber = RingSize / 6

// Ring is the ring's part in a scene. Its fields are painted in order.
type Ring struct {
	Idle bool // the dim pattern that says that the table is on
	Arcs []Arc

	// Arrows are the Indicator's numbers, or zero. They run for SpinTime from
	// SpunAt. One that is Played is faint.
	Arrows [2]int
	SpunAt time.Duration
	Played [2]bool

	PressOK bool // one light circles

	// Faults are blinked out one after another, from FaultsAt. Each is followed by FaultRest, in which the rest of the
	// ring shows.
	Faults    []hw.Area
	FaultsAt  time.Duration
	FaultRest time.Duration
}

// Arc is a run of LEDs, clockwise from First.
type Arc struct {
	First, Count int
	Look
}

// Number is the arc that a number from 1 to 6 owns on the dial.
func Number(n int, look Look) Arc { return Arc{ledsPerNumber * (n - 1), ledsPerNumber, look} }

// render paints the ring as it is at a moment. While the arrows run, only they and the idle pattern show.
func (r *Ring) render(now time.Duration, ring *[RingSize]Colour) {
	if r.Idle {
		for i := range ring {
			ring[i] = warmWhite.dim(0.16)
			if i%ledsPerNumber == 0 { // marks where each number begins
				ring[i] = warmWhite.dim(0.34)
			}
		}
	}
	if spinning := r.Arrows != [2]int{} && now < r.SpunAt+SpinTime; spinning {
		r.renderArrows(now, ring)
		return
	}
	for _, a := range r.Arcs {
		paint(ring, a.First, a.Count, a.Colour.dim(a.Rhythm.level(now)))
	}
	r.renderArrows(now, ring)
	if r.PressOK {
		const lap = 1800 * time.Millisecond
		paint(ring, int(now%lap*RingSize/lap), 1, white)
	}
	r.renderFaults(now, ring)
}

// renderArrows lets each arrow slow down evenly to its number. Their runs are
// short enough that no LED is passed more than three times in a second.
func (r *Ring) renderArrows(now time.Duration, ring *[RingSize]Colour) {
	if r.Arrows == [2]int{} {
		return
	}
	// An arrow is short of its number by its run times the square of the share of the time that is left.
	left := max(0, 1-float64(now-r.SpunAt)/float64(SpinTime))
	for i, arrow := range [2]struct {
		colour Colour
		run    float64 // how many LEDs it travels
	}{{orange, 34}, {cyan, 21}} {
		first := ledsPerNumber*(r.Arrows[i]-1) - int(arrow.run*left*left+0.5)
		count := ledsPerNumber
		if r.Arrows[0] == r.Arrows[1] && left == 0 { // a doublet's arrows come to rest side by side
			count = ledsPerNumber / 2
			first += i * count
		}
		if r.Played[i] {
			arrow.colour = arrow.colour.dim(Faint.level(now))
		}
		paint(ring, first, count, arrow.colour)
	}
}

// renderFaults shows each fault in turn: as many amber blinks as its area's number, two dark beats, and then FaultRest
// in which the ring is left as it is.
func (r *Ring) renderFaults(now time.Duration, ring *[RingSize]Colour) {
	const beat = 600 * time.Millisecond
	var cycle time.Duration
	for _, area := range r.Faults {
		cycle += time.Duration(area+2)*beat + r.FaultRest
	}
	if cycle == 0 || now < r.FaultsAt {
		return
	}
	at := (now - r.FaultsAt) % cycle // the time since the current fault's count began
	for _, area := range r.Faults {
		count := time.Duration(area)
		if 0 <= at && at < (count+2)*beat {
			*ring = [RingSize]Colour{}
			if at < count*beat && at%beat < beat/2 {
				paint(ring, 0, RingSize, amber)
			}
		}
		at -= (count+2)*beat + r.FaultRest
	}
}

// paint colours count LEDs clockwise from first, which may be negative or past the end.
func paint(ring *[RingSize]Colour, first, count int, c Colour) {
	for i := first; i < first+count; i++ {
		ring[(i%RingSize+RingSize)%RingSize] = c
	}
}
