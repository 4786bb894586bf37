package search

import "parlour/engine"

// Perft counts the move sequences of a length.
func (g *Game[P]) Perft(p engine.Position, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return g.perft(p.(P), make([][]P, depth))
}

// perft has a buffer for each move still to be made.
func (g *Game[P]) perft(p P, buffers [][]P) uint64 {
	children := g.Children(p, buffers[0][:0], nil)
	buffers[0] = children
	if len(buffers) == 1 {
		return uint64(len(children))
	}
	var count uint64
	for _, child := range children {
		count += g.perft(child, buffers[1:])
	}
	return count
}
