package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
)

// realPiece is a physical piece, as an eye sees it and no sensor can.
type realPiece struct {
	side engine.Side // in Touché, the side whose shape it has
	mark byte        // only of a piece that is made differently, such as the General
}

// realBoard is the physical pieces of one game, on its mat and beside it.
type realBoard struct {
	*parlour
	mat    placement.Placement
	piles  map[hw.Cell][]realPiece // the lowest first
	beside []realPiece
	diary  []string
}

// handTime is how long a hand takes over a lift or a landing.
const handTime = 350 * time.Millisecond

// newRealBoard has all of a game's pieces beside its mat.
func newRealBoard(p *parlour, name string) *realBoard {
	b := &realBoard{parlour: p, mat: matOf(name), piles: map[hw.Cell][]realPiece{}}
	for _, piece := range b.mat.Game.Starts[0].Pieces() {
		b.beside = append(b.beside, b.realPieceFor(piece))
	}
	return b
}

func (b *realBoard) realPieceFor(piece engine.Piece) realPiece {
	if b.mat.Game.Board.Shapes {
		return realPiece{side: engine.Side(piece.Shape)}
	}
	hasMark := func(other engine.Piece) bool { return other.Mark == piece.Mark }
	if slices.ContainsFunc(b.mat.Game.Starts[0].Pieces(), hasMark) {
		return realPiece{piece.Side, piece.Mark}
	}
	return realPiece{side: piece.Side}
}

func (b *realBoard) note(format string, args ...any) {
	b.diary = append(b.diary, fmt.Sprintf("%.2f ", b.at.Seconds())+fmt.Sprintf(format, args...))
}

func (b *realBoard) fail(format string, args ...any) {
	b.t.Helper()
	b.parlour.fail("%s: %s\n%s", b.t.(*testing.T).Name(), fmt.Sprintf(format, args...), strings.Join(b.diary, "\n"))
}

func (b *realBoard) cellsOf(at engine.Spot) []hw.Cell {
	return b.mat.Sensors(b.mat.Game.Board.Spots[at])
}

func (b *realBoard) spotOf(c hw.Cell) engine.Spot {
	cell, _ := b.mat.Cell(c)
	for at, cells := range b.mat.Game.Board.Spots {
		if slices.Contains(cells, cell) {
			return engine.Spot(at)
		}
	}
	return engine.Off
}

func (b *realBoard) on(at engine.Spot) (pieces []realPiece) {
	for _, c := range b.cellsOf(at) {
		pieces = append(pieces, b.piles[c]...)
	}
	return pieces
}

// remove takes one piece out of a cell's pile.
func (b *realBoard) remove(c hw.Cell, i int) realPiece {
	piece := b.piles[c][i]
	b.note("lift %v from %v", piece, c)
	if b.piles[c] = slices.Delete(b.piles[c], i, i+1); len(b.piles[c]) == 0 {
		b.set(c, hw.None)
	}
	b.wait(handTime)
	return piece
}

// liftAt takes the piece on a cell: from under any that has hit it, and otherwise an ordinary
// one from any stack on the same spot.
func (b *realBoard) liftAt(c hw.Cell) realPiece {
	if len(b.piles[c]) == 0 {
		b.fail("there is nothing to lift on %v", c)
	}
	if pile := b.piles[c]; pile[0].side != pile[len(pile)-1].side {
		return b.remove(c, 0)
	}
	for _, other := range b.cellsOf(b.spotOf(c)) {
		if i := slices.Index(b.piles[other], realPiece{side: b.piles[c][0].side}); len(b.piles[other]) > 1 && i >= 0 {
			return b.remove(other, i)
		}
	}
	return b.remove(c, 0)
}

// liftFrom takes the outermost piece that fits a description from a spot, or from beside the board.
func (b *realBoard) liftFrom(at engine.Spot, fits func(realPiece) bool) realPiece {
	if at == engine.Off {
		return b.fetch(fits)
	}
	cells := b.cellsOf(at)
	slices.Reverse(cells)
	slices.SortStableFunc(cells, func(c, d hw.Cell) int { return len(b.piles[d]) - len(b.piles[c]) })
	for _, c := range cells {
		for i, piece := range slices.Backward(b.piles[c]) {
			if fits(piece) {
				return b.remove(c, i)
			}
		}
	}
	b.fail("no such piece is on %v, which has %v", cells[0], b.on(at))
	return realPiece{}
}

