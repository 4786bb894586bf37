package referee

import (
	"slices"

	"parlour/engine"
)

// This file reads wrong moves. Once hands have stopped, one piece carried where it may not
// go is a story like any other, and a better one than a stray and a missing piece that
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
		case d.by > 0:
			w.to = d.spot
		default:
			left = append(left, d.spot)
		}
	}
	switch {
	case missing == 0:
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
	a, b, c := r.board.Spots[from][0], r.board.Spots[over][0], r.board.Spots[to][0]
	files, ranks := b.File-a.File, b.Rank-a.Rank
	return !r.game.Spins() && files*files+ranks*ranks <= 2 && c == engine.Cell{File: b.File + files, Rank: b.Rank + ranks}
}

// readWrongMove ends a reading with the wrong move that accounts for its gap, if its piece
// was felt to leave after the reading's last landing, and then to land.
func (s *search) readWrongMove(rd *reading) {
	if !s.handsStopped || s.swept || rd.takeBacks > 0 {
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
	t := rd.story
	t.wrongMoves = 1
	if rd.stage == nil {
		t.untouched = s.costOf(rd, only(lift)|only(landing)|only((s.touchesOf(w.captured, rd)&s.lifts).last()))
	}
	if !rd.begun || t.cost() < rd.cost() && rd.wrong() > 0 {
		rd.tally, rd.underway = t, nil
	}
}

// doubtReplacedPiece looks for a capture as in chess: the mover's piece was lifted, and then
// an opponent beside it was lifted and something put in its place. If the mover's piece is
// still missing, it may be what stands there now.
func (r *Referee) doubtReplacedPiece(rd *reading) {
	n := len(r.touches)
	if n < 3 || rd.gap.pieces() != 1 || rd.missing+oneIf(rd.begun) != 1 || r.board.Shapes {
		return
	}
	last, origin := r.touches[n-1], rd.gap[0].spot
	cells := []engine.Cell{r.board.Spots[origin][0], r.board.Spots[last.cell.spot][0]}
	files, ranks := cells[0].File-cells[1].File, cells[0].Rank-cells[1].Rank
	sideOn := func(at engine.Spot) engine.Side {
		pieces := rd.position.Pieces()
		if i := slices.IndexFunc(pieces, func(p engine.Piece) bool { return p.Spot == at }); i >= 0 {
			return pieces[i].Side
		}
		return engine.Nobody
	}
	mover, other := rd.position.Turn(), sideOn(last.cell.spot)
	replaced := last.feel != Empty && last.undoes && other != mover && other != engine.Nobody
	if replaced && sideOn(origin) == mover && files*files+ranks*ranks <= 2 {
		r.pieces.doubt(last.cell)
	}
}
