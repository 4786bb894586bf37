package table

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/leds"
)

// lightsReader does what the printed key says of the lights, and hears nothing:
//
//   - orange and cyan together: carry the piece from the one to the other;
//   - orange alone: take the piece off;
//   - cyan alone: put a piece there, of the colour that the ring shows;
//   - a ring that shimmers: the piece is a marked one, such as the General.
type lightsReader struct{ *realBoard }

// blinks is what a look at the table shows.
type blinks struct {
	orange, cyan, green []hw.Cell
	pressOK             bool
}

func (p *parlour) blinks() (seen blinks) {
	scene, looks := p.Scene(), map[hw.Cell]leds.Look{}
	for _, light := range scene.Lights { // a later light covers an earlier one
		looks[light.Cell] = light.Look
	}
	for _, cell := range slices.SortedFunc(maps.Keys(looks), func(a, b hw.Cell) int { return cmp.Compare(a.String(), b.String()) }) {
		switch looks[cell] {
		case leds.LiftThis:
			seen.orange = append(seen.orange, cell)
		case leds.PlaceHere:
			seen.cyan = append(seen.cyan, cell)
		case leds.MayLand, leds.MayMove, leds.Costly:
			seen.green = append(seen.green, cell)
		}
	}
	seen.pressOK = scene.Ring.PressOK
	return seen
}

func (b blinks) sameCells(other blinks) bool {
	return slices.Equal(b.orange, other.orange) && slices.Equal(b.cyan, other.cyan)
}

func (r lightsReader) obey() (acted bool) {
	seen := r.blinks()
	if len(seen.orange)+len(seen.cyan) > 0 {
		r.note("sees orange %s, cyan %s, green %s, ok %v", seen.orange, seen.cyan, seen.green, seen.pressOK)
	}
	switch {
	case len(seen.orange) > 0:
		r.carry(seen)
	case len(seen.cyan) > 0:
		r.putAt(seen.cyan[0], r.pieceOnRing())
	case seen.pressOK:
		r.pressOK()
		return true
	default:
		return false
	}
	// If the same cell still blinks cyan, the table has not felt that. It may yet say more.
	for end := r.at + 3*time.Second; r.at < end && r.stillBlinks(seen); {
		r.wait(lookTime)
	}
	if r.blinks().sameCells(seen) && r.blinks().pressOK {
		r.pressOK()
	}
	return true
}

func (r lightsReader) stillBlinks(before blinks) bool {
	now := r.blinks()
	return now.sameCells(before) || len(now.orange) == 0 && len(now.cyan) == 1 && len(r.piles[now.cyan[0]]) > 0
}

func (r lightsReader) carry(seen blinks) {
	var piece realPiece
	if _, marked, shown := r.ring(); shown && marked {
		piece = r.liftFrom(r.spotOf(seen.orange[0]), isMarked)
	} else {
		piece = r.liftAt(seen.orange[0])
	}
	if len(seen.cyan) == 0 {
		r.putOn(engine.Off, piece)
		return
	}
	r.putAt(seen.cyan[0], piece)
}

// ring is the side whose colour the ring shows, and whether that shimmers.
func (r lightsReader) ring() (side engine.Side, marked, shown bool) {
	for _, arc := range r.Scene().Ring.Arcs {
		for i, s := range r.mat.Game.Sides {
			if arc.Look.Colour == (leds.Colour{R: s.Glow.R, G: s.Glow.G, B: s.Glow.B}) {
				return engine.Side(i), arc.Look.Rhythm == leds.Shimmer, true
			}
		}
	}
	return engine.Nobody, false, false
}

func isMarked(piece realPiece) bool { return piece.mark != 0 }

// pieceOnRing fetches one from beside the board. A king is an ordinary man, with a crown.
func (r lightsReader) pieceOnRing() realPiece {
	side, marked, shown := r.ring()
	if !shown {
		r.fail("the ring does not show which piece to put on the cyan blink")
	}
	isTheMarkedOne := func(piece realPiece) bool { return piece.side == side && isMarked(piece) }
	if marked && slices.ContainsFunc(r.beside, isTheMarkedOne) {
		return r.fetch(isTheMarkedOne)
	}
	return r.fetch(exactly(realPiece{side: side}))
}
