package referee

import (
	"slices"
	"time"
)

// trouble is what is wrong with the surface, if it stays as it is.
type trouble uint8

const (
	sound   trouble = iota // the position or a move stands, perhaps half made
	missing                // pieces are off the board
	stray                  // a piece stands where no move would put it
)

func (tr trouble) limit() time.Duration {
	if tr == stray {
		return strayLimit
	}
	return missingLimit
}

// focus is the turn that the players are in: the one after a held reading, once
// its piece stands and something else has changed.
func (t *turn) focus() *turn {
	if h := t.held; h.live() && len(t.readings) == 0 && (h.standing && h.next.undisturbed(h) || t.replying()) {
		return h.next.focus()
	}
	return t
}

// undisturbed reports whether the spots of the held move are as it left them.
func (t *turn) undisturbed(h *held) bool {
	return !slices.ContainsFunc(t.gap, func(f flaw) bool { return f.by > 0 && f.spot == h.origin() })
}

func (t *turn) trouble() trouble {
	if len(t.readings) > 0 || len(t.gap) == 0 || len(t.shownGuesses()) > 0 {
		return sound
	}
	if t.spins() {
		switch nearest := t.nearestStage(); {
		case nearest != nil && nearest.loose == 0:
			return sound
		case t.strayPlay():
			return stray
		}
		return missing
	}
	extra, absent := t.gap.size()
	switch {
	case extra == 0 || t.undoing():
		return missing
	case slices.ContainsFunc(t.legal(), func(o option) bool { return t.underway(&o) }):
		return sound
	case extra == 1 && absent == 2 && slices.ContainsFunc(t.legal(), func(o option) bool { return t.explainsLanding(&o) }):
		return missing // a move, with the next player's piece already in the hand
	}
	return stray
}

func (t *turn) explainsLanding(o *option) bool {
	return t.gap.lacks(o.origin()) && t.gap.exceeds(o.landing())
}

// repair is the gap to close: from the nearest stage, or else from the position.
func (t *turn) repair() gap {
	if nearest := t.nearestStage(); nearest != nil && nearest.gap.pieces() < t.gap.pieces() {
		return nearest.gap
	}
	return t.gap
}

// watch declares a mismatch when trouble has lasted, and its end when the
// surface has been sound for a moment.
func (r *Referee) watch(now time.Duration) []Verdict {
	switch {
	case r.refused || r.turn.undone != nil:
	case r.mismatch && r.trouble == sound && r.still(now, restTime):
		r.mismatch = false
		return r.say(Verdict{Kind: Restored})
	case !r.mismatch && r.trouble != sound && r.still(now, r.trouble.limit()):
		return r.complain(r.turn.focus().repair())
	}
	return nil
}

func (r *Referee) complain(g gap) []Verdict {
	r.mismatch = true
	lift, place := r.blame(g)
	return r.say(Verdict{Kind: Mismatch, Lift: lift, Place: place})
}
