package mat

import (
	"image/color"

	"parlour/engine"
	"parlour/internal/workshop/drawing"
)

// Picture is a small picture of a board with its pieces set up, for the manual.
func Picture(g *engine.Game, start engine.Position) *Sheet {
	const cell = 10.0
	return &Sheet{Title: g.Title, Width: cell * float64(g.Board.Files), Height: cell * float64(g.Board.Ranks), marks: drawSetUp(g, start, counter).Scaled(cell)}
}

// counter is a piece.
func counter(paint color.RGBA) drawing.Drawing {
	return drawing.Drawing{disc(paint, ink, 0.025, at(0, 0), 0.27), disc(none, gold, 0.015, at(0, 0), 0.2)}
}
