package referee

import "parlour/engine"

// Compare lists the cells to lift from and to fill for a position to stand.
func Compare(b *engine.Board, p engine.Position, feel func(engine.Cell) Feel) (lift, place []engine.Cell) {
	s := newSurface(b, feel)
	return s.blame(s.compare(nil, pictureOf(b, p)))
}

// Nearest finds the set-up of a game that is nearest to standing, and the cells
// that disagree with it.
func Nearest(g *engine.Game, feel func(engine.Cell) Feel) (start engine.Position, wrong []engine.Cell) {
	s := newSurface(&g.Board, feel)
	var least gap
	for _, p := range g.Starts {
		if gap := s.compare(nil, pictureOf(&g.Board, p)); start == nil || gap.pieces() < least.pieces() {
			start, least = p, gap
		}
	}
	return start, s.disputed(least)
}
