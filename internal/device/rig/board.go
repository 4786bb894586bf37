package rig

import (
	"time"

	"parlour/hw"
	"parlour/sensors"
)

const (
	// idlePeriod is how often an idle board is scanned. It leaves time for a landing to be found steady within 50 ms.
	idlePeriod = 36 * time.Millisecond

	// unusedHallPeriod replaces idlePeriod for the Hall board while people play on the reed board, because a Hall scan
	// takes many system calls.
	unusedHallPeriod = 4 * idlePeriod

	// awakeFor is how long after a change a board is scanned as if watched.
	awakeFor = time.Second

	// longestWarmUp bounds the wait for a still board after an outage.
	longestWarmUp = 60 * time.Millisecond

	// A jammed I²C bus takes a second to fail each transfer. If a failed scan has held the loop up for stallTime,
	// the board is not tried again for retryAfterStall.
	stallTime       = time.Second
	retryAfterStall = 10 * time.Second
)

// reader scans a board's chips and turns their samples into changes. Its errors are hw.Fault or faults.
type reader interface {
	// setup readies the chips, at the start and after any error.
	setup() error

	// scan reads the sensors, and appends what has changed. A failed scan
	// changes nothing.
	scan(now time.Duration, changes []sensors.Change) ([]sensors.Change, error)

	wholeScans() int // counts the successful scans of every sensor
	Busy() bool      // a change is under way
	AppendFaults([]hw.Fault) []hw.Fault
	Readings() []sensors.Reading
}

// board decides when a reader scans, and recovers it after an outage.
type board struct {
	reader
	health
	period time.Duration // between scans, while the board is watched or awake

	due        time.Duration // when to scan next
	lastScan   time.Duration // when the last scan began
	lastPoll   time.Duration // when poll was last called
	awakeUntil time.Duration // until then the board is scanned as if watched

	ready        bool             // the chips are set up, and the last scan worked
	live         bool             // the warm-up is over too, so changes are reported
	workingSince time.Duration    // when the scans began to work
	pending      []sensors.Change // found but not yet reported
}

// nextTick returns the next multiple of a period. Keeping to multiples holds the rate however late each call is, and
// lets all idle work share one wake-up.
func nextTick(now, period time.Duration) time.Duration { return now - now%period + period }

// poll scans the board if that is due, and appends what has changed. An idle board is scanned once in each
// idleInterval.
func (b *board) poll(now time.Duration, watched bool, idleInterval time.Duration, changes []sensors.Change) []sensors.Change {
	idle := b.live && !watched && now >= b.awakeUntil
	if idle && len(changes) > 0 {
		// The other board has changes. Let them reach the lights before this one is scanned.
		b.due = max(b.due, nextTick(now, b.period))
		return changes
	}
	if b.stalled(now) {
		b.due = now + retryAfterStall
	}
	b.lastPoll = now
	// A board that has only just come to be watched is still due at the idle rate.
	dueIfWatched := b.ready && now >= nextTick(b.lastScan, b.period)
	if now >= b.due || (watched && dueIfWatched) {
		b.scanNow(now)
	}
	if b.ready && (watched || now < b.awakeUntil) {
		b.due = nextTick(b.lastScan, b.period)
	} else {
		b.due = max(b.due, nextTick(b.lastScan, idleInterval))
	}
	if b.live {
		changes = append(changes, b.pending...)
		b.pending = b.pending[:0]
	}
	return changes
}

// stalled reports whether the last poll made a scan that failed, and held the loop up.
func (b *board) stalled(now time.Duration) bool {
	failed := !b.ready && b.failing()
	scannedAtLastPoll := b.lastPoll == b.lastScan
	return failed && scannedAtLastPoll && now-b.lastScan >= stallTime
}

// scanNow scans the board, and updates its health and whether it is live and awake.
func (b *board) scanNow(now time.Duration) {
	if !b.ready {
		b.workingSince = now
	}
	err := b.scanWithRetry(now)
	b.lastScan = now
	b.ready = err == nil
	if err != nil {
		b.live = false
		b.record(now, err)
		return
	}
	// One good scan does not end an outage, because a loose cable gives one now and again. The board goes live
	// once its sensors have settled, and all its pieces are then reported together.
	working := now - b.workingSince
	settled := working >= sensors.Steady && !b.Busy()
	if settled || working >= longestWarmUp {
		b.live = true
		b.record(now, nil)
	}
	if b.Busy() {
		b.awakeUntil = now + awakeFor
	} else if !b.live {
		b.awakeUntil = max(b.awakeUntil, now+longestWarmUp)
	}
}

// scanWithRetry scans, and if that fails sets the chips up and scans once more, so
// that a brown-out goes unnoticed.
func (b *board) scanWithRetry(now time.Duration) (err error) {
	if b.ready {
		if b.pending, err = b.scan(now, b.pending); err == nil {
			return nil
		}
	}
	if err = b.setup(); err == nil {
		b.pending, err = b.scan(now, b.pending)
	}
	return err
}
