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
	Winner   string // as in Game
}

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
	o, g := Outline{Game: game, Date: date}, new(Game)
	g.Game = game
	for _, record := range records[1:] {
		switch kind, _, _ := strings.Cut(record, "\t"); {
		case kind == "move" && !g.Over():
			o.Moves++
		case kind == BackRecord && o.Moves > 0:
			o.Moves--
			g.Winner = ""
		case kind == "computer", kind == "end":
			g.Apply(record) // needs no position, and changes nothing if it fails
		}
	}
	o.Computer, o.Winner = g.Level > 0, g.Winner
	return o, true
}
