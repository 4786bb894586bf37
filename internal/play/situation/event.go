package situation

import "time"

// Event is something that happened, as programs are told of it. Its kinds and
// fields are promised; docs/events.md lists them.
type Event struct {
	T     float64 `json:"t"`
	Event string  `json:"event"`

	Game     string         `json:"game,omitzero"`
	Side     string         `json:"side,omitzero"`
	Arrows   []int          `json:"arrows,omitzero"`
	Lead     bool           `json:"lead,omitzero"`
	Move     string         `json:"move,omitzero"`
	Position string         `json:"position,omitzero"`
	Colours  []string       `json:"colours,omitzero"`
	Unfelt   []string       `json:"unfelt,omitzero"`
	Options  []string       `json:"options,omitzero"`
	Lift     []string       `json:"lift,omitzero"`
	Place    []string       `json:"place,omitzero"`
	Winner   string         `json:"winner,omitzero"`
	Reason   string         `json:"reason,omitzero"`
	Cube     int            `json:"cube,omitzero"`
	Points   int            `json:"points,omitzero"`
	Score    map[string]int `json:"score,omitzero"`
	Field    string         `json:"field,omitzero"`
	Code     string         `json:"code,omitzero"`
	Text     string         `json:"text,omitzero"`
	Part     string         `json:"part,omitzero"`
	Message  string         `json:"message,omitzero"`

	Lit map[string]string `json:"lit,omitzero"`
}

// Seconds is a time as events give it, to the millisecond.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }
