package rig

import (
	"time"

	"parlour/hw"
	"parlour/sensors"
)

const (
	// idlePeriod leaves time, within 50 ms, for a landing to be steady.
	idlePeriod = 36 * time.Millisecond

	// asidePeriod is for an idle Hall board, which takes many calls to scan, while
	// people play on the reeds.
	asidePeriod = 4 * idlePeriod

	// awakeFor is how long after a change a board is scanned as if watched.
	awakeFor = time.Second

	// longestWarmUp bounds the wait for a still board after an outage.
	longestWarmUp = 60 * time.Millisecond

	// A jammed I²C bus takes a second to fail each transfer. A board whose failure
	// has held the loop up for stall is left alone for restAfterStall.
	stall, restAfterStall = time.Second, 10 * time.Second
)

// reader is a board's chips and the judge of their scans. Its errors are faults.
type reader interface {
	// setup readies the chips, at the start and after any error.
	setup() error

	// scan reads the sensors, and appends what has changed. A failed scan
	// changes nothing.
	scan(now time.Duration, changes []sensors.Change) ([]sensors.Change, error)

	wholeScans() int // that have worked
	Busy() bool
	AppendFaults([]hw.Fault) []hw.Fault
	Readings() []sensors.Reading
}

// board paces a reader, and sees it through outages.
type board struct {
	reader
	health
	period time.Duration // while watched or awake

	due, scanned time.Duration
	polled       time.Duration
	sleeps       time.Duration // when it stops being awake

	ready   bool // the chips are set up
	live    bool
	warming time.Duration    // since when the scans have worked
	held    []sensors.Change // found while not live
}

// after returns the next multiple of a period. Keeping to multiples holds the
// rate however late each call is, and lets all idle work share one wake-up.
func after(now, period time.Duration) time.Duration { return now - now%period + period }

// poll scans the board if that is due, and appends what has changed. An idle board is
// scanned once in each rest, and lets changes that are there already reach the lights first.
func (b *board) poll(now time.Duration, watched bool, rest time.Duration, changes []sensors.Change) []sensors.Change {
	if idle := b.live && !watched && now >= b.sleeps; idle && len(changes) > 0 {
		b.due = max(b.due, after(now, b.period))
		return changes
	}
	if !b.ready && b.failing() && b.polled == b.scanned && now-b.scanned >= stall {
		b.due = now + restAfterStall
	}
	b.polled = now
	if now >= b.due || watched && b.ready && now >= after(b.scanned, b.period) {
		b.read(now)
	}
	if b.ready && (watched || now < b.sleeps) {
		b.due = after(b.scanned, b.period)
	} else {
		b.due = max(b.due, after(b.scanned, rest))
	}
	if b.live {
		changes, b.held = append(changes, b.held...), b.held[:0]
	}
	return changes
}

func (b *board) read(now time.Duration) {
	if !b.ready {
		b.warming = now
	}
	err := b.attempt(now)
	b.scanned, b.ready = now, err == nil
	if err != nil {
		b.live = false
		b.note(now, err)
		return
	}
	// After an outage the pieces are reported together, once all have landed. Only
	// then is it over: a loose cable gives a good scan now and again.
	if warm := now - b.warming; warm >= sensors.Steady && !b.Busy() || warm >= longestWarmUp {
		b.live = true
		b.note(now, nil)
	}
	if b.Busy() {
		b.sleeps = now + awakeFor
	} else if !b.live {
		b.sleeps = max(b.sleeps, now+longestWarmUp)
	}
}

// attempt scans, and if that fails sets the chips up and scans once more, so
// that a brown-out goes unnoticed.
func (b *board) attempt(now time.Duration) (err error) {
	if b.ready {
		if b.held, err = b.scan(now, b.held); err == nil {
			return nil
		}
	}
	if err = b.setup(); err == nil {
		b.held, err = b.scan(now, b.held)
	}
	return err
}
