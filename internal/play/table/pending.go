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
	// mostAstray is how many pieces may be astray in a pending game that is still followed.
	mostAstray = 2

	// heldTime is how long pieces may be in a hand before the board without them is
	// taken for another set-up.
	heldTime = 3 * time.Second
)

// pendingGame is a set-up that stands, seen from one end, with a referee that waits for a move.
type pendingGame struct {
	*setUp
	Mat     *tabletop.Mat  // it is turned round if the far end begins
	history engine.History // a new game's start, and any moves made while another game is in play
	madeAt  time.Duration
}

func (pending *pendingGame) referee() *referee.Referee { return pending.Mat.Referee }

func (pending *pendingGame) status() *referee.Status { return pending.Mat.Status() }

// isNew reports whether it would be a new game, and neither a parked one nor the next of a match.
func isNew(pending *pendingGame) bool { return pending.continues == nil }

func (pending *pendingGame) hasMoves() bool { return len(pending.history.Moves) > 0 }

// played reports whether a move has been begun or made.
func (pending *pendingGame) played() bool { return pending.hasMoves() || pending.status().Begun }

// inHand reports whether a move has been begun, and its piece has yet to land.
func (pending *pendingGame) inHand() bool { return pending.status().Begun && !pending.status().Exact }

// onlyEmpty reports whether it is an empty board on which nothing has been played.
func (pending *pendingGame) onlyEmpty() bool { return pending.isEmptyBoard && !pending.played() }

// touched reports whether its board has changed since it was made.
func (pending *pendingGame) touched() bool { return pending.Mat.Board.ChangedAt > pending.madeAt }

// carried reports whether a piece of the set-up has been put down elsewhere.
func (pending *pendingGame) carried() bool {
	lift, place := pending.Mat.Board.Compare(pending.Mat.Placement, pending.start)
	return len(lift) > 0 && len(place) > 0
}

// open tells the referee of a new game what may be played.
func (pending *pendingGame) open() {
	_, over := pending.history.Result()
	allowed := referee.Allowed{Nothing: over}
	if pending.Game.Spins() {
		allowed = referee.Allowed{Nothing: true, Refusal: referee.LeadFirst}
	}
	pending.Mat.Open(&pending.history, allowed)
}

// likeliest is the board's likeliest pending game, or nil.
func (b *boardSetUps) likeliest() *pendingGame {
	if len(b.pendingGames) == 0 || !b.Live {
		return nil
	}
	return b.pendingGames[0]
}

// pendingGameOf is the likeliest pending game of a set-up, or nil.
func (b *boardSetUps) pendingGameOf(setup *setUp) *pendingGame {
	if i := slices.IndexFunc(b.pendingGames, func(pending *pendingGame) bool { return pending.sameAs(setup) }); i >= 0 {
		return b.pendingGames[i]
	}
	return nil
}

// follow makes pending games of the set-ups that stand and are admitted, drops those whose
// pieces have gone, and puts the likeliest first. It reports whether a set-up has just
// come to stand.
func (b *boardSetUps) follow(admit func(*setUp) bool) (appeared bool) {
	b.look()
	if !b.Live {
		return false
	}
	if !b.Unsettled {
		for _, setup := range b.standing {
			if admit(setup) && b.followSetUp(setup) {
				appeared = true
			}
		}
		unattended := b.t.top.Idle() >= forgetTime
		b.drop(func(pending *pendingGame) bool {
			return pending.status().Wrong > mostAstray || unattended && pending.status().Wrong > 0
		})
	}
	b.rank()
	return appeared
}

// followSetUp gives a set-up that stands its pending games, and reports whether it had none.
func (b *boardSetUps) followSetUp(setup *setUp) (appeared bool) {
	pending := b.pendingGameOf(setup)
	newGameBegun := slices.ContainsFunc(b.pendingGames, func(pending *pendingGame) bool { return isNew(pending) && pending.played() })
	switch {
	case setup.continues != nil && newGameBegun && b.t.setUps.wishes.wantsNew(setup.Game):
		// The game that was asked for has only passed through the parked one's position.
	case pending == nil, pending.hasMoves():
		b.makePendingGames(setup, nil)
		return true
	case pending.touched() && setup.usual() && !setup.resumes():
		// The set-up stands again, so the touches were no part of a first move. In a position that the
		// players gave they may have been, since a king's ring of jumps ends where it began.
		b.makePendingGames(setup, nil)
	}
	return false
}

// makePendingGames makes a set-up's pending games afresh: from both ends, if either may begin. The
// unseen sensors are those that the players have said are wrong.
func (b *boardSetUps) makePendingGames(setup *setUp, unseen []hw.Cell) {
	t := b.t
	b.drop(func(pending *pendingGame) bool { return pending.continues == setup.continues })
	if setup.resumes() {
		mat := t.newMat(setup)
		mat.Referee.SetUnseen(slices.Concat(setup.continues.Unseen, setup.Cells(unseen)))
		b.adopt(setup, mat)
		return
	}
	start := setup.start
	if houserules.NeedsSecret(setup.Game, start) {
		start = t.Chance.Shuffle(setup.Game, start, t.Rules)
	}
	ends := []bool{false}
	if setup.Game.Board.Reversible && setup.usual() {
		ends = append(ends, true)
	}
	for _, turned := range ends {
		pending := &pendingGame{setUp: setup, history: engine.History{Game: setup.Game, Start: start}, madeAt: t.top.Now}
		mat := setup.Placement
		mat.Turned = turned
		pending.Mat = t.top.NewMat(mat, &pending.history, mat.Cells(unseen))
		pending.open()
		b.pendingGames = append(b.pendingGames, pending)
	}
}

