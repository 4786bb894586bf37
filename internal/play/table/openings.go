package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/houserules"
	"parlour/internal/play/referee"
	"parlour/internal/play/tabletop"
)

const (
	// mostAstray is how many pieces may be astray in an opening that is still followed.
	mostAstray = 2

	// heldTime is how long pieces may be in a hand before the board without them is
	// taken for another set-up.
	heldTime = 3 * time.Second
)

// opening is a set-up that stands, seen from one end, with a referee that waits for a move.
type opening struct {
	*setUp
	Mat     *tabletop.Mat  // which is turned if the far end begins
	history engine.History // of a new game, with the moves made while another is in play
	madeAt  time.Duration
}

func (o *opening) referee() *referee.Referee { return o.Mat.Referee }

func (o *opening) status() *referee.Status { return o.Mat.Status() }

func isNew(o *opening) bool { return o.continues == nil }

// played reports whether a move has been begun or made.
func (o *opening) played() bool { return len(o.history.Moves) > 0 || o.status().Begun }

// inHand reports whether a move has been begun, and its piece has yet to land.
func (o *opening) inHand() bool { return o.status().Begun && !o.status().Exact }

// onlyEmpty reports whether it is an empty board on which nothing has been played.
func (o *opening) onlyEmpty() bool { return o.bare && !o.played() }

// touched reports whether its board has changed since it was made.
func (o *opening) touched() bool { return o.Mat.Board.ChangedAt > o.madeAt }

// carried reports whether a piece of the set-up has been put down elsewhere.
func (o *opening) carried() bool {
	lift, place := o.Mat.Board.Compare(o.Mat.Placement, o.start)
	return len(lift) > 0 && len(place) > 0
}

// open tells the referee of a new game what may be played.
func (o *opening) open() {
	_, over := o.history.Result()
	allowed := referee.Allowed{Nothing: over}
	if o.Game.Spins() {
		allowed = referee.Allowed{Nothing: true, Refusal: referee.LeadFirst}
	}
	o.Mat.Open(&o.history, allowed)
}

// lead is the board's likeliest opening, or nil.
func (b *boardSetUps) lead() *opening {
	if len(b.openings) == 0 || !b.Live {
		return nil
	}
	return b.openings[0]
}

// openingOf is the likeliest opening of a set-up, or nil.
func (b *boardSetUps) openingOf(up *setUp) *opening {
	if i := slices.IndexFunc(b.openings, func(o *opening) bool { return o.sameAs(up) }); i >= 0 {
		return b.openings[i]
	}
	return nil
}

// follow makes openings of the set-ups that stand and are admitted, drops those whose
// pieces have gone, and puts the likeliest first. It reports whether a set-up has just
// come to stand.
func (b *boardSetUps) follow(admit func(*setUp) bool) (appeared bool) {
	b.look()
	if !b.Live {
		return false
	}
	if !b.Unsettled {
		for _, up := range b.standing {
			if admit(up) && b.takeUp(up) {
				appeared = true
			}
		}
		unattended := b.t.top.Idle() >= forgetTime
		b.drop(func(o *opening) bool {
			return o.status().Wrong > mostAstray || o.status().Wrong > 0 && unattended
		})
	}
	b.rank()
	return appeared
}

// takeUp gives a set-up that stands its openings, and reports whether it had none.
func (b *boardSetUps) takeUp(up *setUp) (appeared bool) {
	o := b.openingOf(up)
	newGameBegun := slices.ContainsFunc(b.openings, func(o *opening) bool { return isNew(o) && o.played() })
	switch {
	case up.continues != nil && newGameBegun && b.t.setUps.wishes.wantsNew(up.Game):
		// The game that was asked for has only passed through the parked one's position.
	case o == nil, len(o.history.Moves) > 0:
		b.makeOpenings(up, nil)
		return true
	case o.touched() && up.usual() && !up.resumes():
		// What was touched is no part of a first move. From another position it may be,
		// since a king's ring of jumps ends where it began.
		b.makeOpenings(up, nil)
	}
	return false
}

