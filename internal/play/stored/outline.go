package stored

import (
	"strings"
	"time"

	"parlour/engine"
	"parlour/engine/games"
)

// Outline is what can be told of a game without playing it through. It holds no
// position, and so no secret.
type Outline struct {
	Game     *engine.Game
	Date     time.Time
	Computer bool // it has a side
	Moves    int

	Winner, Reason string // as in Game
}

// Outline outlines the game.
func (g *Game) Outline() Outline {
	return Outline{g.Game, g.Date, g.Level > 0, len(g.Moves), g.Winner, g.Reason()}
}

// Finished reports whether the game was won or drawn.
func (o Outline) Finished() bool { return o.Winner != "" && o.Winner != Unfinished }

// Skim outlines a game, taking its positions and moves on trust. It reports false
// if the records do not begin as a game that this release knows.
func Skim(records []string) (Outline, bool) {
	if len(records) == 0 {
		return Outline{}, false
	}
	start := strings.Split(records[0], "\t")
	if start[0] != "start" || len(start) <= kinds["start"].fields {
		return Outline{}, false
	}
	game, unknown := games.Find(start[1])
	date, err := time.Parse(time.RFC3339, start[3])
	if unknown != nil || err != nil {
		return Outline{}, false
	}
	g, moves := &Game{History: engine.History{Game: game}, Date: date}, 0
	for _, record := range records[1:] {
		switch kind, _, _ := strings.Cut(record, "\t"); {
		case kind == "move" && !g.Over():
			moves++
		case kind == BackRecord && moves > 0:
			moves--
			g.Winner, g.Ending = "", Ending{}
		case kind == "computer", kind == "end":
			g.Apply(record) // needs no position, and changes nothing if it fails
		}
	}
	o := g.Outline()
	o.Moves = moves
	return o, true
}
