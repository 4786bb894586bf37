package mat

import (
	"strings"

	"parlour/internal/workshop/drawing"
)

const (
	leading      = 1.22 // from line to line, as a part of the text's size
	largestText  = 7.0
	smallestText = 3.0
)

// column sets text downwards from the origin, which is the middle of its top.
type column struct {
	width, size float64
	y           float64 // where the next line begins; minus the height so far
	marks       drawing.Drawing
}

// area is a rectangle of a sheet.
type area struct{ west, south, east, north float64 }

// panel frames a column, in the largest text that fits the area. It reports false if even smallestText does not fit.
func panel(a area, parts ...func(*column)) (drawing.Drawing, bool) {
	width := a.east - a.west
	gap := width / 14 // outside the frame, and again inside it
	for size := min(largestText, width/11); size >= smallestText; size -= 0.1 {
		c := column{width: width - 4*gap, size: size}
		for _, write := range parts {
			write(&c)
		}
		if -c.y <= a.north-a.south-2*gap {
			border := frame(a.west+gap, a.south, a.east-gap, a.north)
			return append(border, c.marks.Moved(a.west+width/2, (a.south+a.north-c.y)/2)...), true
		}
	}
	return nil, false
}

// frame is a double border with a stud at each corner.
func frame(west, south, east, north float64) drawing.Drawing {
	const in = 1.1
	d := drawing.Drawing{
		shape(cream, ink, 0.5, drawing.Corners(west, south, east, north)...),
		line(gold, 0.25, drawing.Corners(west+in, south+in, east-in, north-in)...),
	}
	for _, p := range drawing.Corners(west, south, east, north) {
		d = append(d, shape(cream, ink, 0.4, drawing.Corners(p.X-in, p.Y-in, p.X+in, p.Y+in)...), disc(claret, none, 0, p, in/2))
	}
	return d
}

// place adds a drawing of some height below what is there. The drawing must have its middle at the origin.
func (c *column) place(d drawing.Drawing, height float64) {
	c.marks = append(c.marks, d.Moved(0, c.y-height/2)...)
	c.y -= height
}

func (c *column) skip(lines float64) { c.y -= lines * c.size }

// title sets centred capitals at scale times the column's size, or smaller if a word would not fit.
func (c *column) title(text string, scale float64) {
	text = strings.ToUpper(text)
	size := scale * c.size
	for word := range strings.FieldsSeq(text) {
		size = min(size, c.width/drawing.Bold.Width(word, 1))
	}
	for _, l := range drawing.Bold.Wrap(text, size, c.width+0.01) { // the slack allows for rounding
		c.place(drawing.Drawing{label(drawing.Bold, claret, at(0, 0), size, l)}, leading*size)
	}
}

// section begins a part of the column.
func (c *column) section(name string) {
	c.place(flourish(0.7*c.width, c.size), 2.4*c.size)
	c.title(name, 1)
	c.skip(0.4)
}

// italics sets centred lines in italics.
func (c *column) italics(text string) {
	for _, l := range drawing.Italic.Wrap(text, c.size, c.width) {
		c.place(drawing.Drawing{label(drawing.Italic, ink, at(0, 0), c.size, l)}, leading*c.size)
	}
}

func (c *column) paragraph(indent float64, text string) {
	for _, l := range drawing.Roman.Wrap(text, c.size, c.width-indent) {
		c.place(drawing.Drawing{leftAligned(drawing.Roman, ink, at(indent-c.width/2, 0), c.size, l)}, leading*c.size)
	}
	c.skip(0.5)
}

// entry sets a phrase beside its picture.
func (c *column) entry(p phrase) {
	indent := 2.5 * c.size
	c.marks = append(c.marks, p.icon.Scaled(c.size).Moved(c.size-c.width/2, c.y-leading*c.size)...)
	c.place(drawing.Drawing{leftAligned(drawing.Bold, ink, at(indent-c.width/2, 0), c.size, p.lead)}, leading*c.size)
	c.paragraph(indent, p.text)
}

// numberBadge is a game's number in a double ring, one unit in radius.
func numberBadge(number string) drawing.Drawing {
	return drawing.Drawing{
		disc(buff, ink, 0.04, at(0, 0), 1),
		disc(cream, gold, 0.03, at(0, 0), 0.84),
		label(drawing.Italic, ink, at(0, 0.48), 0.36, "No."),
		label(drawing.Bold, claret, at(0, -0.18), 1.15, number),
	}
}
