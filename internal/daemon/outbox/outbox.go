// Package outbox holds back the table's events and situation until the records behind them are saved, so that pulling
// the plug cannot undo anything that a player has seen.
package outbox

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/situation"
)

// maxWait is the longest that play waits for the disk.
const maxWait = 250 * time.Millisecond

// Disk says how the saving goes. It never waits.
type Disk interface {
	Status() (unsaved int, err error)
}

// Outbox stands between a table and all that shows it.
type Outbox struct {
	Disk Disk
	Emit func(situation.Event)

	pending []situation.Event
	waiting bool          // some records are not yet saved
	since   time.Duration // when that wait began
	fault   *hw.Fault     // the disk has failed or is slow, so nothing is held back

	saved  *situation.Situation // the last one that was shown with nothing held back
	latest *situation.Situation // the last one that Pass was given
	shown  *situation.Situation // the last one that Pass returned
}

// Pass takes a step's events and situation, after its records have been handed to the disk. It emits the events that
// are safe to release, and returns the situation that is safe to show. That is the same pointer until something
// changes.
func (o *Outbox) Pass(now time.Duration, events []situation.Event, latest *situation.Situation) *situation.Situation {
	o.pending = append(o.pending, events...)
	if o.mayRelease(now) {
		for _, e := range o.pending {
			e.T = situation.Seconds(now)
			o.Emit(e)
		}
		o.pending = nil
	}
	switch {
	case len(o.pending) == 0 || o.saved == nil:
		o.saved, o.shown = latest, latest
	case latest != o.latest:
		o.shown = withLiftedPiece(o.saved, latest)
	}
	o.latest = latest
	return o.shown
}

// withLiftedPiece returns the saved situation, with the landings added of any piece that has been lifted since. A lift
// must light up at once, even while the disk is busy. The exception is after a spin that is not yet saved, since the
// landings would give that spin away.
func withLiftedPiece(saved, latest *situation.Situation) *situation.Situation {
	if latest.Spin != (engine.Spin{}) && latest.SpunAt != saved.SpunAt {
		return saved
	}
	s := *saved
	s.MayLand = slices.Concat(saved.MayLand, latest.MayLand)
	s.Costly = slices.Concat(saved.Costly, latest.Costly)
	return &s
}

// mayRelease reports whether all is saved, or else the disk has failed and play must go on without it. It also raises
// and clears the disk's fault.
func (o *Outbox) mayRelease(now time.Duration) bool {
	unsaved, err := o.Disk.Status()
	if unsaved == 0 && err == nil {
		o.waiting = false
		o.fault = nil
		return true
	}
	if o.fault != nil {
		return true
	}
	if err != nil {
		o.fault = storageFault(err.Error())
		return true
	}
	if !o.waiting {
		o.waiting = true
		o.since = now
	}
	if now-o.since < maxWait {
		return false
	}
	o.fault = storageFault("storage: the disk is slow, so moves are shown before they are saved: " +
		"if this goes on, replace the SD card")
	return true
}

func storageFault(message string) *hw.Fault {
	return &hw.Fault{Area: hw.StorageArea, Part: "storage", Message: message}
}

// Fault is what is wrong with the disk, or nil.
func (o *Outbox) Fault() *hw.Fault { return o.fault }

// Empty reports whether nothing is being held back.
func (o *Outbox) Empty() bool { return len(o.pending) == 0 }
