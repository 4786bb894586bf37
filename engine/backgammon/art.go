package backgammon

import (
	"image/color"
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/engine/internal/paint"
)

const goal = "Bring your fifteen men round to your home, and be first to bear them all off."

var rules = []string{
	"Each side moves from its own 24 down to its own 1, the way that its darts point.",
	"Each arrow moves one man that many points; a doublet plays four times. Play all that you can, and the larger if only one.",
	"Two men close a point. A lone man can be hit: he goes to the bar, and must enter again before any other moves.",
	"With all your men at home, bear them off. Only a match has the cube and gammons.",
}

func art(engine.Position) []engine.Figure {
	c := paint.Ground(files, ranks)
	places := spots()
	for i, point := range places[:bar] {
		paintPoint(&c, i+1, point)
	}
	middle := paint.At(6.5, 5)
	c.Shape(paint.Buff, paint.Ink, paint.Heavy, paint.Box(middle, 1, ranks)...)
	c.Line(paint.Paper, paint.Fine, paint.Box(middle, 0.84, ranks)...)
	for _, cell := range slices.Concat(places...) {
		c.Disc(paint.Paper, paint.Gold, paint.Fine, paint.Centre(cell), 0.11) // marks the sensor
	}
	c.Ribbon(paint.Ink, middle, "BAR")
	c.Ribbon(paint.Ink, paint.At(3, 4), "WHITE’S HOME")
	c.Ribbon(paint.Ink, paint.At(3, 6), "BLACK’S HOME")
	c.Ribbon(paint.Ink, paint.At(10, 4), "WHITE MEN FOLLOW THE WHITE DARTS")
	c.Ribbon(paint.Ink, paint.At(10, 6), "BLACK MEN FOLLOW THE BLACK DARTS")
	for _, x := range []float64{1, 2, 3, 4, 5, 8, 9, 10, 11, 12} {
		paintDarts(&c, x)
	}
	c.Frame(files, ranks)
	return c
}

// paintDarts paints a white dart and a black one in each half of the board, pointing the way that those men move there.
func paintDarts(c *paint.Canvas, x float64) {
	for _, dart := range []struct {
		y, east float64
		fill    color.RGBA
	}{{5.5, 1, paint.Paper}, {5.2, -1, paint.Ink}, {4.8, 1, paint.Ink}, {4.5, -1, paint.Paper}} {
		at := func(dx, dy float64) engine.Point { return paint.At(x+dart.east*dx, dart.y+dy) }
		c.Shape(dart.fill, paint.Ink, paint.Fine, at(0.24, 0),
			at(0.02, 0.12), at(0.02, 0.04), at(-0.22, 0.04),
			at(-0.22, -0.04), at(0.02, -0.04), at(0.02, -0.12))
	}
}

// paintPoint paints one point, given its number as White counts.
func paintPoint(c *paint.Canvas, number int, point []engine.Cell) {
	first := paint.Centre(point[0])
	inwards := float64(point[1].Rank - point[0].Rank)
	// at is a place on the point, by its distance east of the middle and its depth from the edge of the board.
	at := func(dx, depth float64) engine.Point { return paint.From(first, dx, inwards*(depth-0.5)) }
	fill, ink := paint.Sky, paint.Navy
	if number%2 == 0 {
		fill, ink = paint.Rose, paint.Claret
	}
	c.Shape(fill, ink, paint.Fine, at(-0.49, 0), at(0.49, 0), at(0, 4.9))
	// Each side's number is on its own colour, between the places of two men.
	c.Disc(paint.Paper, paint.Ink, paint.Hair, at(0, 1), 0.17)
	c.Label(paint.Ink, at(0, 1), 0.22, strconv.Itoa(number))
	c.Disc(paint.Ink, paint.None, 0, at(0, 2), 0.17)
	c.Label(paint.Paper, at(0, 2), 0.22, strconv.Itoa(bar+1-number))
}
