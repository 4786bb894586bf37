package hands

import (
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/daemon/trace"
)

// straightening is a piece that another hand has lifted, and when it will put the piece back.
type straightening struct {
	restingPiece
	until time.Duration
}

// maybeStraighten may have another hand lift any piece, while the first hand goes on. At most two pieces are in the
// air, so it does not while the next move's piece is held.
func (h *Hands) maybeStraighten() {
	h.putBackIfDue()
	otherHandBusy := h.straightening != nil || h.heldEarly != hw.None
	if otherHandBusy || !h.indulges(Straightening, 0.15) {
		return
	}
	if pieces := h.restingPieces(); len(pieces) > 0 {
		h.set(pieces[0].cell, hw.None)
		h.straightening = &straightening{pieces[0], h.Now + time.Duration(150+h.rand.IntN(600))*time.Millisecond}
		h.wait(10, 500)
		h.putBackIfDue()
	}
}

// putBackIfDue puts the straightened piece back, if its time has come.
func (h *Hands) putBackIfDue() {
	if s := h.straightening; s != nil && s.until <= h.Now {
		h.straightening = nil
		h.do(trace.Action{At: s.until, Verb: trace.Place, Cell: s.cell, Magnet: s.magnet})
	}
}

// beforeReaching is called before a hand goes to a spot. Another hand may begin to straighten a piece, and if that is
// on the same spot, the first waits for it.
func (h *Hands) beforeReaching(at engine.Spot) {
	h.maybeStraighten()
	if h.straightening != nil && h.straightening.spot == at {
		h.Finish()
	}
}

// Finish waits for any other hand to leave the board.
func (h *Hands) Finish() {
	if h.straightening != nil {
		h.Now = max(h.Now, h.straightening.until)
		h.putBackIfDue()
		h.wait(150, 300)
	}
}
