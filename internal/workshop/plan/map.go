package plan

import (
	"fmt"
	"image/color"
	"math"

	"parlour/engine"
	"parlour/internal/workshop/drawing"
	"parlour/internal/workshop/magnet"
)

var (
	ink        = color.RGBA{0x3b, 0x2f, 0x2a, 0xff}
	white      = color.RGBA{0xff, 0xff, 0xff, 0xff}
	feltByAll  = color.RGBA{0x8f, 0xd1, 0x9a, 0xff}
	feltBySome = color.RGBA{0xf7, 0xdc, 0x8a, 0xff}
)

// Named is a verdict with the name of its board.
type Named struct {
	Board string
	Verdict
}

// Map draws, for each board, where the middle of a lone piece must be for the middle one
// of nine cells to feel it.
func Map(boards []Named) []byte {
	const side, margin, foot = 120.0, 8.0, 26.0
	var d drawing.Drawing
	for i, b := range boards {
		west := margin + float64(i)*(side+margin)
		d = append(d, cellMap(b.Cell).Scaled(side/(2*b.Pitch)).Moved(west+side/2, foot+side/2)...)
		d = append(d, text(drawing.Bold, west, foot+side+5, 5, fmt.Sprintf("The %s board, calculated", b.Board)))
		d = append(d, text(drawing.Roman, west, foot-5, 3.6, fmt.Sprintf("Cells %g mm apart. The rings are 3 and 6 mm off centre.", b.Pitch)))
	}
	for i, entry := range []struct {
		fill color.RGBA
		text string
	}{{feltByAll, "Every sensor feels a piece whose middle is here"}, {feltBySome, "Only the keener sensors do"}} {
		y := foot - 12 - 6*float64(i)
		d = append(d, figure(entry.fill, ink, 0.2, rectangle(margin, y-2, margin+4, y+2)...), text(drawing.Roman, margin+6, y, 3.6, entry.text))
	}
	width, height := margin+float64(len(boards))*(side+margin), foot+side+12
	return drawing.SVG("Where a cell feels a piece", width, height, d)
}

// cellMap covers a pitch each way from a cell's middle.
func cellMap(c magnet.Cell) (d drawing.Drawing) {
	const samples = 240
	felt, step := c.Standing(), 2*c.Pitch/samples
	at := func(i int) float64 { return float64(i)*step - c.Pitch }
	for level, fill := range []color.RGBA{feltBySome, feltByAll} {
		for row := range samples {
			for i := 0; i < samples; i++ {
				first := i
				for i < samples && math.Abs(felt(at(i)+step/2, at(row)+step/2)) >= c.On[level] {
					i++
				}
				if i > first {
					d = append(d, figure(fill, color.RGBA{}, 0, rectangle(at(first), at(row), at(i), at(row+1)+step/3)...))
				}
			}
		}
	}
	half, none := c.Pitch/2, color.RGBA{}
	d = append(d, figure(none, ink, 0.2, rectangle(-c.Pitch, -c.Pitch, c.Pitch, c.Pitch)...))
	for _, edge := range []float64{-half, half} {
		d = append(d, figure(none, ink, 0.1, engine.Point{X: edge, Y: -c.Pitch}, engine.Point{X: edge, Y: c.Pitch}))
		d = append(d, figure(none, ink, 0.1, engine.Point{X: -c.Pitch, Y: edge}, engine.Point{X: c.Pitch, Y: edge}))
	}
	for _, radius := range []float64{3, 6} {
		ring := figure(none, ink, 0.12, engine.Point{})
		ring.Size = radius
		d = append(d, ring)
	}
	if c.Sensor == magnet.Flat {
		return append(d, drawing.Drawing{figure(white, ink, 0.15, rectangle(-7, -1.1, 7, 1.1)...)}.Moved(c.Offset, 0).Turned(c.Angle)...)
	}
	return append(d, figure(white, ink, 0.15, rectangle(-1.1, -1.1, 1.1, 1.1)...))
}

func rectangle(west, south, east, north float64) []engine.Point {
	return []engine.Point{{X: west, Y: south}, {X: east, Y: south}, {X: east, Y: north}, {X: west, Y: north}}
}

func figure(fill, stroke color.RGBA, width float64, points ...engine.Point) drawing.Mark {
	return drawing.Mark{Figure: engine.Figure{Points: points, Fill: fill, Stroke: stroke, Width: width}}
}

func text(face drawing.Face, x, y, size float64, words string) drawing.Mark {
	return drawing.Mark{Figure: engine.Figure{Points: []engine.Point{{X: x, Y: y}}, Size: size, Text: words, Fill: ink}, Face: face, Flush: true}
}
