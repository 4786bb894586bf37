package hands

import (
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/daemon/trace"
)

// straightening is a piece that another hand has lifted, to put back at a time.
type straightening struct {
	resting
	until time.Duration
}

// straighten may have another hand lift any piece, while the first goes on. There
// are two at most, so not while the next piece is held.
func (h *Hands) straighten() {
	if h.catchUp(); h.aside != nil || h.early != hw.None || !h.has(Straightening, 0.15) {
		return
	}
	if pieces := h.resting(); len(pieces) > 0 {
		h.set(pieces[0].cell, hw.None)
		h.aside = &straightening{pieces[0], h.Now + time.Duration(150+h.rand.IntN(600))*time.Millisecond}
		h.wait(10, 500)
		h.catchUp()
	}
}

// catchUp puts the straightened piece back, if its time has come.
func (h *Hands) catchUp() {
	if s := h.aside; s != nil && s.until <= h.Now {
		h.aside = nil
		h.do(trace.Action{At: s.until, Verb: trace.Place, Cell: s.cell, Magnet: s.magnet})
	}
}

// makeWay comes before a hand goes to a spot. It waits for another that is there.
func (h *Hands) makeWay(at engine.Spot) {
	if h.straighten(); h.aside != nil && h.aside.spot == at {
		h.Finish()
	}
}

// Finish waits for any other hand to leave the board.
func (h *Hands) Finish() {
	if h.aside != nil {
		h.Now = max(h.Now, h.aside.until)
		h.catchUp()
		h.wait(150, 300)
	}
}
