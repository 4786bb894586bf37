package table

import (
	"time"

	"parlour/internal/play/situation"
	"parlour/internal/play/tabletop"
)

// focus is the one thing that the lobby is showing. Its lights, its words and its buttons
// all follow from that, so ok goes to what the player sees.
type focus struct {
	code    situation.Code // Move stands for any pending game that hands are playing
	setUp   *setUp         // the one concerned, or nil
	pending *pendingGame   // the one that ok acts on, or nil

	// puttingBack says that the set-up is a parked game whose pieces are coming back, and
	// any pending game is the new game that the same pieces could be.
	puttingBack bool
}

// focus chooses what to show. What hands are doing comes first, then what was asked for with a
// button, and last whatever merely stands on a board.
func (l *lobby) focus() focus {
	if f, found := l.puttingBack(); found {
		return f
	}
	shown := l.shownPendingGame()
	near := l.nearlySetUp(shown)
	switch {
	case shown != nil && l.isBeingPlayed(shown):
		return focus{code: situation.Move, setUp: shown.setUp, pending: shown}
	case l.preview != nil:
		return l.focusOn(situation.Preview, l.preview)
	case near != nil:
		return l.focusOn(situation.Incomplete, near)
	case l.result != nil:
		return focus{code: situation.Result, pending: l.standingUnderResult()}
	case shown != nil:
		return focus{code: situation.Ready, setUp: shown.setUp, pending: shown}
	}
	return l.idle()
}

func (l *lobby) focusOn(code situation.Code, setup *setUp) focus {
	return focus{code: code, setUp: setup, pending: l.t.setUps.of(setup.Placement).pendingGameOf(setup)}
}

// puttingBack is the focus while some of a parked game's pieces have come back to a board
// on which a new game would begin with the same pieces.
func (l *lobby) puttingBack() (f focus, found bool) {
	for i := range l.t.setUps.boards {
		b := &l.t.setUps.boards[i]
		setup, pending := b.beingPutBack(), b.likeliest()
		if setup == nil || !l.attended || !l.isLatest(b) {
			continue
		}
		if isAllBack := pending != nil && pending.setUp == setup && pending.status().Wrong == 0; isAllBack {
			continue
		}
		f = focus{code: situation.Incomplete, setUp: setup, puttingBack: true}
		if pending != nil && isNew(pending) && pending.status().Begun {
			f.pending = pending
		}
		return f, true
	}
	return f, false
}

// wantedAt is when a board was last touched, or a set-up on it asked for.
func (l *lobby) wantedAt(b *tabletop.Board) time.Duration { return max(b.ChangedAt, l.askedAt[b.ID]) }

// isWantedSince reports whether a pending game, which may be nil, has been wanted more lately than a board.
func (l *lobby) isWantedSince(pending *pendingGame, b *tabletop.Board) bool {
	return pending != nil && l.wantedAt(pending.Mat.Board) > l.wantedAt(b)
}

// isLatest reports whether a board has been touched since the other, and since any preview
// or result came up.
func (l *lobby) isLatest(b *boardSetUps) bool {
	return l.touchedSinceShown(b) && b.ChangedAt >= l.wantedAt(l.t.setUps.otherThan(b.Board).Board)
}

func (l *lobby) touchedSinceShown(b *boardSetUps) bool {
	afterPreview := l.preview == nil || b.ChangedAt > l.previewAt
	return afterPreview && (l.result == nil || b.ChangedAt > l.result.EnteredAt())
}

func (l *lobby) isBeingPlayed(pending *pendingGame) bool {
	if pending.resumes() && !pending.touched() { // it is as it was left
		return false
	}
	moveIsUnderWay := pending.status().Moved && pending.status().Begun
	moving := pending.hasMoves() || moveIsUnderWay || pending.Mat.HasMismatch()
	return moving && l.touchedSinceShown(l.t.setUps.of(pending.Placement))
}

// shownPendingGame is a pending game that is being played or whose pieces stand, or nil. If both boards
// have one, it is on the board that was wanted last.
func (l *lobby) shownPendingGame() (shown *pendingGame) {
	for i := range l.t.setUps.boards {
		pending := l.t.setUps.boards[i].likeliest()
		if pending == nil || l.isWantedSince(shown, pending.Mat.Board) {
			continue
		}
		stands := !pending.isEmptyBoard && (pending.status().Wrong == 0 || pending.status().Undisturbed)
		if stands || pending.played() || pending.Mat.HasMismatch() {
			shown = pending
		}
	}
	return shown
}

// nearlySetUp is a set-up that somebody has all but finished, or nil. The pieces of a game that
// ended near its start do not count, and nor does a set-up that was left for the pending game that is shown.
func (l *lobby) nearlySetUp(shown *pendingGame) *setUp {
	for i := range l.t.setUps.boards {
		b := &l.t.setUps.boards[i]
		if !b.nearlySetUp() || l.holdsTheResult(b) {
			continue
		}
		isReady := b.likeliest() != nil && b.likeliest().status().Wrong == 0
		isLeft := !l.attended || l.isWantedSince(shown, b.Board)
		if !isReady && !isLeft {
			return b.nearest
		}
	}
	return nil
}

// holdsTheResult reports whether a board's pieces are still those of the game whose result shows.
func (l *lobby) holdsTheResult(b *boardSetUps) bool {
	g := l.result
	if g == nil || g.Mat.Board != b.Board {
		return false
	}
	return b.SettledAt <= g.EnteredAt() || g.Mat.Status().Wrong == 0
}

// standingUnderResult is the pending game of a game that ended with its pieces still set up, or nil.
func (l *lobby) standingUnderResult() *pendingGame {
	pending := l.t.setUps.of(l.result.Mat.Placement).likeliest()
	if pending == nil || pending.isEmptyBoard || pending.status().Moved {
		return nil
	}
	return pending
}

// idle shows a game that a first piece would begin or, for a minute, the pieces that keep
// it from beginning.
func (l *lobby) idle() focus {
	f := focus{code: situation.Idle}
	for i := range l.t.setUps.boards {
		b := &l.t.setUps.boards[i]
		pending := b.likeliest()
		shouldBeEmpty := b.Live && b.nearest != nil && b.nearest.isEmptyBoard
		switch {
		case pending != nil && pending.isEmptyBoard && !pending.status().Moved:
			f = focus{code: situation.Idle, setUp: pending.setUp, pending: pending}
		case shouldBeEmpty && len(b.wrong) > 0 && l.attended:
			f = focus{code: situation.ClearBoard, setUp: b.nearest}
		}
	}
	return f
}

// matchInFocus is the match between two of its games that the lobby is showing, or nil.
func (l *lobby) matchInFocus(f focus) *setUp {
	switch {
	case f.code == situation.Result, f.code == situation.Idle:
		return l.t.shelf.waitingMatch()
	case f.setUp != nil && f.setUp.continues != nil && !f.setUp.resumes():
		return f.setUp
	}
	return nil
}
