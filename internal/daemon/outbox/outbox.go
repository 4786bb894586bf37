// Package outbox holds back what the table has to tell until the records before it are
// saved, so that pulling the plug cannot undo anything that a player has seen.
package outbox

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/situation"
)

// patience is the longest that play waits for the disk.
const patience = 250 * time.Millisecond

// Disk says how the saving goes. It never waits.
type Disk interface {
	Status() (unsaved int, err error)
}

// Outbox stands between a table and all that shows it.
type Outbox struct {
	Disk Disk
	Emit func(situation.Event)

	pending []situation.Event
	waiting bool // for the disk
	since   time.Duration
	trouble *hw.Fault // while it stands, nothing waits

	saved  *situation.Situation // the last that was shown whole
	latest *situation.Situation // the last that was passed in
	shown  *situation.Situation
}

// Pass takes a step's events and situation, once its records have gone to the disk. It
// emits the events that are safe to tell, and returns the situation that is safe to show.
// That is the same pointer until something changes.
func (o *Outbox) Pass(now time.Duration, events []situation.Event, latest *situation.Situation) *situation.Situation {
	o.pending = append(o.pending, events...)
	if o.mayTell(now) {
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

// withLiftedPiece is a situation that is saved, with the landings of a piece that has been
// lifted since. Those never wait, unless they would give away a spin that is not yet saved.
func withLiftedPiece(saved, latest *situation.Situation) *situation.Situation {
	if latest.Spin != (engine.Spin{}) && latest.SpunAt != saved.SpunAt {
		return saved
	}
	s := *saved
	s.MayLand, s.Costly = slices.Concat(saved.MayLand, latest.MayLand), slices.Concat(saved.Costly, latest.Costly)
	return &s
}

// mayTell reports whether all is saved, or the disk has failed and play must go on without it.
func (o *Outbox) mayTell(now time.Duration) bool {
	switch unsaved, err := o.Disk.Status(); {
	case unsaved == 0 && err == nil:
		o.waiting, o.trouble = false, nil
	case o.trouble != nil:
	case err != nil:
		o.trouble = storageFault(err.Error())
	case !o.waiting:
		o.waiting, o.since = true, now
		return false
	case now-o.since < patience:
		return false
	default:
		o.trouble = storageFault("storage: the disk is slow, so moves are shown before they are saved: if this goes on, replace the SD card")
	}
	return true
}

func storageFault(message string) *hw.Fault {
	return &hw.Fault{Area: hw.StorageArea, Part: "storage", Message: message}
}

// Fault is what is wrong with the disk, or nil.
func (o *Outbox) Fault() *hw.Fault { return o.trouble }

// Empty reports whether nothing is being held back.
func (o *Outbox) Empty() bool { return len(o.pending) == 0 }
