package military

import (
	_ "embed"

	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/lesson"
)

//go:embed words.toml
var words string

var gameLesson = lesson.Play(
	lesson.Must(parse("turn=red red=b3,f5,h1,Gl5 blue=e4,Gj7 reserves=1,0 crossed=2,3")),
	lesson.Line{Topic: "reserve", Move: "h1-i2"},
	lesson.Line{Topic: "captain", Move: "e4-d3"},
	lesson.Line{Topic: "crossing", Move: "f5-e6"},
	lesson.Line{Topic: "captain-returns", Move: "d3-c4"},
	lesson.Line{Topic: "must-jump", Move: "b3xd5"},
	lesson.Line{Topic: "general", Move: "j7-k6"},
	lesson.Line{Topic: "goal", Move: "l5xj7"},
)

func (p position) Refuse(a engine.Attempt) engine.Reason {
	switch {
	case p.army[1-p.turn].Has(a.From):
		return engine.OutOfTurn
	case a.From == engine.Off, !a.InHand && a.To == engine.Off:
		return ""
	}
	var canMove grid.Set
	jumpIsDue := false
	for _, after := range p.children(make([]position, 0, 32), nil) {
		canMove |= p.army[p.turn] &^ after.army[p.turn]
		jumpIsDue = jumpIsDue || after.army[1-p.turn] != p.army[1-p.turn]
	}
	// Somebody who has jumped, however wrongly, need not be told that he must.
	jumped := false
	if !a.InHand {
		line := cells.Line(a.From, a.To)
		jumped = line.Diagonal && p.occupied().Has(line.Over)
	}
	newCaptains := p.captains & enemyLine[p.turn]
	switch {
	case canMove&newCaptains != 0 && !newCaptains.Has(a.From):
		return "captain-returns"
	case jumpIsDue && !jumped:
		return "must-jump"
	case !p.movers().Has(a.From):
		return "general-waits"
	case a.InHand:
		return ""
	}
	return p.refuseLanding(a.From, a.To)
}

// refuseLanding explains why a piece that is free to move may not land where it did.
func (p position) refuseLanding(from, to engine.Spot) engine.Reason {
	ahead := cells[to].Rank - cells[from].Rank
	if p.turn == blue {
		ahead = -ahead
	}
	line := cells.Line(from, to)
	overGeneral := line.Diagonal && (p.generals & p.army[1-p.turn]).Has(line.Over)
	switch private := p.privates().Has(from); {
	case private && ahead < 0:
		return "backward"
	case overGeneral && !p.generals.Has(from):
		return "general-safe"
	case private && !privateSquares[p.turn].Has(to):
		return "first-line"
	case !private && !battlefield.Has(to):
		return "battlefield"
	}
	return line.RefuseDiagonal(p.army[p.turn], p.army[1-p.turn])
}

func (p position) Counts(s engine.Side) []engine.Count {
	return []engine.Count{
		{Kind: "reserves", N: int(p.reserves[s]), Of: reservesEach},
		{Kind: "crossings", N: int(p.crossed[s]), Of: crossingsNeeded},
	}
}
