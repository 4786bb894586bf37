package drawing

import (
	"io"

	"codeberg.org/go-pdf/fpdf"

	"parlour/engine"
)

// PDF is a document whose pages are all one size. Its unit is the millimetre,
// and its origin the bottom left of the page.
type PDF struct {
	doc    *fpdf.Fpdf
	height float64
	encode func(string) string // to the code page of the built-in fonts
}

// NewPDF starts a document with no pages.
func NewPDF(title string, width, height float64) *PDF {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: fpdf.SizeType{Wd: width, Ht: height}})
	doc.SetTitle(title, true)
	doc.SetLineJoinStyle("round")
	return &PDF{doc, height, doc.UnicodeTranslatorFromDescriptor("")}
}

// AddPage begins a page.
func (p *PDF) AddPage() { p.doc.AddPage() }

// Write ends the document, and reports the first error in making it.
func (p *PDF) Write(w io.Writer) error { return p.doc.Output(w) }

// DrawWithin draws the part of d that lies in the rectangle from low to high.
func (p *PDF) DrawWithin(d Drawing, low, high engine.Point) {
	p.doc.ClipRect(low.X, p.height-high.Y, high.X-low.X, high.Y-low.Y, false)
	p.Draw(d)
	p.doc.ClipEnd()
}

// Draw draws on the current page.
func (p *PDF) Draw(d Drawing) {
	for _, m := range d {
		points := make([]fpdf.PointType, len(m.Points))
		for i, pt := range m.Points {
			points[i] = fpdf.PointType{X: pt.X, Y: p.height - pt.Y}
		}
		at := points[0]
		style := p.setPaint(m)
		if style == "" {
			continue
		}
		switch {
		case m.Text != "":
			p.label(m, at)
		case len(points) == 1:
			p.doc.Circle(at.X, at.Y, m.Size, style)
		case len(points) > 2:
			p.doc.Polygon(points, style)
		case m.Stroke.A != 0:
			p.doc.Line(at.X, at.Y, points[1].X, points[1].Y)
		}
	}
}

// setPaint sets the colours of m, and returns fpdf's style for it: "F" to fill, "D" to draw the outline, both, or "" if
// it is invisible.
func (p *PDF) setPaint(m Mark) (style string) {
	if c := m.Fill; c.A != 0 {
		p.doc.SetFillColor(int(c.R), int(c.G), int(c.B))
		p.doc.SetTextColor(int(c.R), int(c.G), int(c.B))
		style += "F"
	}
	if c := m.Stroke; c.A != 0 {
		p.doc.SetDrawColor(int(c.R), int(c.G), int(c.B))
		p.doc.SetLineWidth(m.Width)
		style += "D"
	}
	return style
}

func (p *PDF) setFont(f Face, size float64) {
	p.doc.SetFont("Times", f.style(), p.doc.UnitToPointConvert(size))
}

func (p *PDF) label(m Mark, at fpdf.PointType) {
	p.setFont(m.Face, m.Size)
	text, x := p.encode(m.Text), at.X
	if !m.LeftAligned {
		x -= p.doc.GetStringWidth(text) / 2
	}
	p.doc.TransformBegin()
	p.doc.TransformRotate(m.Angle, at.X, at.Y)
	p.doc.Text(x, at.Y+baselineDrop*m.Size, text)
	p.doc.TransformEnd()
}
