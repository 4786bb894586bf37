package web

import (
	"slices"
	"strings"

	"parlour/engine"
	"parlour/internal/workshop/drawing"
)

// number is one that is printed on a board, for a page to repeat above the pieces. It is
// placed in cells from the art's top left corner.
type number struct {
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Text string  `json:"text"`
	Dark bool    `json:"dark,omitempty"` // its ground
}

// artOf draws a board as an SVG group. The words of one that is to be turned are upside
// down, so that they end up upright.
func artOf(g *engine.Game, start engine.Position, turned bool) (svg string, numbers []number) {
	d, height := drawing.Of(g.Board.Art(start)...), float64(g.Board.Ranks)
	numbers = []number{}
	for i, m := range d {
		if m.Text == "" {
			continue
		}
		if strings.Trim(m.Text, "0123456789") == "" {
			numbers = append(numbers, number{m.Points[0].X, height - m.Points[0].Y, m.Text, m.Fill.G > 0x80})
		}
		if turned {
			d[i].Angle = 180
			if above := &d[max(i, 1)-1]; i > 0 && above.Text != "" && above.Points[0].X == m.Points[0].X { // two lines of one label
				above.Points, d[i].Points = slices.Clone(m.Points), slices.Clone(above.Points)
			}
		}
	}
	return d.Group(height), numbers
}
