package stored

import (
	"strings"

	"parlour/engine"
)

// Ending is how a game ended. A record holds it as CODE, or as CODE:SIDE.
type Ending struct {
	Code string
	Side string // that resigned, dropped or ran out of time
}

// The codes of the endings that are no game's own. A game's own are made from its
// engine.Game.Endings, as in "four-in-a-row".
const (
	Resigned  = "resigned"
	Dropped   = "dropped"
	OutOfTime = "ran-out-of-time"
	Agreed    = "agreed"
	GivenUp   = "given-up"
	GaveWay   = "gave-way" // to another parked game of its kind
	Withdrawn = "taken-back-to-the-start"
)

// EndingOf is the ending of a game that its rules have decided.
func EndingOf(r engine.Result) Ending { return Ending{Code: codeOf(r.Reason)} }

func codeOf(phrase string) string { return strings.ReplaceAll(strings.ToLower(phrase), " ", "-") }

func (e Ending) field() string { return strings.TrimSuffix(e.Code+":"+e.Side, ":") }

// Phrase is the ending as events and exports give it, such as "white resigned".
func (e Ending) Phrase(g *engine.Game) string {
	for _, phrase := range g.Endings {
		if codeOf(phrase) == e.Code {
			return phrase
		}
	}
	if strings.Contains(e.Code, " ") { // see migrateEnding
		return e.Code
	}
	return strings.TrimSpace(e.Side + " " + strings.ReplaceAll(e.Code, "-", " "))
}

// Reason is the phrase for the game's ending, or empty while it goes on.
func (g *Game) Reason() string { return g.Ending.Phrase(g.Game) }

func parseEnding(g *engine.Game, field string) Ending {
	if strings.Contains(field, " ") {
		return migrateEnding(g, field)
	}
	code, side, _ := strings.Cut(field, ":")
	return Ending{code, side}
}

// migrateEnding reads the phrase that journal versions 1 and 2 stored. One that no code
// would give back exactly is kept as its own code.
func migrateEnding(g *engine.Game, phrase string) Ending {
	e := Ending{Code: codeOf(phrase)}
	for _, side := range g.Sides {
		if deed, ok := strings.CutPrefix(phrase, side.Name+" "); ok {
			e = Ending{codeOf(deed), side.Name}
		}
	}
	if e.Phrase(g) != phrase {
		return Ending{Code: phrase}
	}
	return e
}
