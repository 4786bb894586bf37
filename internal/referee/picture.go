package referee

import (
	"slices"

	"parlour/engine"
)

// picture is what sound sensors would feel of a position, by spot.
type picture []pile

type pile struct {
	count  uint8 // at most the spot's cells
	square bool
}

func pictureOf(b *engine.Board, p engine.Position) picture {
	pic := make(picture, len(b.Spots))
	for _, piece := range p.Pieces() {
		if piece.Spot != engine.Off && int(pic[piece.Spot].count) < len(b.Spots[piece.Spot]) {
			pic[piece.Spot].count++
			pic[piece.Spot].square = b.Shapes && piece.Shape == engine.Square
		}
	}
	return pic
}

// gap lists the spots on which the surface differs from a picture.
type gap []flaw

// flaw is a spot with too many pieces, or if by is negative, too few. A piece of
// the wrong shape is one of each.
type flaw struct {
	spot      engine.Spot
	by        int8
	misshapen bool
}

// compare appends the surface's gap from a picture to g.
func (s *surface) compare(g gap, want picture) gap {
	for i, w := range want {
		seen, at := &s.spots[i], engine.Spot(i)
		switch by := int8(seen.count) - int8(w.count); {
		case seen.pile == w:
		case by > 0:
			g = append(g, flaw{spot: at, by: by})
		case by == 0:
			g = append(g, flaw{at, 1, true}, flaw{at, -1, true})
		case by+int8(seen.unseen) < 0:
			g = append(g, flaw{spot: at, by: by + int8(seen.unseen)})
		}
	}
	return g
}

// beyond removes from g, in place, the flaws that owed chores account for.
func (g gap) beyond(owed gap) gap {
	if len(owed) == 0 {
		return g
	}
	return slices.DeleteFunc(g, func(f flaw) bool { return f.excused(owed, nil) })
}

// onlyChores removes from g, in place, all but the flaws that chores still to be
// done account for.
func (g gap) onlyChores(owed gap, steps []engine.Step) gap {
	return slices.DeleteFunc(g, func(f flaw) bool { return !f.excused(owed, steps) })
}

// within reports whether chores still to be done account for the whole gap.
func (g gap) within(owed gap, steps []engine.Step) bool {
	return !slices.ContainsFunc(g, func(f flaw) bool { return !f.excused(owed, steps) })
}

func (f flaw) excused(owed gap, steps []engine.Step) bool {
	var most, least int8
	for _, o := range owed {
		if o.spot == f.spot {
			most, least = max(o.by, 0), min(o.by, 0)
		}
	}
	for _, step := range steps {
		switch {
		case step.Kind == engine.Play:
		case step.From == f.spot:
			most++
		case step.To == f.spot:
			least--
		}
	}
	return !f.misshapen && least <= f.by && f.by <= most
}

// size counts the pieces too many and too few.
func (g gap) size() (extra, missing int) {
	for _, f := range g {
		extra += int(max(f.by, 0))
		missing -= int(min(f.by, 0))
	}
	return extra, missing
}

func (g gap) lacks(at engine.Spot) bool {
	return slices.ContainsFunc(g, func(f flaw) bool { return f.spot == at && f.by < 0 })
}

func (g gap) exceeds(at engine.Spot) bool {
	return slices.ContainsFunc(g, func(f flaw) bool { return f.spot == at && f.by > 0 })
}

func (g gap) pieces() int {
	extra, missing := g.size()
	return extra + missing
}

// disputed lists the cells behind a gap, each once.
func (s *surface) disputed(g gap) []engine.Cell {
	lift, place := s.blame(g)
	return append(lift, slices.DeleteFunc(place, func(c engine.Cell) bool { return slices.Contains(lift, c) })...)
}
