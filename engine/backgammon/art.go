package backgammon

import (
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/engine/internal/paint"
)

const goal = "Bring your fifteen men round to your home, and be first to bear them all off."

var rules = []string{
	"White moves from 24 down to 1, and Black the other way.",
	"Each arrow moves one man that many points; a doublet plays four times. Play all that you can, and the larger if only one.",
	"Two men close a point. A lone man can be hit: he goes to the bar, and must enter again before any other moves.",
	"With all your men at home, bear them off. There is no cube, and no gammon.",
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
		c.Disc(paint.Paper, paint.Gold, paint.Fine, paint.Centre(cell), 0.11) // where a man is felt
	}
	c.Ribbon(paint.Ink, middle, "BAR")
	c.Ribbon(paint.Ink, paint.At(3, 4), "WHITE’S HOME")
	c.Ribbon(paint.Ink, paint.At(3, 6), "BLACK’S HOME")
	for _, x := range []float64{1, 2, 3, 4, 5, 8, 9, 10, 11, 12} {
		c.Sprig(paint.Claret, paint.At(x, 5), 0.2)
	}
	c.Frame(files, ranks)
	return c
}

// paintPoint paints the point that White knows by a number.
func paintPoint(c *paint.Canvas, number int, point []engine.Cell) {
	first := paint.Centre(point[0])
	inwards := float64(point[1].Rank - point[0].Rank)
	at := func(dx, depth float64) engine.Point { return paint.From(first, dx, inwards*(depth-0.5)) }
	fill, ink := paint.Sky, paint.Navy
	if number%2 == 0 {
		fill, ink = paint.Rose, paint.Claret
	}
	c.Shape(fill, ink, paint.Fine, at(-0.49, 0), at(0.49, 0), at(0, 4.9))
	c.Label(ink, at(0, 1), 0.26, strconv.Itoa(number))
}
