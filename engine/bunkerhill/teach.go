package bunkerhill

import (
	_ "embed"

	"parlour/engine"
	"parlour/engine/internal/lesson"
)

//go:embed words.toml
var words string

var gameLesson = lesson.Play(
	lesson.Must(parse("turn=soldiers soldiers=c5,c6,c7,d2,d4,d6,d7,e6,e7,g5 officers=c2,e5 fortress=north")),
	lesson.Line{Topic: "soldier", Move: "d4-d5"},
	lesson.Line{Topic: "officer", Move: "c2xe2"},
	lesson.Line{Topic: "bait", Move: "g5-f5"},
	lesson.Line{Topic: "huff", Move: "e5-e4^e4"},
	lesson.Line{Topic: "goal", Move: "f5-e5"},
)

func (p position) Refuse(a engine.Attempt) engine.Reason {
	soldier := p.soldiers.Has(a.From)
	switch {
	case a.From == engine.Off:
		return ""
	case soldier != (p.turn == soldiers):
		return engine.OutOfTurn
	case a.InHand || a.To == engine.Off:
		return ""
	case !soldier:
		return p.refuseLine(a.From, a.To)
	}
	back := cells[a.To].Rank < cells[a.From].Rank
	if p.fortress == centre {
		back = ringsFromCentre(cells[a.To]) > ringsFromCentre(cells[a.From])
	}
	switch {
	case back || p.fortress.forward[a.To].Has(a.From):
		return "backward"
	case adjacent[a.From].Has(a.To):
		return "sideways"
	}
	return p.refuseLine(a.From, a.To)
}

// refuseLine explains a move that is wrong whichever way the Fortress lies: by its length, its line or what it jumps.
func (p position) refuseLine(from, to engine.Spot) engine.Reason {
	line := cells.Line(from, to)
	switch {
	case line.Length > 2:
		return engine.TooFar
	case adjacent[from].Has(to):
		return ""
	case !adjacent[from].Has(line.Over):
		return engine.OffTheLines
	case p.soldiers.Has(from) && (p.soldiers | p.officers).Has(line.Over):
		return "soldier-jumps"
	case p.soldiers.Has(from):
		return engine.TooFar
	case p.officers.Has(line.Over):
		return engine.OverOwn
	case p.soldiers.Has(line.Over):
		return ""
	}
	return engine.NothingToJump
}
