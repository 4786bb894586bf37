package referee

import "parlour/engine"

// Compare lists the cells to lift from and to fill for a position to stand.
func Compare(b *engine.Board, p engine.Position, feel func(engine.Cell) Feel) (lift, place []engine.Cell) {
	s := newSurface(b, feel)
	return s.cellsOf(s.compare(nil, pictureOf(b, p)))
}

// Nearest finds which of some positions is nearest to standing, and the cells that
// disagree with it.
func Nearest(b *engine.Board, positions []engine.Position, feel func(engine.Cell) Feel) (nearest engine.Position, wrong []engine.Cell) {
	s := newSurface(b, feel)
	var least gap
	for _, p := range positions {
		if g := s.compare(nil, pictureOf(b, p)); nearest == nil || g.pieces() < least.pieces() {
			nearest, least = p, g
		}
	}
	return nearest, s.wrongCells(least)
}
