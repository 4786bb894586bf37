package drawing

import (
	"fmt"
	"html"
	"image/color"
	"math"
	"strconv"
	"strings"

	"parlour/engine"
)

// Board draws the board of a game that began at start, as an SVG group. Its unit
// is the cell and its Y runs down, so it covers 0 to Files and 0 to Ranks.
func Board(g *engine.Game, start engine.Position) string {
	return Of(g.Board.Art(start)...).Group(float64(g.Board.Ranks))
}

// SVG is a drawing in millimetres as a whole picture, which states its own size.
func SVG(title string, width, height float64, d Drawing) []byte {
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]gmm" height="%[2]gmm" viewBox="0 0 %[1]g %[2]g">
<title>%[3]s</title>
<rect width="%[1]g" height="%[2]g" fill="#ffffff"/>
%[4]s</svg>
`, width, height, html.EscapeString(title), d.Group(height))
}

// Group is the drawing as an SVG group whose top edge is at the given height. It
// has no style attribute, so a strict content security policy lets it through.
func (d Drawing) Group(height float64) string {
	var b strings.Builder
	b.WriteString(`<g font-family="'Times New Roman',Times,'Liberation Serif',serif" text-anchor="middle" stroke-linejoin="round">` + "\n")
	for _, m := range d {
		b.WriteString(m.element(height) + "\n")
	}
	b.WriteString("</g>\n")
	return b.String()
}

// element writes a mark as SVG. Without text, one point is a circle, two are a line, and more are a polygon.
func (m Mark) element(height float64) string {
	x, y := number(m.Points[0].X), number(height-m.Points[0].Y)
	switch {
	case m.Text != "":
		return m.label(x, y)
	case len(m.Points) == 1:
		return fmt.Sprintf(`<circle cx="%s" cy="%s" r="%s"%s/>`, x, y, number(m.Size), m.paint())
	}
	points := make([]string, len(m.Points))
	for i, p := range m.Points {
		points[i] = number(p.X) + "," + number(height-p.Y)
	}
	name := "polygon"
	if len(points) == 2 {
		name = "polyline"
	}
	return fmt.Sprintf(`<%s points="%s"%s/>`, name, strings.Join(points, " "), m.paint())
}

// label sets its text large and scales it down, because browsers round or
// enlarge a font size that is a fraction of a unit.
func (m Mark) label(x, y string) string {
	const size = 100
	rotation := ""
	if m.Angle != 0 {
		rotation = " rotate(" + number(-m.Angle) + ")"
	}
	face := [...]string{Bold: ` font-weight="bold"`, Italic: ` font-style="italic"`}[m.Face]
	if m.LeftAligned {
		face += ` text-anchor="start"`
	}
	return fmt.Sprintf(`<text transform="translate(%s %s)%s scale(%.4g)" y="%s" font-size="%d" fill="%s"%s>%s</text>`,
		x, y, rotation, m.Size/size, number(baselineDrop*size), size, hex(m.Fill), face, html.EscapeString(m.Text))
}

func (m Mark) paint() string {
	fill := ` fill="` + hex(m.Fill) + `"`
	if m.Stroke.A == 0 {
		return fill
	}
	return fill + ` stroke="` + hex(m.Stroke) + `" stroke-width="` + number(m.Width) + `"`
}

func hex(c color.RGBA) string {
	if c.A == 0 {
		return "none"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// number writes v to a thousandth. Adding zero turns -0 into 0.
func number(v float64) string {
	return strconv.FormatFloat(math.Round(v*1000)/1000+0, 'f', -1, 64)
}
