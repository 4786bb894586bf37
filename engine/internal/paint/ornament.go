package paint

import (
	"image/color"
	"math"

	"parlour/engine"
)

// Tile paints a square on which pieces stand.
func (c *Canvas) Tile(fill color.RGBA, p engine.Point) {
	c.Shape(fill, Ink, Hair, Box(p, 1, 1)...)
	c.Line(Paper, Fine, Box(p, 0.88, 0.88)...)
}

// Star paints a star with one ray pointing north.
func (c *Canvas) Star(fill color.RGBA, p engine.Point, rays int, outer, inner float64) {
	var corners []engine.Point
	for i := range rays {
		angle := float64(i) / float64(rays)
		corners = append(corners, Polar(p, outer, angle), Polar(p, inner, angle+0.5/float64(rays)))
	}
	c.Fill(fill, corners...)
}

// Sprig paints a small flower, for a place where no piece stands.
func (c *Canvas) Sprig(petals color.RGBA, p engine.Point, radius float64) {
	r := radius * 0.45
	c.Line(Gold, Hair, Box(p, 2*r, 2*r)...)
	c.Star(petals, p, 4, radius, radius*0.3)
}

// Rosette paints a compass rose in a double ring.
func (c *Canvas) Rosette(petals color.RGBA, p engine.Point, radius float64) {
	c.Disc(None, Gold, Fine, p, radius*0.8)
	c.Disc(None, Gold, Hair, p, radius*0.72)
	c.Star(Buff, p, 16, radius*0.68, radius*0.4)
	for i := range 8 {
		angle, reach := (float64(i)+0.5)/4, 0.72 // the short rays lie under the long
		if i >= 4 {
			angle, reach = float64(i)/4, 1
		}
		tip := Polar(p, radius*reach, angle)
		c.Shape(petals, petals, Hair, p, tip, Polar(p, radius*0.22, angle+0.125))
		c.Shape(Paper, petals, Hair, p, tip, Polar(p, radius*0.22, angle-0.125))
	}
}

// Ribbon writes capitals on a swallow-tailed ribbon, slim enough to lie between
// two rows of pieces.
func (c *Canvas) Ribbon(ink color.RGBA, p engine.Point, text string) {
	const (
		size = 0.15 // of the letters, each of which is about 0.7 times as wide
		tail = 0.09 // the depth of the notch at each end
		y    = 0.11 // half the ribbon's height
	)
	x := 0.35*size*float64(len([]rune(text))) + 2*tail // half its length
	c.Shape(Paper, ink, Hair*1.5,
		From(p, -x, -y), From(p, x, -y), From(p, x-tail, 0), From(p, x, y), From(p, -x, y), From(p, tail-x, 0))
	c.Label(ink, p, size, text)
}

// Frame rules the edge of a whole board.
func (c *Canvas) Frame(files, ranks float64) {
	c.Line(Ink, Heavy, Box(At(files/2, ranks/2), files-Heavy, ranks-Heavy)...)
}

// Dart paints an arrowhead half-way from one point to another.
func (c *Canvas) Dart(fill color.RGBA, from, to engine.Point, radius float64) {
	p := At((from.X+to.X)/2, (from.Y+to.Y)/2)
	angle := math.Atan2(to.X-from.X, to.Y-from.Y) / (2 * math.Pi)
	tip, notch := Polar(p, 1.2*radius, angle), Polar(p, 0.3*radius, angle+0.5)
	c.Fill(fill, tip, Polar(p, radius, angle+0.38), notch, Polar(p, radius, angle-0.38))
}
