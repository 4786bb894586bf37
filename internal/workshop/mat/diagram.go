package mat

import (
	"image/color"
	"math"

	"parlour/engine"
	"parlour/internal/play/placement"
	"parlour/internal/workshop/drawing"
)

var arrowInk = color.RGBA{0x12, 0x6b, 0x2c, 0xff}

// Diagram is a picture of the move with index n of a game's lesson.
func Diagram(g *engine.Game, n int) *Sheet {
	const cell = 10.0
	return &Sheet{
		Title: g.Title,
		Width: cell * float64(g.Board.Files), Height: cell * float64(g.Board.Ranks),
		marks: diagram(g, n).Scaled(cell),
	}
}

// diagram draws, in cells, the position before a move, with an arrow for each step and
// a cross on each piece that is taken off.
func diagram(g *engine.Game, n int) drawing.Drawing {
	before := g.Lesson.Before(n)
	move := g.Lesson.Moves[n]
	d := drawing.Of(g.Board.Art(g.Lesson.Start)...)
	for i := range d { // paler, so that the pieces stand out
		if d[i].Text == "" && d[i].Stroke == ink {
			d[i].Stroke = gold
		}
	}
	heights := make([]int, len(g.Board.Spots)) // how many pieces are on each spot
	for _, piece := range (placement.Placement{Game: g}).Lay(before) {
		heights[piece.Spot]++
		d = append(d, token(g, piece.Piece).Moved(float64(piece.Sensor.File)+0.5, float64(piece.Sensor.Rank)+0.5)...)
	}
	return append(d, drawSteps(g, move.Steps, heights)...)
}

// drawSteps marks each step of a move. Heights counts the pieces on each spot, and changes as the steps are made.
func drawSteps(g *engine.Game, steps []engine.Step, heights []int) (d drawing.Drawing) {
	// top is the middle of the cell that a spot's top piece stands on.
	top := func(s engine.Spot) engine.Point {
		cells := g.Board.Spots[s]
		c := cells[min(max(heights[s]-1, 0), len(cells)-1)]
		return at(float64(c.File)+0.5, float64(c.Rank)+0.5)
	}
	weight := math.Sqrt(float64(g.Board.Files)) / 24 // of the lines: heavier on a wide board, which is printed smaller
	for _, step := range steps {
		var from, to engine.Point
		if step.From != engine.Off {
			from = top(step.From)
			heights[step.From]--
		}
		if step.To != engine.Off {
			heights[step.To]++
			to = top(step.To)
		}
		switch {
		case step.From == engine.Off: // a piece is added: a plus in a circle
			d = append(d, disc(none, arrowInk, weight, to, 0.36))
			d = append(d, cross(arrowInk, weight).Rotated(45).Moved(to.X, to.Y)...)
		case step.To == engine.Off: // a piece is taken off: a cross
			d = append(d, cross(white, 2*weight).Moved(from.X, from.Y)...)
			d = append(d, cross(ink, weight).Moved(from.X, from.Y)...)
		case step.Kind == engine.Play:
			d = append(d, arrow(arrowInk, weight, from, to)...)
		default: // a piece that the move displaces, such as one that is hit
			d = append(d, arrow(orange, weight/2, from, to)...)
		}
	}
	return d
}

// token is a piece as it looks, with its shape and mark.
func token(g *engine.Game, p engine.Piece) drawing.Drawing {
	paint := g.Sides[p.Side].Paint
	d := drawing.Drawing{disc(paint, ink, 0.07, at(0, 0), 0.36)}
	if p.Shape == engine.Square {
		d = drawing.Drawing{shape(paint, ink, 0.07, drawing.Corners(-0.32, -0.32, 0.32, 0.32)...)}
	}
	if p.Mark != 0 {
		d = append(d, disc(cream, none, 0, at(0, 0), 0.23), label(drawing.Bold, ink, at(0, 0), 0.4, string(rune(p.Mark))))
	}
	return d
}

func cross(c color.RGBA, width float64) drawing.Drawing {
	const arm = 0.17
	return drawing.Drawing{line(c, width, at(-arm, -arm), at(arm, arm)), line(c, width, at(-arm, arm), at(arm, -arm))}
}

// arrow runs from the edge of a piece on one point to another point.
func arrow(c color.RGBA, width float64, from, to engine.Point) drawing.Drawing {
	const tail = 0.22 // from the piece's middle
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	head := 3.2 * width
	neck := length - head
	w := width / 2
	outline := []engine.Point{at(tail, -w), at(neck, -w), at(neck, -head/2), at(length, 0), at(neck, head/2), at(neck, w), at(tail, w)}
	degrees := math.Atan2(to.Y-from.Y, to.X-from.X) * 180 / math.Pi
	return drawing.Drawing{shape(c, white, width/5, outline...)}.Rotated(degrees).Moved(from.X, from.Y)
}
