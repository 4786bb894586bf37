package checkers

import (
	"strconv"

	"parlour/engine"
	"parlour/engine/internal/paint"
)

const goal = "Capture or block every one of your opponent’s pieces."

var rules = []string{
	"Black begins. A man moves one square diagonally forward.",
	"Capture a piece by jumping over it to the empty square beyond. If you can jump you must: choose any jump, and play it to its end.",
	"A man that reaches the far row is crowned, which ends the move. A king moves and jumps backward as well.",
	"A player who cannot move loses.",
	"It is a draw when a position comes up three times, or after 40 moves each with no capture and no man moved.",
}

func art(engine.Position) []engine.Figure {
	const side = 8
	c := paint.Ground(side, side)
	for i, spot := range spots() {
		square := spot[0]
		p := paint.Centre(square)
		c.Tile(paint.Buff, p)
		c.Label(paint.Claret, paint.From(p, -0.31, 0.33), 0.18, strconv.Itoa(i+1))
		c.Sprig(paint.Rose, paint.At(side-p.X, p.Y), 0.17) // the light square that mirrors it
	}
	c.Frame(side, side)
	return c
}
