package tousel

import (
	"image/color"
	"strconv"

	"parlour/engine"
	"parlour/engine/internal/paint"
)

const goal = "Get a Relief Guard into your Sentry Box, and your Post Guard home to your Barracks."

var rules = []string{
	"Two to four seats play. Each arrow moves one piece exactly that many squares, over any others.",
	"Relief Guards go round the ring, the way the darts point. From exactly on your own Pass, one may go in along the diagonal.",
	"Inside, move straight in any of eight directions, but over no Sentry Box, and onto none but your own.",
	"Your Post Guard (P) moves inside only while a Relief Guard of yours is there. He leaves along the diagonal, landing exactly on your Pass, and goes round.",
	"Land on a lone opponent to send him back to his start. Nobody may land on two pieces.",
	"Play both arrows if you can.",
}

func art(engine.Position) []engine.Figure {
	c := paint.Ground(size, size)
	for s, cell := range cells {
		if squares[s].inside && (cell.File+cell.Rank)%2 == 0 {
			c.Tile(paint.Buff, paint.Centre(cell))
		}
	}
	for _, side := range sides {
		paintQuarter(&c, side.Seat, side.Paint)
	}
	c.Line(paint.Ink, paint.Heavy, paint.Box(paint.At(5, 5), 8, 8)...)
	c.Frame(size, size)
	return c
}

// paintQuarter paints a seat's side of the ring, its diagonal and its Sentry Box.
func paintQuarter(c *paint.Canvas, seat engine.Seat, colour color.RGBA) {
	// at converts a point as the seat sees it to the board's, by a right angle for each seat from south.
	at := func(x, y float64) engine.Point {
		for range seat {
			x, y = y, size-x
		}
		return paint.At(x, y)
	}
	fill, edge := paint.Tint(colour), colour
	if min(colour.R, colour.G, colour.B) > 200 { // too pale to show on paper
		edge = paint.Ink
	}
	// station paints a named square, with a word above its star and one below.
	station := func(p engine.Point, above, below string) {
		c.Shape(fill, paint.Ink, paint.Fine, paint.Box(p, 1, 1)...)
		c.Line(edge, paint.Heavy, paint.Box(p, 0.94, 0.94)...)
		c.Star(edge, p, 8, 0.22, 0.15)
		c.Disc(paint.Paper, paint.None, 0, p, 0.125)
		c.Label(paint.Ink, paint.From(p, 0, 0.33), 0.13, above)
		c.Label(paint.Ink, paint.From(p, 0, -0.33), 0.13, below)
	}
	for _, x := range []float64{1.5, 2.5, 3.5, 6.5, 7.5, 8.5} {
		c.Line(paint.Ink, paint.Fine, paint.Box(at(x, 0.5), 1, 1)...)
		c.Line(paint.Gold, paint.Hair, paint.Box(at(x, 0.5), 0.88, 0.88)...)
		c.Dart(paint.Tint(paint.Gold), at(x-1, 0.5), at(x+1, 0.5), 0.22)
	}
	for step := 1; step <= 3; step++ {
		d := float64(step) + 0.5
		c.Shape(fill, edge, paint.Fine, at(d-0.2, d-0.2), at(d+0.09, d-0.09), at(d+0.2, d+0.2), at(d-0.09, d+0.09))
	}
	station(at(0.5, 0.5), "THE", "PASS")
	station(at(4.5, 4.5), "SENTRY", "BOX")
	for i := range 2 {
		station(at(4.5+float64(i), 0.5), "BARRACKS", strconv.Itoa(i+1))
	}
}
