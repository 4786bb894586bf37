package referee

import (
	"math/rand/v2"
	"slices"
	"time"

	"parlour/engine"
)

// This file holds a reading until the clock, ok or the next player takes it.

// held is a reading that is not yet taken.
type held struct {
	reading
	next    *turn
	mayGoOn bool // a jump that could stop or go on, which the clock never takes

	standing bool          // its piece is on its landing
	from     time.Duration // since then
	firm     bool          // it has rested there
	lapsed   bool          // the position has stood again since
	stale    bool          // its piece has been off its landing during a mismatch
}

// hold decides between the reading already held, a reply to it, and a new one.
func (t *turn) hold(now time.Duration) {
	if h := t.held; h != nil {
		h.follow(now)
		if h.answered() {
			t.readings = nil
			return
		}
	}
	switch {
	case len(t.readings) == 1 && !t.barred(t.readings[0]):
		t.grasp(now, t.readings[0])
	case len(t.readings) > 1:
		t.held = nil
	case len(t.gap) == 0 && t.held != nil:
		// A pawn that is entering leaves no gap while it is in the hand.
		t.held.lapsed = true
		if t.held.origin() != engine.Off {
			t.held = nil
		}
	}
}

// grasp holds a reading, and begins to read the turn after it.
func (t *turn) grasp(now time.Duration, r reading) {
	if h := t.held; h != nil && h.After == r.After && h.second == r.second {
		h.reading, h.mayGoOn, h.lapsed, h.stale = r, t.mayGoOn(r), false, false
		return
	}
	next := t.newTurn(t.after(r), t.latest.serial)
	next.owed = slices.Clone(r.left)
	t.held = &held{reading: r, next: next, mayGoOn: t.mayGoOn(r), from: now, standing: t.spots[r.landing()].count > 0}
}

// after is the position from which hands play next, as far as they know. Without
// the Indicator a pass is taken by itself. A win that rests on a secret is not
// known until the move is taken, so the reply is read on some other secret.
func (t *turn) after(r reading) engine.Position {
	if t.spins() {
		return r.After
	}
	if secret, ok := r.After.(engine.Secret); ok {
		p, decoys := r.After, rand.New(rand.NewPCG(0, 0))
		for range 100 {
			if _, over := p.Result(); !over {
				break
			}
			p = secret.Shuffle(decoys)
		}
		return p
	}
	if pass, must := ForcedPass(r.After, engine.Spin{}); must {
		return pass.After
	}
	return r.After
}

// ForcedPass returns the pass, if that is all that can be played.
func ForcedPass(p engine.Position, spin engine.Spin) (engine.Move, bool) {
	if moves := p.Moves(spin); len(moves) == 1 && len(moves[0].Steps) == 0 {
		return moves[0], true
	}
	return engine.Move{}, false
}

func (h *held) follow(now time.Duration) {
	h.firm = h.rested(now)
	standing := h.next.spots[h.landing()].count > 0
	if standing && !h.standing {
		h.from = now
	}
	h.standing = standing
	h.next.read(now)
}

// live reports whether there is a held reading that a reply could confirm.
func (h *held) live() bool { return h != nil && !h.lapsed && !h.stale }

func (h *held) rested(now time.Duration) bool { return h.firm || h.standing && now-h.from >= restTime }

// spent reports whether the move costs the very piece that makes it.
func (h *held) spent() bool { return h.removes(h.landing()) }

// answered reports whether a move of the next turn outranks any new reading of
// this one. It does while the held piece stands where it landed. If it has rested
// there and gone, it does if the piece was forfeit, or goes on after a pass.
func (h *held) answered() bool {
	if !h.live() || len(h.next.readings) == 0 {
		return false
	}
	return h.standing || h.firm && (h.spent() && !h.mayGoOn || h.next.readings[0].origin() == h.landing())
}

// stands reports whether the held reading explains the surface now.
func (t *turn) stands() bool {
	return t.held != nil && len(t.readings) == 1 && !t.barred(t.readings[0])
}

// replied reports whether the next player has begun, beyond doubt: a piece of
// his has landed, or he has held one up for longer than any glitch.
func (t *turn) replied(now time.Duration) bool {
	h := t.held
	if !h.live() || !h.standing && !h.firm && !h.spent() || t.stands() {
		return false
	}
	if reply := h.next.held; reply.live() && reply.rested(now) || len(h.next.readings) > 1 {
		return true
	}
	return t.latest.to == Empty && now-t.changedAt >= glitch && t.replying()
}

// replying reports whether the surface is the held reading with the next
// player's piece in the hand, and not the same jump going on.
func (t *turn) replying() bool {
	h := t.held
	if !h.live() || len(h.next.gap) == 0 {
		return false
	}
	begins := func(o option) bool { return h.next.gap.lacks(o.origin()) && h.next.underway(&o) }
	goesOn := func(o option) bool { return (o.extends(h.option) || !h.standing && !h.firm) && t.underway(&o) }
	return slices.ContainsFunc(h.next.legal(), begins) && (h.second || !slices.ContainsFunc(t.legal(), goesOn))
}

// untangle looks for a move and its reply that overlapped, so that the first never
// stood alone. It returns the first and the turn after it, or a nil turn unless
// both were felt and there is just one way to read them.
func (t *turn) untangle() (first reading, next *turn) {
	if t.spins() || t.undone != nil {
		return reading{}, nil
	}
	var pairs []reading
	replies := map[*option]*turn{}
	options := t.legal()
	for i := range options {
		o := &options[i]
		if len(o.Steps) == 0 || !t.gap.exceeds(o.landing()) || !t.departed(o.origin()) {
			continue
		}
		r := reading{option: o, from: t.position}
		r.touched, r.skipped, _ = t.retrace(o)
		reply := t.newTurn(t.after(r), t.since)
		reply.owed = t.compare(nil, reply.picture).onlyChores(nil, o.Steps)
		if readings, _ := reply.readRoutes(nil); len(readings) == 1 {
			pairs, replies[o] = append(pairs, r), reply
		}
	}
	// In a game where either may move any piece, the first to land moved first.
	pairs = prefer(pairs, func(r reading) int64 { return -int64(t.spots[r.landing()].landed) })
	if pairs = t.bestRoutes(pairs); len(pairs) != 1 {
		return reading{}, nil
	}
	return pairs[0], replies[pairs[0].option]
}
