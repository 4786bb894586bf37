// Package drawing renders a board's figures as SVG and as PDF, so that the page
// and the paper show the same thing.
//
// In a Drawing, as in the engine, Y runs up; both renderers flip it.
package drawing

import (
	"math"
	"slices"

	"parlour/engine"
)

// Drawing is a list of marks, back to front.
type Drawing []Mark

// Mark is a figure, with what a label needs beyond the engine's plain text.
type Mark struct {
	engine.Figure
	Face        Face
	LeftAligned bool    // the label begins at its point, and is not centred on it
	Angle       float64 // of the label, in degrees anticlockwise
}

// Of makes a drawing of plain figures.
func Of(figures ...engine.Figure) Drawing {
	d := make(Drawing, len(figures))
	for i, f := range figures {
		d[i].Figure = f
	}
	return d
}

// Corners returns the corners of a rectangle, anticlockwise from the south-west.
func Corners(west, south, east, north float64) []engine.Point {
	return []engine.Point{{X: west, Y: south}, {X: east, Y: south}, {X: east, Y: north}, {X: west, Y: north}}
}

// Moved is the drawing with its origin at x, y.
func (d Drawing) Moved(x, y float64) Drawing {
	return d.transformed(1, 0, func(p engine.Point) engine.Point { return engine.Point{X: p.X + x, Y: p.Y + y} })
}

// Scaled is the drawing enlarged about its origin.
func (d Drawing) Scaled(k float64) Drawing {
	return d.transformed(k, 0, func(p engine.Point) engine.Point { return engine.Point{X: k * p.X, Y: k * p.Y} })
}

// Rotated is the drawing rotated anticlockwise about its origin.
func (d Drawing) Rotated(degrees float64) Drawing {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return d.transformed(1, degrees, func(p engine.Point) engine.Point {
		return engine.Point{X: cos*p.X - sin*p.Y, Y: sin*p.X + cos*p.Y}
	})
}

// transformed returns a copy with every point mapped, its sizes scaled and its labels rotated.
func (d Drawing) transformed(scale, degrees float64, to func(engine.Point) engine.Point) Drawing {
	d = slices.Clone(d)
	for i := range d {
		m := &d[i]
		m.Size *= scale
		m.Width *= scale
		m.Angle += degrees
		m.Points = slices.Clone(m.Points)
		for j, p := range m.Points {
			m.Points[j] = to(p)
		}
	}
	return d
}
