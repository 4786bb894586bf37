package stored

import (
	"parlour/engine"
	"parlour/internal/play/houserules"
)

// Details is an outline with who played, and for what. Like an outline, it holds no position.
type Details struct {
	Outline
	Seated   []engine.Side
	Names    map[engine.Side]string
	Opponent Opponent // zero unless the computer played to the end
	Far      Far
	Ending   Ending

	// These are zero unless the game is part of a match.
	Number       int
	MatchAtStart engine.Match
	Cube         int // at the end
}

// Details returns the details of the game as it stands.
func (g *Game) Details() Details {
	return Details{
		Outline: g.Outline(), Seated: houserules.Seated(g.Game, g.Start), Names: g.Names,
		Opponent: Opponent{g.Level, g.Computer}, Far: g.Far, Ending: g.Ending,
		Number: g.Number, MatchAtStart: g.MatchAtStart, Cube: g.Match().Cube,
	}
}

// SkimDetails is like Skim, for a game's details.
func SkimDetails(records []string) (Details, bool) {
	g, good := skim(records)
	if good == 0 {
		return Details{}, false
	}
	return g.Details(), true
}

// Follows reports whether a game is the next of an earlier one's match.
func (d Details) Follows(earlier Details) bool {
	return earlier.Number > 0 && d.Number == earlier.Number+1 && d.MatchAtStart == earlier.Match
}