// makeOpenings makes a set-up's openings afresh: from both ends, if either may begin. The
// unseen sensors are those that the players have said are wrong.
func (b *boardSetUps) makeOpenings(up *setUp, unseen []hw.Cell) {
	t := b.t
	b.drop(func(o *opening) bool { return o.continues == up.continues })
	if up.resumes() {
		mat := t.newMat(up)
		mat.Referee.SetUnseen(slices.Concat(up.continues.Unseen, up.Cells(unseen)))
		b.adopt(up, mat)
		return
	}
	start := up.start
	if houserules.NeedsSecret(up.Game, start) {
		start = t.Chance.Shuffle(up.Game, start, t.Rules)
	}
	ends := []bool{false}
	if up.Game.Board.Reversible && up.usual() {
		ends = append(ends, true)
	}
	for _, turned := range ends {
		o, mat := &opening{setUp: up, history: engine.History{Game: up.Game, Start: start}, madeAt: t.top.Now}, up.Placement
		mat.Turned = turned
		o.Mat = t.top.NewMat(mat, &o.history, mat.Cells(unseen))
		o.open()
		b.openings = append(b.openings, o)
	}
}

// adopt makes the opening of a parked game, from a mat that already follows its position.
func (b *boardSetUps) adopt(up *setUp, mat *tabletop.Mat) {
	mat.Open(&up.continues.History, b.t.surroundings().Allowed(up.continues))
	b.openings = append(b.openings, &opening{setUp: up, Mat: mat, madeAt: b.t.top.Now})
}

// wakeParkedGames allows for moves that were made in them while the power was off.
func (b *boardSetUps) wakeParkedGames() {
	for _, up := range b.t.shelf.games {
		if up.Corner.Board == b.ID && up.resumes() {
			b.makeOpenings(up, nil)
			b.openingOf(up).referee().Wake(b.t.top.Now)
		}
	}
}

// rank puts the likeliest opening first. One whose piece is in a hand keeps the lead for a
// while, since the board without that piece may be another set-up.
func (b *boardSetUps) rank() {
	if len(b.openings) < 2 || b.openings[0].inHand() && b.isAnotherSetUp(b.openings[0]) && b.touchedWithin(heldTime) {
		return
	}
	for i, o := range b.openings {
		if lead := b.openings[0]; b.likelier(o, lead) {
			b.openings[0], b.openings[i] = o, lead
			lead.Mat.CloseMismatch()
			b.t.top.Changed()
		}
	}
}

// isAnotherSetUp reports whether the board last rested as a set-up other than an opening's.
func (b *boardSetUps) isAnotherSetUp(o *opening) bool {
	return len(b.standing) > 0 && !slices.ContainsFunc(b.standing, o.sameAs)
}

// likelier reports whether one opening has a better story than another. If they are as
// good, a game that is continued comes before a new one, unless a new one was asked for.
// Of two ends, it is the one whose piece was touched.
func (b *boardSetUps) likelier(o, other *opening) bool {
	if cost, rival := o.status().Cost, other.status().Cost; cost != rival {
		return cost < rival
	}
	if isNew(o) != isNew(other) {
		return isNew(o) == (b.t.setUps.wishes.newGame == o.Game)
	}
	if o.continues != other.continues { // a match that was in play comes before a parked one
		return !o.continues.Parked
	}
	return other.status().Reason == engine.OutOfTurn && o.status().Reason != engine.OutOfTurn
}

// read lets an opening's referee decide. A new game keeps its move until it begins. A
// parked game is not read until somebody has come back to it.
func (b *boardSetUps) read(o *opening) referee.Verdict {
	if o.resumes() && !o.touched() {
		return referee.Verdict{}
	}
	v := o.referee().Tick(b.t.top.Now)
	if v.Kind == referee.Played && !o.resumes() {
		o.history.Moves = append(o.history.Moves, *v.Move)
		b.drop(func(other *opening) bool { return other != o && isNew(other) })
		o.open()
	}
	return v
}

// vouchable reports whether the nearest set-up would stand but for a sensor or two.
func (b *boardSetUps) vouchable() bool {
	if !b.Live || len(b.wrong) == 0 || len(b.wrong) > referee.MaxUnseen {
		return false
	}
	if up := b.nearest; up.resumes() && len(b.wrong)+len(up.continues.Unseen) > referee.MaxUnseen {
		return false
	}
	o := b.lead()
	return o == nil || o.status().Moved && !o.carried()
}

// drop stops following some openings.
func (b *boardSetUps) drop(goes func(*opening) bool) {
	b.openings = slices.DeleteFunc(b.openings, func(o *opening) bool {
		if !goes(o) {
			return false
		}
		o.Mat.Remove()
		return true
	})
}

func (s *setUps) drop(goes func(*opening) bool) {
	for i := range s.boards {
		s.boards[i].drop(goes)
	}
}

// release gives an opening's mat up to a game.
func (s *setUps) release(o *opening) {
	b := s.of(o.Placement)
	b.openings = slices.DeleteFunc(b.openings, func(other *opening) bool { return other == o })
}

func anyOpening(*opening) bool { return true }
func anySetUp(*setUp) bool     { return true }
