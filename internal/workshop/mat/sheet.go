// Package mat lays out what a builder prints: a mat for each game, the
// Indicator's dial and the drilling templates. Every length is in millimetres,
// with Y running north from the sheet's south-west corner.
package mat

import (
	"math"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/workshop/drawing"
)

const (
	pitch   = 40.0 // from one sensor to the next, as sheets are drawn
	keySize = 12.0 // of the corner that is cut off, along each edge
)

// Sheet is a drawing that is to be printed true to size.
type Sheet struct {
	Title         string
	Width, Height float64
	marks         drawing.Drawing
	pitch         float64 // of its cells, if it has been rescaled
}

// cover is an empty sheet the size of a sensor board.
func cover(title string, size hw.Size) *Sheet {
	return &Sheet{Title: title, Width: pitch * float64(size.Files), Height: pitch * float64(size.Ranks)}
}

func (s *Sheet) add(marks ...drawing.Mark) { s.marks = append(s.marks, marks...) }

// outline is the sheet's edge with its keyed corner, drawn in by inset.
func (s *Sheet) outline(inset float64) []engine.Point {
	const slant = 0.4142 // tan 22.5°, which keeps the keyed edge as far in as the others
	east, north, key := s.Width-inset, s.Height-inset, keySize+slant*inset
	return []engine.Point{at(key, inset), at(east, inset), at(east, north), at(inset, north), at(inset, key)}
}

// key marks the south-west corner for cutting off, so that the sheet lies one
// way only.
func (s *Sheet) key() {
	s.add(shape(white, none, 0, at(0, 0), at(keySize, 0), at(0, keySize)), line(ink, 0.4, s.outline(0.2)...))
	s.add(drawing.Drawing{label(drawing.Italic, ink, at(0, 0), 2.6, "cut off")}.Turned(-45).Moved(4.4, 4.4)...)
}

// SVG is the sheet as one picture, which states its own size.
func (s *Sheet) SVG() []byte { return drawing.SVG(s.Title, s.Width, s.Height, s.marks) }

// AtPitch rescales a sheet that covers a sensor board, for cells so far apart.
func (s *Sheet) AtPitch(mm float64) *Sheet {
	k := mm / pitch
	return &Sheet{Title: s.Title, Width: math.Round(k*s.Width*100) / 100, Height: math.Round(k*s.Height*100) / 100, marks: s.marks.Scaled(k), pitch: mm}
}
