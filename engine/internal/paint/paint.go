// Package paint holds the colours and ornaments that the games' boards share.
//
// A board is printed on a translucent mat, so whatever lies over the middle of
// a cell is pale. None of it is green, which means "may land".
package paint

import (
	"image/color"
	"math"

	"parlour/engine"
)

// Strong colours, for lines and words.
var (
	Ink    = color.RGBA{0x3b, 0x2f, 0x2a, 0xff}
	Gold   = color.RGBA{0xb0, 0x8a, 0x3e, 0xff}
	Claret = color.RGBA{0x96, 0x35, 0x2f, 0xff}
	Navy   = color.RGBA{0x34, 0x4d, 0x75, 0xff}
)

// Pale colours, for backgrounds.
var (
	Paper = color.RGBA{0xfd, 0xf9, 0xee, 0xff}
	Buff  = color.RGBA{0xe9, 0xd7, 0xac, 0xff}
	Rose  = color.RGBA{0xee, 0xc4, 0xb6, 0xff}
	Sky   = color.RGBA{0xc5, 0xd4, 0xe4, 0xff}
	None  color.RGBA
)

// The widths of lines, in cells.
const (
	Hair  = 0.008
	Fine  = 0.018
	Heavy = 0.04
)

// Tint is a pale version of a strong colour.
func Tint(c color.RGBA) color.RGBA {
	mix := func(v, paper uint8) uint8 { return uint8((int(v) + 2*int(paper)) / 3) }
	return color.RGBA{mix(c.R, Paper.R), mix(c.G, Paper.G), mix(c.B, Paper.B), 0xff}
}

// At is the point x cells east and y north of the board's south-west corner.
func At(x, y float64) engine.Point { return engine.Point{X: x, Y: y} }

// Centre is the middle of a cell.
func Centre(c engine.Cell) engine.Point { return At(float64(c.File)+0.5, float64(c.Rank)+0.5) }

// From is the point dx east and dy north of p.
func From(p engine.Point, dx, dy float64) engine.Point { return At(p.X+dx, p.Y+dy) }

// Polar is the point at a distance from p, at an angle clockwise from north. A right angle is 0.25 revolutions.
func Polar(p engine.Point, distance, revolutions float64) engine.Point {
	sin, cos := math.Sincos(2 * math.Pi * revolutions)
	return From(p, distance*sin, distance*cos)
}

// Box is the corners of a rectangle centred on p.
func Box(p engine.Point, width, height float64) []engine.Point {
	x, y := width/2, height/2
	return []engine.Point{From(p, -x, -y), From(p, x, -y), From(p, x, y), From(p, -x, y)}
}

// Canvas collects a board's figures, back to front.
type Canvas []engine.Figure

// Ground is a new canvas, covered in the colour of paper.
func Ground(files, ranks float64) Canvas {
	var c Canvas
	c.Fill(Paper, Box(At(files/2, ranks/2), files, ranks)...)
	return c
}

// Fill paints a polygon with no outline.
func (c *Canvas) Fill(fill color.RGBA, corners ...engine.Point) { c.Shape(fill, None, 0, corners...) }

// Line draws a line between two points, or the outline of a polygon.
func (c *Canvas) Line(stroke color.RGBA, width float64, points ...engine.Point) {
	c.Shape(None, stroke, width, points...)
}

// Shape paints a polygon and its outline.
func (c *Canvas) Shape(fill, stroke color.RGBA, width float64, corners ...engine.Point) {
	*c = append(*c, engine.Figure{Points: corners, Fill: fill, Stroke: stroke, Width: width})
}

// Disc paints a circle and its outline.
func (c *Canvas) Disc(fill, stroke color.RGBA, width float64, p engine.Point, radius float64) {
	*c = append(*c, engine.Figure{Points: []engine.Point{p}, Size: radius, Fill: fill, Stroke: stroke, Width: width})
}

// Label writes text centred on p.
func (c *Canvas) Label(ink color.RGBA, p engine.Point, size float64, text string) {
	*c = append(*c, engine.Figure{Points: []engine.Point{p}, Size: size, Text: text, Fill: ink})
}
