package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// This file recognises set-ups. The lobby, a lesson and a game all look out for them.

// setUp is a position to be laid out on a mat.
type setUp struct {
	Playable
	start        engine.Position
	isEmptyBoard bool         // it is an empty board
	continues    *stored.Game // the game or match on the shelf that goes on from it, or nil

	far *situation.FarGame // that game as it was last described, if it has a far seat
}

func (p Playable) setUp(start engine.Position) *setUp {
	return &setUp{Playable: p, start: start, isEmptyBoard: len(p.Lay(start)) == 0}
}

// usual reports whether the rules give the set-up, and not the players.
func (setup *setUp) usual() bool { return slices.Contains(setup.Game.Starts, setup.start) }

// resumes reports whether the set-up is the position of a parked game, and begins no new one.
func (setup *setUp) resumes() bool { return setup.continues != nil && !setup.continues.Over() }

// beginsEmpty reports whether the game's pieces are put on the board as it is played.
func (p Playable) beginsEmpty() bool { return len(p.Lay(p.Game.Starts[0])) == 0 }

func (setup *setUp) sameAs(other *setUp) bool {
	return setup.Game == other.Game && setup.start == other.start && setup.continues == other.continues
}

func hasPieces(setup *setUp) bool { return !setup.isEmptyBoard }

// wishes are what the lobby has been asked for.
type wishes struct {
	preview, problem *setUp       // these are looked for before any other; either may be nil
	newGame          *engine.Game // a new game of this kind is wanted, and not the parked one
	opponent         bool         // an opponent has been chosen, so any game that is begun is a new one
}

// setUps is what stands on both boards.
type setUps struct {
	boards [2]boardSetUps
	wishes wishes
}

// boardSetUps is what stands on one board.
type boardSetUps struct {
	t *Table
	*tabletop.Board

	// As the board last rested.
	nearest  *setUp        // the set-up that it was most like
	wrong    []engine.Cell // where it differed from that
	standing []*setUp      // those that were complete

	pendingGames []*pendingGame // the likeliest first

	// look has nothing to do until one of these counts changes, or stale is set.
	rests, shelfChanges int
	stale               bool
}

func (s *setUps) of(mat placement.Placement) *boardSetUps { return &s.boards[mat.Corner.Board] }

func (s *setUps) otherThan(b *tabletop.Board) *boardSetUps { return &s.boards[1-b.ID] }

func (s *setUps) lookAgain() {
	for i := range s.boards {
		s.boards[i].stale = true
	}
}

func (s *setUps) wish(w wishes) {
	if s.wishes != w {
		s.wishes = w
		s.lookAgain()
	}
}

// replayable reports whether a table that was switched on now would see the same.
func (s *setUps) replayable() bool {
	for i := range s.boards {
		b := &s.boards[i]
		for _, pending := range b.pendingGames {
			onlyAskedFor := !pending.usual() || !b.t.looksFor(pending.Playable)
			if isNew(pending) && (onlyAskedFor || pending.status().Moved) {
				return false
			}
		}
	}
	return true
}

// looksFor reports whether a game's usual set-ups are recognised without being asked for.
// Every set-up begins with an empty board. So a game that starts empty is not looked for on a board
// that others share, unless that is the Hall board, which is there for Touché.
func (t *Table) looksFor(p Playable) bool {
	shares := func(other Playable) bool { return other.Game != p.Game && other.Corner.Board == p.Corner.Board }
	return p.AsFelt().Board.Shapes || !p.setUp(p.Game.Starts[0]).isEmptyBoard || !slices.ContainsFunc(t.Games, shares)
}

// look finds the set-ups that the board is like, if anything has changed since it last did.
func (b *boardSetUps) look() {
	shelf := &b.t.shelf
	isUpToDate := !b.stale && b.rests == b.Rests && b.shelfChanges == shelf.changes
	if !b.EverLive || isUpToDate {
		return
	}
	if isFirstLook := b.rests == 0; isFirstLook {
		b.wakeParkedGames()
	}
	b.stale, b.rests, b.shelfChanges = false, b.Rests, shelf.changes
	b.drop(func(pending *pendingGame) bool { return pending.continues != nil && !shelf.holds(pending.setUp) })
	b.nearest, b.wrong, b.standing = nil, nil, nil
	for _, setup := range b.candidates() {
		wrong := b.wrongFor(setup)
		if b.nearest == nil || len(wrong) < len(b.wrong) {
			b.nearest, b.wrong = setup, wrong
		}
		if len(wrong) == 0 && !b.isOutranked(setup) {
			b.standing = append(b.standing, setup)
		}
	}
	b.t.top.Changed()
}

