package checkers

import (
	_ "embed"
	"strconv"

	"parlour/engine"
	"parlour/engine/internal/lesson"
)

//go:embed words.toml
var words string

var taught = lesson.Play(
	lesson.Must(parse("B:W18,19,27,31:B3,7,10")),
	lesson.Line{Topic: "step", Move: "10-15"},
	lesson.Line{Topic: "must-jump", Move: "19x10"},
	lesson.Line{Topic: "crown", Move: "7x14x23x32"},
	lesson.Line{Topic: "forward", Move: "31-27"},
	lesson.Line{Topic: "goal", Move: "32x23"},
)

func (p position) Refuse(a engine.Attempt) engine.Reason {
	if a.From == engine.Off {
		return ""
	}
	from, fromRow, toRow := only(a.From), a.From/4, a.To/4
	switch {
	case p.foe&from != 0:
		return engine.OutOfTurn
	case !a.InHand && a.To == engine.Off:
		return ""
	case p.leaps(p.own) != 0:
		return "must-jump"
	case a.InHand || p.kings&from != 0:
		return ""
	case p.turn == black && toRow < fromRow, p.turn == white && toRow > fromRow:
		return "backward"
	}
	return ""
}

func label(s engine.Spot, _ engine.Side) engine.Label {
	return engine.Label{Kind: "square", Name: strconv.Itoa(int(s) + 1), Owner: engine.Nobody}
}
