package touche

import (
	"parlour/engine"
	"parlour/engine/internal/paint"
)

const goal = "Line up four pawns of your colour, whatever their shapes."

var rules = []string{
	"White has the round pawns and begins; Red has the square ones. Hidden magnets turn each pawn white or red where it lands.",
	"Enter a pawn on your base row, or by jumping a pawn that stands there.",
	"Or move any pawn but the one played last: one step in any direction, or a jump over a neighbour, and on as far as you like. Nothing is captured.",
	"Four of a colour in a line win for that colour, whoever moved. A move is final.",
}

func art(engine.Position) []engine.Figure {
	c := paint.Ground(size, size)
	c.Fill(paint.Buff, paint.Box(paint.At(2.5, 2.5), size, 3)...)
	c.Fill(paint.Rose, paint.Box(paint.At(2.5, 4.5), size, 1)...)
	for i := 1.0; i < size; i++ {
		c.Line(paint.Gold, paint.Hair, paint.At(i, 0), paint.At(i, size))
		c.Line(paint.Gold, paint.Hair, paint.At(0, i), paint.At(size, i))
	}
	for _, cell := range cells {
		p := paint.Centre(cell)
		c.Disc(paint.Paper, paint.Ink, paint.Fine, p, 0.29)
		c.Disc(paint.None, paint.Gold, paint.Hair, p, 0.25)
	}
	c.Ribbon(paint.Ink, paint.At(2.5, 3), "ENTER A PAWN, OR MOVE ANY BUT THE LAST")
	c.Ribbon(paint.Ink, paint.At(2.5, 2), "STEP ONE CELL ANY WAY, OR JUMP NEIGHBOURS")
	c.Line(paint.Ink, paint.Fine, paint.At(0, 1), paint.At(size, 1))
	c.Ribbon(paint.Ink, paint.At(2.5, 1), "WHITE’S BASE ROW · ROUND PAWNS")
	c.Line(paint.Claret, paint.Fine, paint.At(0, 4), paint.At(size, 4))
	c.Ribbon(paint.Claret, paint.At(2.5, 4), "RED’S BASE ROW · SQUARE PAWNS")
	c.Frame(size, size)
	return c
}
