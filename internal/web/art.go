package web

import (
	"strings"

	"parlour/engine"
	"parlour/internal/workshop/drawing"
)

// printedNumber is a number on a board, which the page repeats above the pieces so that they do not hide it. X and Y
// are in cells from the top left corner.
type printedNumber struct {
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Text string  `json:"text"`
	Dark bool    `json:"dark,omitempty"` // it is light text on a dark ground
}

// artOf draws a board as an SVG group, and lists the numbers on it. The page rotates a turned board by 180°, so its
// text is drawn upside down here.
func artOf(g *engine.Game, start engine.Position, turned bool) (svg string, numbers []printedNumber) {
	marks := drawing.Of(g.Board.Art(start)...)
	height := float64(g.Board.Ranks)
	numbers = []printedNumber{}
	for i, mark := range marks {
		if mark.Text == "" {
			continue
		}
		at := mark.Points[0]
		if strings.Trim(mark.Text, "0123456789") == "" {
			numbers = append(numbers, printedNumber{X: at.X, Y: height - at.Y, Text: mark.Text, Dark: mark.Fill.G > 0x80})
		}
		if !turned {
			continue
		}
		marks[i].Angle = 180
		// The two lines of one label also swap places, so that the first is still on top after the rotation.
		isSecondLine := i > 0 && marks[i-1].Text != "" && marks[i-1].Points[0].X == at.X
		if isSecondLine {
			marks[i-1].Points, marks[i].Points = marks[i].Points, marks[i-1].Points
		}
	}
	return marks.Group(height), numbers
}