func (b *realBoard) fetch(fits func(realPiece) bool) realPiece {
	i := slices.IndexFunc(b.beside, fits)
	if i < 0 {
		b.fail("no such piece is beside the board, where there are %v", b.beside)
	}
	piece := b.beside[i]
	b.beside = slices.Delete(b.beside, i, i+1)
	return piece
}

func (b *realBoard) putAt(c hw.Cell, piece realPiece) {
	b.note("put %v on %v", piece, c)
	b.piles[c] = append(b.piles[c], piece)
	magnet := hw.Round
	if b.mat.Game.Board.Shapes && engine.Shape(piece.side) == engine.Square {
		magnet = hw.Square
	}
	b.set(c, magnet)
	b.wait(handTime)
}

// putOn puts a piece on a spot's first free cell, or on top, or beside the board.
func (b *realBoard) putOn(at engine.Spot, piece realPiece) {
	if at == engine.Off {
		b.beside = append(b.beside, piece)
		return
	}
	b.putAt(slices.MinFunc(b.cellsOf(at), func(c, d hw.Cell) int { return len(b.piles[c]) - len(b.piles[d]) }), piece)
}

// setUp lays a position out on an empty board, all at once.
func (b *realBoard) setUp(position engine.Position) {
	for _, piece := range b.mat.Lay(position) {
		b.piles[piece.Sensor] = append(b.piles[piece.Sensor], b.fetch(exactly(b.realPieceFor(piece.Piece))))
		b.set(piece.Sensor, piece.Magnet())
	}
}

func exactly(want realPiece) func(realPiece) bool {
	return func(piece realPiece) bool { return piece == want }
}

func ofSide(side engine.Side) func(realPiece) bool {
	return func(piece realPiece) bool { return piece.side == side }
}

func anyPiece(realPiece) bool { return true }

// play makes a move tidily. A piece that is hit is out of the way before the other lands.
func (b *realBoard) play(before engine.Position, move engine.Move) {
	b.note("play %s in %v", before.Notate(move), before)
	mover, steps, movers := before.Turn(), move.Steps, engine.Movers(before, move.Steps, move.After)
	for i := 0; i < len(steps); i++ {
		step := steps[i]
		if step.Kind != engine.Play {
			b.doChore(mover, step)
			continue
		}
		piece := b.liftFrom(step.From, exactly(b.realPieceFor(movers[i])))
		if i+1 < len(steps) && steps[i+1].Kind == engine.Chore && steps[i+1].From == step.To {
			i++
			b.doChore(mover, steps[i])
		}
		b.putOn(step.To, piece)
	}
}

func (b *realBoard) doChore(mover engine.Side, step engine.Step) {
	fits := func(piece realPiece) bool { return piece.side != mover }
	if step.From == engine.Off || step.Kind == engine.Forfeit {
		fits = exactly(realPiece{side: mover})
	}
	b.putOn(step.To, b.liftFrom(step.From, fits))
}

// differenceFrom names a spot whose real pieces are not a position's, or is empty.
func (b *realBoard) differenceFrom(position engine.Position) string {
	want := map[engine.Spot][]realPiece{}
	for _, piece := range position.Pieces() {
		want[piece.Spot] = append(want[piece.Spot], b.realPieceFor(piece))
	}
	inOrder := func(x, y realPiece) int { return (int(x.side)-int(y.side))<<8 + int(x.mark) - int(y.mark) }
	for i := range b.mat.Game.Board.Spots {
		at := engine.Spot(i)
		have := b.on(at)
		slices.SortFunc(have, inOrder)
		if slices.SortFunc(want[at], inOrder); !slices.Equal(have, want[at]) {
			return fmt.Sprintf("%v has %v, not %v", b.cellsOf(at)[0], have, want[at])
		}
	}
	return ""
}
