package web

import (
	"maps"
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/situation"
)

// arrangement is a position whose pieces may be part of the way through a move. It is only for drawing.
type arrangement struct {
	engine.Position
	pieces []engine.Piece
}

func (a arrangement) Pieces() []engine.Piece { return a.pieces }

// arrange moves a position's pieces along some legs. It does without Move.After, which a public position of Touché
// cannot know. Men that are borne off stay, at Off, so that the page can show them.
func arrange(g *engine.Game, p engine.Position, legs []situation.Leg) arrangement {
	pieces := append(p.Pieces(), borneOff(g, p)...)
	for _, leg := range legs {
		mover := leg.Piece
		mover.Spot = leg.From
		if i := slices.Index(pieces, mover); i >= 0 {
			pieces = slices.Delete(pieces, i, i+1)
		}
		mover.Spot = leg.To
		if leg.Becomes != 0 {
			mover.Mark = leg.Becomes
		}
		if isCaptured := leg.To == engine.Off && leg.Kind != engine.Play; !isCaptured {
			pieces = append(pieces, mover)
		}
	}
	return arrangement{p, pieces}
}

func borneOff(g *engine.Game, p engine.Position) (men []engine.Piece) {
	counter, ok := p.(engine.Counter)
	if !ok {
		return nil
	}
	for side := range engine.Side(len(g.Sides)) {
		for _, count := range counter.Counts(side) {
			if count.Kind == "borne-off" {
				men = append(men, slices.Repeat([]engine.Piece{{Spot: engine.Off, Side: side}}, count.N)...)
			}
		}
	}
	return men
}

// placeOf is where the topmost of some like pieces is drawn.
func (v viewpoint) placeOf(a arrangement, p engine.Piece) string {
	if p.Spot == engine.Off {
		return trayOf(v.Placement, p.Side)
	}
	var top hw.Cell
	for _, standing := range v.Lay(a) {
		if standing.Spot == p.Spot && standing.Side == p.Side {
			top = standing.Sensor
		}
	}
	return top.String()
}

// layout is the pieces on the far player's board, and the trail of the move that brought them there.
type layout struct {
	Pieces []piece  `json:"pieces"`
	Left   []string `json:"left"`   // the places that the move has left or passed through
	Landed []string `json:"landed"` // those where its pieces now stand
	Unlit  []string `json:"unlit"`  // in Touché, where a pawn's colour will not be known until the move is carried out
}

// layoutAfter is a position with some legs played on the page, but not yet on the table.
func (v viewpoint) layoutAfter(p engine.Position, legs []situation.Leg) layout {
	l := v.layoutOf(arrange(v.game, p, legs), legs)
	if v.game.Board.Shapes {
		l.Unlit = l.Landed
	}
	return l
}

// layoutOf lays out the pieces as they stand after some legs.
func (v viewpoint) layoutOf(a arrangement, legs []situation.Leg) layout {
	l := layout{Pieces: positionOf(v.Placement, a, nil).Pieces, Left: []string{}, Landed: []string{}, Unlit: []string{}}
	gained := gains(legs)
	for _, spot := range slices.Sorted(maps.Keys(gained)) {
		var filled []string
		for _, standing := range v.Lay(a) {
			if standing.Spot == spot {
				filled = append(filled, standing.Sensor.String())
			}
		}
		if gained[spot] > 0 {
			l.Landed = append(l.Landed, filled[max(len(filled)-gained[spot], 0):]...)
			continue
		}
		// A spot fills its places in order, so the next to be filled is the one that was left.
		places := v.placesOf(spot)
		l.Left = append(l.Left, places[len(filled)%len(places)])
	}
	return l
}

// gains counts how many pieces each spot of the board gains by the route among some legs. It lists only those on the
// route.
func gains(legs []situation.Leg) map[engine.Spot]int {
	gained := map[engine.Spot]int{}
	for _, leg := range legs {
		if leg.Kind == engine.Play {
			gained[leg.From]--
			gained[leg.To]++
		}
	}
	delete(gained, engine.Off)
	return gained
}