// candidates lists the set-ups that the board might be, the most wanted first.
func (b *boardSetUps) candidates() []*setUp {
	t, wishes := b.t, b.t.setUps.wishes
	list := []*setUp{wishes.preview, wishes.problem}
	for _, setup := range slices.Backward(t.shelf.games) {
		list = append(list, setup)
	}
	for _, pending := range b.pendingGames {
		list = append(list, pending.setUp)
	}
	for _, p := range t.Games {
		if p.Corner.Board == b.ID && t.looksFor(p) {
			start, _ := referee.Nearest(&p.AsFelt().Board, p.Game.Starts, b.Settled.FeltThrough(p.Placement))
			list = append(list, p.setUp(start))
		}
	}
	return slices.DeleteFunc(list, func(setup *setUp) bool {
		return setup == nil || setup.Corner.Board != b.ID || b.isOnTheWayToAWish(setup)
	})
}

// isOnTheWayToAWish reports whether a set-up is only the empty board on which a position
// that has been asked for is to be laid out. Its first piece must not begin a game.
func (b *boardSetUps) isOnTheWayToAWish(setup *setUp) bool {
	isLaidHere := func(wish *setUp) bool { return wish != nil && wish.Corner.Board == b.ID && !wish.isEmptyBoard }
	wishes := b.t.setUps.wishes
	return setup.isEmptyBoard && (isLaidHere(wishes.preview) || isLaidHere(wishes.problem))
}

// isOutranked reports whether a set-up that is more wanted stands in the same way. Only
// one new game can stand on a board, beside any that are continued.
func (b *boardSetUps) isOutranked(setup *setUp) bool {
	return slices.ContainsFunc(b.standing, func(other *setUp) bool { return other.continues == setup.continues })
}

// wrongFor lists the cells that differ from a set-up. A parked game goes on doing without
// the sensors that it did without.
func (b *boardSetUps) wrongFor(setup *setUp) []engine.Cell {
	_, wrong := referee.Nearest(&setup.AsFelt().Board, []engine.Position{setup.start}, b.Settled.FeltThrough(setup.Placement))
	if setup.resumes() {
		wrong = slices.DeleteFunc(wrong, func(c engine.Cell) bool { return slices.Contains(setup.continues.Unseen, c) })
	}
	return wrong
}

// nearlySetUp reports whether a set-up of pieces lacks only its last few.
func (b *boardSetUps) nearlySetUp() bool {
	if !b.Live || b.nearest == nil {
		return false
	}
	const mostLacking = 4
	aThirdOfItsPieces := len(b.nearest.Lay(b.nearest.start)) / 3
	return len(b.wrong) > 0 && len(b.wrong) <= min(mostLacking, aThirdOfItsPieces)
}

// beingPutBack is a parked game of a kind that begins on an empty board, if all the pieces
// on the board stand where it has them. They could also be a new game's first moves.
func (b *boardSetUps) beingPutBack() *setUp {
	for _, setup := range b.t.shelf.games {
		if setup.Corner.Board != b.ID || !setup.resumes() || b.t.setUps.wishes.wantsNew(setup.Game) {
			continue
		}
		if b.Felt == (tabletop.Magnets{}) || !setup.beginsEmpty() {
			continue
		}
		if lift, _ := b.Compare(setup.Placement, setup.start); len(lift) == 0 {
			return setup
		}
	}
	return nil
}

func (w wishes) wantsNew(game *engine.Game) bool { return w.newGame == game || w.opponent }

// touchedWithin reports whether the board has changed lately.
func (b *boardSetUps) touchedWithin(d time.Duration) bool { return b.t.top.Now-b.SettledAt < d }
