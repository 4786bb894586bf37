package mat

import (
	"image/color"
	"math"

	"parlour/engine"
	"parlour/internal/workshop/drawing"
)

var (
	ink    = color.RGBA{0x3b, 0x2f, 0x2a, 0xff}
	gold   = color.RGBA{0xb0, 0x8a, 0x3e, 0xff}
	claret = color.RGBA{0x96, 0x35, 0x2f, 0xff}
	buff   = color.RGBA{0xe9, 0xd7, 0xac, 0xff}
	cream  = color.RGBA{0xfd, 0xf9, 0xee, 0xff}
	white  = color.RGBA{0xff, 0xff, 0xff, 0xff}
	none   color.RGBA
)

func at(x, y float64) engine.Point { return engine.Point{X: x, Y: y} }

// bearing is the point at a distance from the origin, in degrees clockwise from
// north.
func bearing(distance, degrees float64) engine.Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return at(distance*sin, distance*cos)
}

func shape(fill, stroke color.RGBA, width float64, points ...engine.Point) drawing.Mark {
	return drawing.Mark{Figure: engine.Figure{Points: points, Fill: fill, Stroke: stroke, Width: width}}
}

func line(stroke color.RGBA, width float64, points ...engine.Point) drawing.Mark {
	return shape(none, stroke, width, points...)
}

func disc(fill, stroke color.RGBA, width float64, centre engine.Point, radius float64) drawing.Mark {
	m := shape(fill, stroke, width, centre)
	m.Size = radius
	return m
}

// label is text centred on p.
func label(face drawing.Face, fill color.RGBA, p engine.Point, size float64, text string) drawing.Mark {
	return drawing.Mark{Figure: engine.Figure{Points: []engine.Point{p}, Size: size, Text: text, Fill: fill}, Face: face}
}

// leftAligned is text that begins at p.
func leftAligned(face drawing.Face, fill color.RGBA, p engine.Point, size float64, text string) drawing.Mark {
	m := label(face, fill, p, size, text)
	m.LeftAligned = true
	return m
}

// flourish is a rule with a lozenge in its middle, at the origin.
func flourish(length, size float64) drawing.Drawing {
	x, y := size/2, size/4
	return drawing.Drawing{
		line(gold, 0.3, at(-length/2, 0), at(-2*x, 0)),
		line(gold, 0.3, at(2*x, 0), at(length/2, 0)),
		shape(claret, none, 0, at(-x, 0), at(0, y), at(x, 0), at(0, -y)),
	}
}
