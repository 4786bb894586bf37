package grid

import "parlour/engine"

// Line describes the direct way from one spot to another.
type Line struct {
	Length   int  // in steps to a neighbour, of which a diagonal counts as one
	Straight bool // along a rank, a file or a diagonal
	Diagonal bool

	// Over is the spot half-way along a straight line of two steps, which a jump would
	// pass. Otherwise it is Off.
	Over engine.Spot
}

// Line measures the way between two spots.
func (g Grid) Line(from, to engine.Spot) Line {
	a, b := g[from], g[to]
	files, ranks := max(b.File-a.File, a.File-b.File), max(b.Rank-a.Rank, a.Rank-b.Rank)
	l := Line{Length: max(files, ranks), Diagonal: files == ranks, Over: engine.Off}
	l.Straight = l.Diagonal || files == 0 || ranks == 0
	if l.Straight && l.Length == 2 {
		l.Over = g.At(engine.Cell{File: (a.File + b.File) / 2, Rank: (a.Rank + b.Rank) / 2})
	}
	return l
}

// RefuseDiagonal says why a piece that steps and jumps diagonally cannot go along a line,
// whichever way it faces. It returns "" for a step, or a jump over a foe.
func (l Line) RefuseDiagonal(own, foe Set) engine.Reason {
	switch {
	case !l.Diagonal:
		return engine.NotDiagonal
	case l.Length > 2:
		return engine.TooFar
	case l.Length == 1, foe.Has(l.Over):
		return ""
	case own.Has(l.Over):
		return engine.OverOwn
	}
	return engine.NothingToJump
}
