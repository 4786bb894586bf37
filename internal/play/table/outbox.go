package table

import (
	"time"

	"parlour/hw"
)

// diskPatience is the longest that play waits for the disk.
const diskPatience = 250 * time.Millisecond

// outbox holds what is to be told until the records before it are stored, so that
// pulling the plug cannot undo anything that a player has seen.
type outbox struct {
	pending []message
	waiting bool // for the store
	since   time.Duration

	trouble *hw.Fault // while it stands, nothing waits
}

type message struct {
	Event
	show func() // updates what the lights and the view go by; may be nil
}

func (t *Table) tell(e Event, show func()) {
	t.outbox.pending = append(t.outbox.pending, message{e, show})
	t.changed()
}

func (t *Table) deliver() {
	o := &t.outbox
	unsaved, err := t.Store.Status()
	switch {
	case unsaved == 0 && err == nil:
		o.waiting, o.trouble = false, nil
	case o.trouble != nil:
	case err != nil:
		o.trouble = storageFault(err.Error())
	case !o.waiting:
		o.waiting, o.since = true, t.now
		return
	case t.now-o.since < diskPatience:
		return
	default:
		o.trouble = storageFault("storage: the disk is slow, so moves are shown before they are saved: if this goes on, replace the SD card")
	}
	for _, m := range o.pending {
		if m.show != nil {
			m.show()
		}
		t.emit(m.Event)
		t.changed()
	}
	clear(o.pending)
	o.pending = o.pending[:0]
}
