package mat

import (
	"parlour/internal/workshop/drawing"
)

// borderWidth is narrow enough to pass between a piece and the sheet's edge.
const borderWidth = 6.5

// writeBorder writes phrases in a band round the edge of a sheet that has no margin. Edges is indexed by engine.Seat,
// and each is the right way up for that seat.
func (s *Sheet) writeBorder(edges [4][]phrase) {
	s.keepLabelsInside(borderWidth)
	s.add(line(cream, 2, drawing.Corners(1, 1, s.Width-1, s.Height-1)...)) // fills the corners that the band rounds off
	s.add(line(cream, borderWidth, s.outline(borderWidth/2)...), line(ink, 0.4, s.outline(borderWidth)...))

	// Even seats are south and north, and odd ones west and east. All share the largest text that fits every edge.
	room := func(seat int) float64 { return [2]float64{s.Width, s.Height}[seat%2] - 2*cutCornerSize }
	size := 4.4
	for seat, phrases := range edges {
		_, length := inLine(phrases)
		size = min(size, room(seat)/length)
	}
	for seat, phrases := range edges {
		d, length := inLine(phrases)
		depth := [2]float64{s.Height, s.Width}[seat%2]
		d = d.Moved(-length/2, 0).Scaled(size).Moved(0, (borderWidth-depth)/2)
		s.add(d.Rotated(-90*float64(seat)).Moved(s.Width/2, s.Height/2)...)
	}
}

// keepLabelsInside moves the sheet's labels inwards, so that a border of some width does not cover them.
func (s *Sheet) keepLabelsInside(border float64) {
	for _, m := range s.marks {
		if m.Text == "" {
			continue
		}
		x, y := border+m.Face.Width(m.Text, m.Size)/2+1, border+m.Size/2
		p := &m.Points[0]
		p.X, p.Y = max(x, min(p.X, s.Width-x)), max(y, min(p.Y, s.Height-y))
	}
}

// inLine sets phrases one after another from the origin, in text of size 1.
func inLine(phrases []phrase) (d drawing.Drawing, length float64) {
	for i, p := range phrases {
		if i > 0 {
			length += 1.6
		}
		if p.icon != nil {
			d = append(d, p.icon.Scaled(0.6).Moved(length+0.6, 0)...)
			length += 1.5
		}
		d = append(d, leftAligned(drawing.Bold, claret, at(length, 0), 1, p.lead))
		length += drawing.Bold.Width(p.lead, 1) + 0.45
		d = append(d, leftAligned(drawing.Roman, ink, at(length, 0), 1, p.text))
		length += drawing.Roman.Width(p.text, 1)
	}
	return d, length
}
