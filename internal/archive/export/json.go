package export

import (
	"encoding/json"
	"time"

	"parlour/engine"
	"parlour/internal/play/stored"
)

// Transcript is a game as anybody may be shown it, and the form of the JSON export. See docs/formats.md.
type Transcript struct {
	Version  int               `json:"version"`
	ID       int               `json:"id"`
	Game     string            `json:"game"`
	Date     time.Time         `json:"date"`
	Computer Computer          `json:"computer,omitzero"`
	Far      []string          `json:"far,omitempty"` // the sides that were played from elsewhere
	Players  map[string]string `json:"players,omitempty"`
	Rules    []string          `json:"rules,omitempty"`
	Match    *InMatch          `json:"match,omitempty"`
	Leads    []string          `json:"leads,omitempty"`
	Start    string            `json:"start"`
	Moves    []Move            `json:"moves"`
	Position string            `json:"position"`
	Winner   string            `json:"winner,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	Field    string            `json:"field,omitempty"`
}

// Computer is the computer's part in a game.
type Computer struct {
	Level int      `json:"level"`
	Sides []string `json:"sides"`
}

// InMatch is a game's place in a match.
type InMatch struct {
	Length   int            `json:"length"`
	Game     int            `json:"game"`
	Before   map[string]int `json:"before"` // the score
	Crawford bool           `json:"crawford,omitempty"`
	Doubles  []Double       `json:"doubles,omitempty"`
	Cube     int            `json:"cube"`
	Points   int            `json:"points,omitempty"`
}

// Double is an offer of the cube.
type Double struct {
	Side  string `json:"side"`
	After int    `json:"after"` // how many moves had been made
	Taken bool   `json:"taken"`
}

// inMatch returns nil for a single game.
func inMatch(g *stored.Game) *InMatch {
	if g.MatchAtStart.Length == 0 {
		return nil
	}
	sides, before := g.Game.Sides, g.MatchAtStart
	in := &InMatch{
		Length: before.Length, Game: g.Number, Crawford: before.Crawford, Cube: g.Match().Cube, Points: g.Points,
		Before: map[string]int{sides[0].Name: before.Score[0], sides[1].Name: before.Score[1]},
	}
	for _, d := range g.Doubles {
		in.Doubles = append(in.Doubles, Double{sides[g.At(d.Before).Turn()].Name, d.Before, d.Taken})
	}
	return in
}

// Move is one turn of a Transcript.
type Move struct {
	Side     string   `json:"side"`
	Spin     string   `json:"spin,omitempty"`
	Move     string   `json:"move"`
	Colours  []string `json:"colours,omitempty"`
	Position string   `json:"position"`
}

// TranscriptOf describes the game with this number.
func TranscriptOf(id int, g *stored.Game) Transcript {
	s := Transcript{
		Version: 1, ID: id, Game: g.Game.Name, Date: g.Date,
		Start: positionText(g, 0), Moves: make([]Move, len(g.Moves)), Position: positionText(g, len(g.Moves)),
		Winner: g.Winner, Reason: g.Reason(), Players: map[string]string{}, Rules: g.Rules.Fields(), Match: inMatch(g),
	}
	for side, name := range g.Names {
		s.Players[g.Game.Sides[side].Name] = name
	}
	if g.Level > 0 {
		s.Computer.Level = g.Level
		for _, side := range g.Computer {
			s.Computer.Sides = append(s.Computer.Sides, g.Game.Sides[side].Name)
		}
	}
	for _, side := range g.Far.Sides {
		s.Far = append(s.Far, g.Game.Sides[side].Name)
	}
	for _, spin := range g.Leads {
		s.Leads = append(s.Leads, spin.String())
	}
	for n := range g.Moves {
		s.Moves[n] = moveOf(g, n)
	}
	if secret, ok := g.Position().(engine.Secret); ok && g.SecretIsRevealed() {
		s.Field, _ = secret.Reveal()
	}
	return s
}

func moveOf(g *stored.Game, n int) Move {
	move := Move{Side: g.Game.Sides[g.At(n).Turn()].Name, Move: g.Notate(n), Position: positionText(g, n+1)}
	if spin := g.Spin(n); spin != (engine.Spin{}) {
		move.Spin = spin.String()
	}
	for _, piece := range g.ColoursShown(n) {
		move.Colours = append(move.Colours, g.Game.Sides[piece.Side].Name)
	}
	return move
}

// positionText is the position after n moves. It includes the game's secret only once the game is over.
func positionText(g *stored.Game, n int) string {
	if g.SecretIsRevealed() {
		return g.At(n).String()
	}
	return engine.Public(g.At(n)).String()
}

func encodeJSON(id int, g *stored.Game, _ []*stored.Game) ([]byte, error) {
	data, err := json.MarshalIndent(TranscriptOf(id, g), "", "  ")
	return append(data, '\n'), err
}
