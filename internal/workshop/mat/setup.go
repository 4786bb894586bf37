package mat

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"parlour/engine"
	"parlour/internal/play/placement"
	"parlour/internal/workshop/drawing"
)

// Start is the set-up that a game's mat shows: the first of those with the most
// pieces, so that every seat has its marks.
func Start(g *engine.Game) engine.Position { return fullest(g.Starts) }

// StartWith is like Start, among the set-ups whose notation says key=value.
func StartWith(g *engine.Game, key, value string) (engine.Position, error) {
	var fitting []engine.Position
	var choices []string
	for _, start := range g.Starts {
		for field := range strings.FieldsSeq(start.String()) {
			choice, ok := strings.CutPrefix(field, key+"=")
			if ok && !slices.Contains(choices, choice) {
				choices = append(choices, choice)
			}
			if ok && strings.EqualFold(choice, value) {
				fitting = append(fitting, start)
			}
		}
	}
	switch {
	case len(choices) == 0:
		return nil, fmt.Errorf("%s has no %s: leave it out", g.Title, key)
	case len(fitting) == 0:
		return nil, fmt.Errorf("%.20q is not a %s of %s: choose %s", value, key, g.Title, strings.Join(choices, " or "))
	}
	return fullest(fitting), nil
}

func fullest(starts []engine.Position) engine.Position {
	return slices.MaxFunc(starts, func(a, b engine.Position) int { return len(a.Pieces()) - len(b.Pieces()) })
}

// drawSetUp draws a board, in units of a cell, with a token for each piece.
func drawSetUp(g *engine.Game, start engine.Position, token func(color.RGBA) drawing.Drawing) drawing.Drawing {
	d := drawing.Of(g.Board.Art(start)...)
	for _, piece := range (placement.Placement{Game: g}).Lay(start) {
		t := token(g.Sides[piece.Side].Paint)
		if piece.Mark != 0 {
			t = append(t, disc(cream, none, 0, at(0, 0), 0.16), label(drawing.Bold, ink, at(0, 0), 0.26, string(rune(piece.Mark))))
		}
		d = append(d, t.Moved(float64(piece.Sensor.File)+0.5, float64(piece.Sensor.Rank)+0.5)...)
	}
	return d
}

// startRing marks where a piece begins. It is open, to let the light through.
func startRing(paint color.RGBA) drawing.Drawing {
	return drawing.Drawing{disc(paint, ink, 0.008, at(0, 0), 0.235), disc(cream, ink, 0.008, at(0, 0), 0.18)}
}

// setUpInWords tells the players how to set the pieces up, for the mat's legend.
func setUpInWords(g *engine.Game, start engine.Position) string {
	standing, waiting := 0, 0
	for _, piece := range start.Pieces() {
		if piece.Spot == engine.Off {
			waiting++
		} else {
			standing++
		}
	}
	text := "Stand a piece on each ring of its colour."
	if standing == 0 {
		text = "The board begins empty."
	}
	if waiting > 0 {
		text += fmt.Sprintf(" Each side keeps %d in reserve.", waiting/len(g.Sides))
	}
	return text
}
