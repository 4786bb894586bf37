package mat

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"

	"parlour/internal/workshop/drawing"
)

// Paper is the size of a page.
type Paper struct{ Width, Height float64 }

// The papers, upright.
var (
	A4     = Paper{210, 297}
	Letter = Paper{215.9, 279.4}
)

const (
	margin = 10.0 // round a tile: home printers cannot reach the paper's edge
	footer = 16.0 // under it, for the label and the ruler
	bleed  = 1.0  // printed past a cut, so that a wandering knife leaves no white
)

// tiling is a way to cut a sheet into pages.
type tiling struct {
	paper  Paper
	xs, ys []float64 // the cuts, from edge to edge
}

// tile cuts the sheet into pages, upright or sideways, whichever needs fewer.
func (s *Sheet) tile(paper Paper) tiling {
	cell := cmp.Or(s.pitch, pitch)
	on := func(p Paper) tiling {
		return tiling{p, cuts(s.Width, p.Width-2*margin, cell), cuts(s.Height, p.Height-2*margin-footer, cell)}
	}
	upright, sideways := on(paper), on(Paper{paper.Height, paper.Width})
	if sideways.pages() < upright.pages() {
		return sideways
	}
	return upright
}

func (t tiling) pages() int { return (len(t.xs) - 1) * (len(t.ys) - 1) }

// cuts divides a length into the fewest parts that fit in room. The cuts fall
// between cells where that takes no more parts.
func cuts(length, room, cell float64) []float64 {
	parts := math.Ceil(length / room)
	step := length / parts
	if whole := cell * math.Ceil(step/cell); whole <= room {
		step = whole
	}
	var cuts []float64
	for i := range int(parts) {
		cuts = append(cuts, step*float64(i))
	}
	return append(cuts, length)
}

// PDF is the sheet cut into pages, from the north-west, row by row.
func (s *Sheet) PDF(paper Paper) ([]byte, error) {
	t := s.tile(paper)
	pdf := drawing.NewPDF(s.Title, t.paper.Width, t.paper.Height)
	columns, rows := len(t.xs)-1, len(t.ys)-1
	for page := range t.pages() {
		column, row := page%columns, page/columns
		// The tile on the sheet, and then on the page.
		west, east := t.xs[column], t.xs[column+1]
		south, north := t.ys[rows-row-1], t.ys[rows-row]
		left, top := (t.paper.Width-(east-west))/2, t.paper.Height-margin
		right, bottom := left+east-west, top-(north-south)

		pdf.AddPage()
		pdf.DrawWithin(s.marks.Moved(left-west, bottom-south), at(left-bleed, bottom-bleed), at(right+bleed, top+bleed))
		pdf.Draw(cutMarks(left, bottom, right, top))
		pdf.Draw(tileLabel(s.Title, column, row, columns, rows).Moved(margin, margin))
		pdf.Draw(ruler().Moved(t.paper.Width-margin-102, margin))
	}
	var file bytes.Buffer
	err := pdf.Write(&file)
	return file.Bytes(), err
}

// cutMarks extends each edge of a tile beyond its corners.
func cutMarks(left, bottom, right, top float64) drawing.Drawing {
	const near, far = bleed + 0.5, 6.0
	var d drawing.Drawing
	outwards := drawing.Corners(-1, -1, 1, 1)
	for i, p := range drawing.Corners(left, bottom, right, top) {
		out := outwards[i]
		d = append(d,
			line(ink, 0.15, at(p.X+near*out.X, p.Y), at(p.X+far*out.X, p.Y)),
			line(ink, 0.15, at(p.X, p.Y+near*out.Y), at(p.X, p.Y+far*out.Y)))
	}
	return d
}

// tileLabel says where a tile belongs, in words and on a small map.
func tileLabel(title string, column, row, columns, rows int) drawing.Drawing {
	const mapSize, textSize = 9.0, 3.0
	var d drawing.Drawing
	side := mapSize / float64(max(columns, rows))
	for i := range columns * rows {
		x, y := side*float64(i%columns), mapSize-side*float64(i/columns)
		fill := none
		if i == row*columns+column {
			fill = claret
		}
		d = append(d, shape(fill, ink, 0.15, drawing.Corners(x, y-side, x+side, y)...))
	}
	where := fmt.Sprintf("Row %d of %d, column %d of %d", row+1, rows, column+1, columns)
	return append(d,
		leftAligned(drawing.Bold, ink, at(mapSize+2, 8), textSize, title),
		leftAligned(drawing.Roman, ink, at(mapSize+2, 4.5), textSize, where),
		leftAligned(drawing.Italic, ink, at(mapSize+2, 1), textSize, "Cut at the marks, and join edge to edge."))
}

// ruler is 100 mm long, to show up a printer that scales the page.
func ruler() drawing.Drawing {
	const base = 3.5
	d := drawing.Drawing{
		line(ink, 0.2, at(0, base), at(100, base)),
		label(drawing.Italic, ink, at(50, 1), 3, "This ruler must measure 100 mm: print at actual size, not to fit the page."),
	}
	for mm := range 101 {
		x := float64(mm)
		length := 1.2
		if mm%5 == 0 {
			length = 2.4
		}
		if mm%10 == 0 {
			d = append(d, label(drawing.Roman, ink, at(x, base+4), 2.6, strconv.Itoa(mm)))
		}
		d = append(d, line(ink, 0.15, at(x, base), at(x, base+length)))
	}
	return d
}
