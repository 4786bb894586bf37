package export

import (
	"encoding/json"
	"time"

	"parlour/engine"
	"parlour/internal/play/stored"
)

// Score is a game as anybody may be shown it, and the form of the JSON export.
type Score struct {
	Version  int               `json:"version"`
	ID       int               `json:"id"`
	Game     string            `json:"game"`
	Date     time.Time         `json:"date"`
	Computer Computer          `json:"computer,omitzero"`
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
	After int    `json:"after"` // so many moves
	Taken bool   `json:"taken"`
}

func inMatch(m *stored.Game) *InMatch {
	if m.Opening.Length == 0 {
		return nil
	}
	sides, o := m.Game.Sides, m.Opening
	in := &InMatch{
		Length: o.Length, Game: m.Number, Crawford: o.Crawford, Cube: m.Match().Cube, Points: m.Points,
		Before: map[string]int{sides[0].Name: o.Score[0], sides[1].Name: o.Score[1]},
	}
	for _, d := range m.Doubles {
		in.Doubles = append(in.Doubles, Double{sides[m.At(d.Before).Turn()].Name, d.Before, d.Taken})
	}
	return in
}

// Move is one turn of a Score.
type Move struct {
	Side     string   `json:"side"`
	Spin     string   `json:"spin,omitempty"`
	Move     string   `json:"move"`
	Colours  []string `json:"colours,omitempty"`
	Position string   `json:"position"`
}

// ScoreOf describes the game with this number.
func ScoreOf(id int, m *stored.Game) Score {
	s := Score{
		Version: 1, ID: id, Game: m.Game.Name, Date: m.Date,
		Start: shown(m, 0), Moves: make([]Move, len(m.Moves)), Position: shown(m, len(m.Moves)),
		Winner: m.Winner, Reason: m.Reason(), Players: map[string]string{}, Rules: m.Rules.Fields(), Match: inMatch(m),
	}
	for side, name := range m.Names {
		s.Players[m.Game.Sides[side].Name] = name
	}
	if s.Computer.Level = m.Level; m.Level > 0 {
		for _, side := range m.Computer {
			s.Computer.Sides = append(s.Computer.Sides, m.Game.Sides[side].Name)
		}
	}
	for _, spin := range m.Leads {
		s.Leads = append(s.Leads, spin.String())
	}
	for n := range m.Moves {
		s.Moves[n] = moveOf(m, n)
	}
	if secret, ok := m.Position().(engine.Secret); ok && m.Over() {
		s.Field, _ = secret.Reveal()
	}
	return s
}

func moveOf(m *stored.Game, n int) Move {
	move := Move{Side: m.Game.Sides[m.At(n).Turn()].Name, Move: m.Notate(n), Position: shown(m, n+1)}
	if spin := m.Spin(n); spin != (engine.Spin{}) {
		move.Spin = spin.String()
	}
	if secret, ok := m.At(n).(engine.Secret); ok {
		for _, piece := range secret.Landings(m.Moves[n]) {
			move.Colours = append(move.Colours, m.Game.Sides[piece.Side].Name)
		}
	}
	return move
}

// shown is the position after n moves, with its secret only once the game is over.
func shown(m *stored.Game, n int) string {
	if m.Over() {
		return m.At(n).String()
	}
	return engine.Public(m.At(n)).String()
}

func encodeJSON(id int, m *stored.Game, _ []*stored.Game) ([]byte, error) {
	data, err := json.MarshalIndent(ScoreOf(id, m), "", "  ")
	return append(data, '\n'), err
}
