package checkers

import (
	_ "embed"
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/lesson"
)

//go:embed words.toml
var words string

var gameLesson = lesson.Play(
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
	switch {
	case p.foe&only(a.From) != 0:
		return engine.OutOfTurn
	case a.InHand && p.jumpLinks(p.own) != 0:
		return "must-jump"
	case a.InHand, a.To == engine.Off:
		return ""
	}
	line := cells.Line(a.From, a.To)
	own, foe := spotsOf(p.own), spotsOf(p.foe)
	ahead := int(a.To/4) - int(a.From/4) // in rows, of four squares each
	if p.turn == white {
		ahead = -ahead
	}
	// Somebody who has jumped, however wrongly, need not be told that he must.
	jumped := line.Diagonal && (own | foe).Has(line.Over)
	switch {
	case !jumped && p.jumpLinks(p.own) != 0:
		return "must-jump"
	case ahead < 0 && p.kings&only(a.From) == 0:
		return "backward"
	}
	return line.RefuseDiagonal(own, foe)
}

var cells = grid.Grid(slices.Concat(spots()...))

func spotsOf(pieces squares) (spots grid.Set) {
	for s := range engine.Spot(len(cells)) {
		if pieces&only(s) != 0 {
			spots |= grid.Only(s)
		}
	}
	return spots
}

func label(s engine.Spot, _ engine.Side) engine.Label {
	return engine.Label{Kind: "square", Name: strconv.Itoa(int(s) + 1), Owner: engine.Nobody}
}
