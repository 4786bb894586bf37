package referee

import (
	"slices"

	"parlour/engine"
)

// This file reads wrong moves. Once hands have stopped, one piece carried where it may not
// go is a reading like any other, and a better one than a stray and a missing piece that
// have nothing to do with each other.

// wrongMove is one piece carried along a route that the rules forbid.
type wrongMove struct {
	from, to engine.Spot // from is Off for a piece that entered
	captured engine.Spot // the piece that it jumped and took off, or Off
}

// wrongMoveIn finds the wrong move that would leave a gap, if one would.
func (r *Referee) wrongMoveIn(g gap) (w wrongMove, found bool) {
	extra, missing := g.size()
	if extra != 1 || missing > 2 {
		return w, false
	}
	w = wrongMove{from: engine.Off, captured: engine.Off}
	var left []engine.Spot
	for _, d := range g {
		switch {
		case d.misshapen:
			return w, false
		case d.extra > 0:
			w.to = d.spot
		default:
			left = append(left, d.spot)
		}
	}
	switch {
	case missing == 0: // the piece came from off the board
	case missing == 1:
		w.from = left[0]
	case len(left) == 2 && r.between(left[0], left[1], w.to):
		w.from, w.captured = left[0], left[1]
	case len(left) == 2 && r.between(left[1], left[0], w.to):
		w.from, w.captured = left[1], left[0]
	default:
		return w, false
	}
	return w, true
}

// between reports whether over is the neighbour that a jump would pass.
func (r *Referee) between(from, over, to engine.Spot) bool {
	origin, jumped, landing := r.board.Spots[from][0], r.board.Spots[over][0], r.board.Spots[to][0]
	beyond := engine.Cell{File: 2*jumped.File - origin.File, Rank: 2*jumped.Rank - origin.Rank}
	return !r.game.Spins() && r.areNeighbours(from, over) && landing == beyond
}

// areNeighbours reports whether two spots touch, at a side or a corner.
func (s *surface) areNeighbours(one, other engine.Spot) bool {
	a, b := s.board.Spots[one][0], s.board.Spots[other][0]
	files, ranks := b.File-a.File, b.Rank-a.Rank
	return files*files <= 1 && ranks*ranks <= 1
}

// readWrongMove ends a reading with the wrong move that accounts for its gap, if its piece
// was felt to leave after the reading's last landing, and then to land.
func (s *search) readWrongMove(rd *reading) {
	if !s.handsStopped || s.wasCleared || rd.takeBacks > 0 {
		return
	}
	w, found := s.wrongMoveIn(rd.gap)
	if !found || w.from == engine.Off {
		return
	}
	lift := (s.touchesOf(w.from, rd) & s.lifts).last()
	landing := (s.touchesOf(w.to, rd) &^ s.lifts).last() // which may have been called a stray
	if lift == noTouch || landing < lift || lift < (rd.claimed&s.landings).last() {
		return
	}
	t := rd.beforeMoveBegun
	t.wrongMoves = 1
	if rd.stage == nil {
		t.unclaimedCost = s.costOf(rd, setOf(lift)|setOf(landing)|setOf((s.touchesOf(w.captured, rd)&s.lifts).last()))
	}
	beatsTheMoveBegun := t.cost() < rd.cost() && rd.astray() > 0
	if !rd.moveBegun || beatsTheMoveBegun {
		rd.tally, rd.underway = t, nil
	}
}

// doubtReplacedPiece looks for a capture as in chess: the mover's piece was lifted, and then
// an opponent beside it was lifted and something put in its place. If the mover's piece is
// still missing, it may be what stands there now.
func (r *Referee) doubtReplacedPiece(rd *reading) {
	n := len(r.touches)
	onlyLacksOnePiece := rd.gap.pieces() == 1 && rd.missing+oneIf(rd.moveBegun) == 1
	if n < 3 || !onlyLacksOnePiece || r.board.Shapes {
		return
	}
	last, origin := r.touches[n-1], rd.gap[0].spot
	sideOn := func(at engine.Spot) engine.Side {
		pieces := rd.position.Pieces()
		if i := slices.IndexFunc(pieces, func(p engine.Piece) bool { return p.Spot == at }); i >= 0 {
			return pieces[i].Side
		}
		return engine.Nobody
	}
	mover, other := rd.position.Turn(), sideOn(last.cell.spot)
	wasRefilled := last.feel != Empty && last.undoes
	moverMeetsOpponent := sideOn(origin) == mover && other != mover && other != engine.Nobody
	if wasRefilled && moverMeetsOpponent && r.areNeighbours(origin, last.cell.spot) {
		r.pieces.doubt(last.cell)
	}
}
