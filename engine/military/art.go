package military

import (
	"image/color"
	"slices"

	"parlour/engine"
	"parlour/engine/internal/paint"
)

const goal = "Capture or hem in the enemy’s army, until it has no move."

var rules = []string{
	"Red begins. Pieces step and jump as in Checkers, and must jump if they can.",
	"Privates go forward only. One that reaches the enemy’s first line becomes a Captain, and must come back as soon as he can.",
	"Captains go both ways, on the Battlefield only.",
	"Your General moves like a Captain, once your Privates have crossed the battleline three times. Only a General can jump him.",
	"When a Private leaves the third line, a Reserve takes his square.",
	"Two rulings are ours, not the printed sheet’s: a General who is free to move must jump if he can, and hemming him in does not end the game.",
}

func art(engine.Position) []engine.Figure {
	c := paint.Ground(files, ranks)
	for s, cell := range cells {
		fill := paint.Buff
		switch {
		case camp[red].Has(engine.Spot(s)):
			fill = paint.Rose
		case camp[blue].Has(engine.Spot(s)):
			fill = paint.Sky
		}
		c.Tile(fill, paint.Centre(cell))
	}
	c.Line(paint.Ink, paint.Heavy, octagon()...)
	c.Line(paint.Ink, paint.Heavy, paint.Box(paint.At(6, 5), files-paint.Heavy, 4)...)
	c.Shape(paint.Paper, paint.Ink, paint.Fine, paint.Box(paint.At(6, 5), files, 0.1)...)
	c.Ribbon(paint.Ink, paint.At(6, 5), "THE BATTLELINE")
	c.Ribbon(paint.Ink, paint.At(6, 4), "THE BATTLEFIELD")
	c.Ribbon(paint.Ink, paint.At(6, 6), "THE BATTLEFIELD")
	paintCamp(&c, paint.Claret, "RED’S", paint.At)
	paintCamp(&c, paint.Navy, "BLUE’S", func(x, y float64) engine.Point { return paint.At(files-x, ranks-y) })
	c.Frame(files, ranks)
	return c
}

// octagon is the board's stepped outline.
func octagon() []engine.Point {
	var west, east []engine.Point
	for rank := range ranks {
		fromEnd := min(rank, ranks-1-rank)
		inset := max(paint.Heavy/2, float64(3-fromEnd))
		y := float64(rank)
		west = append(west, paint.At(inset, y), paint.At(inset, y+1))
		east = append(east, paint.At(files-inset, y), paint.At(files-inset, y+1))
	}
	slices.Reverse(west)
	return append(east, west...)
}

// paintCamp paints one side's end. The function at converts a point as that side sees it to the board's.
func paintCamp(c *paint.Canvas, ink color.RGBA, side string, at func(x, y float64) engine.Point) {
	for i, name := range []string{"THIRD", "SECOND", "FIRST"} {
		for _, x := range []float64{4.5 - float64(i), 8.5 + float64(i)} {
			p := at(x, float64(i)+0.5)
			c.Label(ink, paint.From(p, 0, 0.11), 0.18, name)
			c.Label(ink, paint.From(p, 0, -0.11), 0.18, "LINE")
		}
	}
	c.Star(ink, at(11.5, 4.5), 8, 0.42, 0.24)
	c.Disc(paint.Paper, paint.None, 0, at(11.5, 4.5), 0.2)
	for _, p := range []engine.Point{at(10.6, 0.6), at(11.4, 0.6), at(11.4, 1.4)} {
		c.Disc(paint.Paper, ink, paint.Heavy, p, 0.3)
		c.Disc(paint.None, paint.Gold, paint.Hair, p, 0.24)
	}
	c.Label(ink, paint.From(at(10.54, 1.4), 0, 0.11), 0.17, side)
	c.Label(ink, paint.From(at(10.54, 1.4), 0, -0.11), 0.17, "RESERVES")
	c.Rosette(ink, at(1, 1), 0.75)
}
