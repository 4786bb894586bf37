package bunkerhill

import (
	"parlour/engine"
	"parlour/engine/internal/paint"
)

const goal = "The Soldiers must fill the Fortress, and the two Officers must stop them."

var rules = []string{
	"The Officers start on any two points within the walls. The Soldiers begin.",
	"A Soldier steps along a red line, the way its dart points. He never captures.",
	"An Officer steps along any line, or captures a Soldier by jumping him to the empty point beyond, and may jump on.",
	"An Officer who refuses a jump, or stops short, is taken off the board.",
	"The Soldiers win by holding all nine points. When they no longer can, the Officers win if one is in the Fortress or has a clear way to it; otherwise it is a draw.",
}

func art(start engine.Position) []engine.Figure {
	c := paint.Ground(size, size)
	c.Shape(paint.Buff, paint.Ink, paint.Fine, arms(0)...)
	c.Line(paint.Paper, paint.Fine, arms(0.06)...)
	f := start.(position).fortress
	paintFortress(&c, f)
	paintLines(&c, f)
	for _, cell := range cells {
		c.Disc(paint.Paper, paint.Ink, paint.Fine, paint.Centre(cell), 0.27)
	}
	c.Rosette(paint.Navy, paint.At(1, 6), 0.7)
	c.Rosette(paint.Navy, paint.At(6, 6), 0.7)
	paintCannon(&c, paint.At(0.95, 0.85), 1)
	paintCannon(&c, paint.At(6.05, 0.85), -1)
	c.Frame(size, size)
	return c
}

// arms is the outline of the board's four arms, drawn in by inset.
func arms(inset float64) []engine.Point {
	const centre = size / 2.0
	// The corners are first placed about the centre. An arm is three cells wide, and reaches the edge of the board.
	near, far := 1.5-inset, centre-inset
	var corners []engine.Point
	for range 4 { // add one arm, and rotate all the corners so far by a right angle
		corners = append(corners, paint.At(-near, far), paint.At(near, far), paint.At(near, near))
		for i, p := range corners {
			corners[i] = paint.At(-p.Y, p.X)
		}
	}
	for i, p := range corners {
		corners[i] = paint.From(p, centre, centre)
	}
	return corners
}

// paintFortress paints a wall with a tower at each corner, round nine points.
func paintFortress(c *paint.Canvas, f *fortress) {
	middle := paint.From(paint.Centre(cells[f.points.First()]), 1, 1)
	towers := paint.Box(middle, 2, 2)
	for _, p := range towers {
		c.Disc(paint.Claret, paint.None, 0, p, 0.45)
	}
	c.Shape(paint.Rose, paint.Claret, paint.Heavy, paint.Box(middle, 2.6, 2.6)...)
	for _, p := range towers {
		c.Disc(paint.Rose, paint.None, 0, p, 0.45-paint.Heavy)
	}
}

// paintLines paints the Soldiers' lines red, with a dart to show the way, and
// those that only Officers take black.
func paintLines(c *paint.Canvas, f *fortress) {
	for from := range board.All() {
		for to := range adjacent[from].All() {
			a, b := paint.Centre(cells[from]), paint.Centre(cells[to])
			switch {
			case f.forward[from].Has(to):
				c.Line(paint.Claret, 1.5*paint.Fine, a, b)
				c.Dart(paint.Claret, a, b, 0.075)
			case from < to && !f.forward[to].Has(from):
				c.Line(paint.Ink, paint.Fine, a, b)
			}
		}
	}
}

// paintCannon paints a field gun with its axle at p. It faces east if facing is
// 1, and west if -1.
func paintCannon(c *paint.Canvas, p engine.Point, facing float64) {
	at := func(x, y float64) engine.Point { return paint.From(p, facing*x, y) }
	// The ground, the carriage and the barrel come first, and then the wheel and a pile of shot.
	c.Line(paint.Gold, paint.Fine, at(-0.7, -0.3), at(0.8, -0.3))
	c.Fill(paint.Claret, at(0.05, 0.2), at(-0.2, 0.14), at(-0.52, -0.22),
		at(-0.64, -0.24), at(-0.64, -0.29), at(-0.46, -0.29), at(0.05, 0))
	c.Fill(paint.Navy, at(-0.24, 0.12), at(0.58, 0.42), at(0.6, 0.4), at(0.66, 0.42),
		at(0.61, 0.57), at(0.55, 0.55), at(0.55, 0.52), at(-0.3, 0.31))
	c.Disc(paint.Navy, paint.None, 0, at(-0.27, 0.215), 0.1)
	c.Disc(paint.Navy, paint.None, 0, at(-0.39, 0.18), 0.04)
	for spoke := range 12 {
		c.Line(paint.Gold, paint.Fine, p, paint.Polar(p, 0.27, float64(spoke)/12))
	}
	c.Disc(paint.None, paint.Ink, paint.Heavy, p, 0.27)
	c.Disc(paint.Gold, paint.Ink, paint.Hair, p, 0.055)
	for _, ball := range []engine.Point{at(0.5, -0.235), at(0.62, -0.235), at(0.56, -0.135)} {
		c.Disc(paint.Navy, paint.None, 0, ball, 0.055)
	}
}