// adopt makes the pending game of a parked game, from a mat that already follows its position.
func (b *boardSetUps) adopt(setup *setUp, mat *tabletop.Mat) {
	mat.Open(&setup.continues.History, b.t.surroundings().Allowed(setup.continues))
	b.pendingGames = append(b.pendingGames, &pendingGame{setUp: setup, Mat: mat, madeAt: b.t.top.Now})
}

// wakeParkedGames gives each parked game on the board a referee, which allows for moves that were
// made while the power was off.
func (b *boardSetUps) wakeParkedGames() {
	for _, setup := range b.t.shelf.games {
		if setup.Corner.Board == b.ID && setup.resumes() {
			b.makePendingGames(setup, nil)
			b.pendingGameOf(setup).referee().Wake(b.t.top.Now)
		}
	}
}

// rank puts the likeliest pending game first. One whose piece is in a hand stays first for a
// while, since the board without that piece may be another set-up.
func (b *boardSetUps) rank() {
	if len(b.pendingGames) < 2 {
		return
	}
	if first := b.pendingGames[0]; first.inHand() && b.isAnotherSetUp(first) && b.touchedWithin(heldTime) {
		return
	}
	for i, pending := range b.pendingGames {
		if first := b.pendingGames[0]; b.likelier(pending, first) {
			b.pendingGames[0], b.pendingGames[i] = pending, first
			first.Mat.CloseMismatch()
			b.t.top.Changed()
		}
	}
}

// isAnotherSetUp reports whether the board last rested as a set-up other than a pending game's.
func (b *boardSetUps) isAnotherSetUp(pending *pendingGame) bool {
	return len(b.standing) > 0 && !slices.ContainsFunc(b.standing, pending.sameAs)
}

// likelier reports whether one pending game explains the board better than another. If they are as
// good, a game that is continued comes before a new one, unless a new one was asked for.
// Of two ends, it is the one whose piece was touched.
func (b *boardSetUps) likelier(pending, other *pendingGame) bool {
	if cost, rival := pending.status().Cost, other.status().Cost; cost != rival {
		return cost < rival
	}
	if isNew(pending) != isNew(other) {
		return isNew(pending) == (b.t.setUps.wishes.newGame == pending.Game)
	}
	if pending.continues != other.continues { // a match that was in play comes before a parked one
		return !pending.continues.Parked
	}
	return other.status().Reason == engine.OutOfTurn && pending.status().Reason != engine.OutOfTurn
}

// read lets a pending game's referee decide. A new game keeps its move until it begins. A
// parked game is not read until somebody has come back to it.
func (b *boardSetUps) read(pending *pendingGame) referee.Verdict {
	if pending.resumes() && !pending.touched() {
		return referee.Verdict{}
	}
	v := pending.referee().Tick(b.t.top.Now)
	if v.Kind == referee.Played && !pending.resumes() {
		pending.history.Moves = append(pending.history.Moves, *v.Move)
		b.drop(func(other *pendingGame) bool { return other != pending && isNew(other) })
		pending.open()
	}
	return v
}

// vouchable reports whether the nearest set-up would stand but for a sensor or two.
func (b *boardSetUps) vouchable() bool {
	if !b.Live || len(b.wrong) == 0 || len(b.wrong) > referee.MaxUnseen {
		return false
	}
	if setup := b.nearest; setup.resumes() && len(b.wrong)+len(setup.continues.Unseen) > referee.MaxUnseen {
		return false
	}
	pending := b.likeliest()
	// A piece that has been carried to a wrong place is no sensor's fault.
	return pending == nil || pending.status().Moved && !pending.carried()
}

// drop stops following some pending games.
func (b *boardSetUps) drop(goes func(*pendingGame) bool) {
	b.pendingGames = slices.DeleteFunc(b.pendingGames, func(pending *pendingGame) bool {
		if !goes(pending) {
			return false
		}
		pending.Mat.Remove()
		return true
	})
}

func (s *setUps) drop(goes func(*pendingGame) bool) {
	for i := range s.boards {
		s.boards[i].drop(goes)
	}
}

// release gives a pending game's mat up to a game.
func (s *setUps) release(pending *pendingGame) {
	b := s.of(pending.Placement)
	b.pendingGames = slices.DeleteFunc(b.pendingGames, func(other *pendingGame) bool { return other == pending })
}

func anyPendingGame(*pendingGame) bool { return true }
func anySetUp(*setUp) bool             { return true }
