package drawing

import (
	"image/color"
	"strings"
	"testing"

	"parlour/engine"
)

var red = color.RGBA{R: 255, A: 255}

var sample = []engine.Figure{
	{Points: []engine.Point{{X: 0.5, Y: 0.5}}, Size: 0.25, Fill: red},
	{Points: []engine.Point{{X: -0.0001}, {X: 2, Y: 3}}, Stroke: red, Width: 0.1},
	{Points: []engine.Point{{}, {X: 1}, {Y: 1}}, Fill: red, Stroke: red, Width: 0.1},
	{Points: []engine.Point{{X: 1, Y: 1}}, Size: 0.2, Text: "<Touché & co>", Fill: red},
}

func TestBoardDrawsEachKindOfFigureWithYRunningDown(t *testing.T) {
	g := &engine.Game{Board: engine.Board{Files: 2, Ranks: 3, Art: func(engine.Position) []engine.Figure { return sample }}}
	got := Board(g, nil)
	for _, want := range []string{
		`<circle cx="0.5" cy="2.5" r="0.25" fill="#ff0000"/>`,
		`<polyline points="0,3 2,0" fill="none" stroke="#ff0000" stroke-width="0.1"/>`,
		`<polygon points="0,3 1,3 0,2" fill="#ff0000" stroke="#ff0000" stroke-width="0.1"/>`,
		`translate(1 2) scale(0.002)`,
		`>&lt;Touché &amp; co&gt;</text>`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
	if strings.Contains(got, " style=") {
		t.Errorf("a style attribute in\n%s", got)
	}
}
