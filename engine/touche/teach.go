package touche

import (
	_ "embed"

	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/lesson"
)

//go:embed words.toml
var words string

var gameLesson = lesson.Play(
	lesson.Must(parse("turn=white round=b3,d2 square=a4,c3,d4 last= field=00100/10001/01000/10010/01100")),
	lesson.Line{Topic: "enter", Move: "@c1"},
	lesson.Line{Topic: "colour", Move: "@e5"},
	lesson.Line{Topic: "any-pawn", Move: "d4-d3"},
	lesson.Line{Topic: "jump", Move: "c1-e3"},
	lesson.Line{Topic: "goal", Move: "a4-a3"},
)

func (p position) Refuse(a engine.Attempt) engine.Reason {
	enters := a.From == engine.Off
	switch {
	case p.last.Has(a.From):
		return engine.Frozen
	case !enters && (a.InHand || a.To == engine.Off):
		return ""
	case !enters:
		return p.refuseLine(cells.Line(a.From, a.To))
	case a.Shape != engine.Shape(p.turn):
		return "wrong-shape"
	case p.pawns[p.turn].Len() == pawnsEach:
		return ""
	}
	return "base-row"
}

// refuseLine explains why a pawn can neither step nor jump along a line.
func (p position) refuseLine(line grid.Line) engine.Reason {
	switch {
	case line.Length > 2:
		return engine.TooFar
	case !line.Straight:
		return engine.OffTheLines
	case line.Length == 2 && !p.occupied().Has(line.Over):
		return engine.NothingToJump
	}
	return ""
}

func (p position) Counts(s engine.Side) []engine.Count {
	return []engine.Count{{Kind: "waiting", N: pawnsEach - p.pawns[s].Len(), Of: pawnsEach}}
}
