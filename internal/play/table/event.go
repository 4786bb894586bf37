package table

import (
	"time"

	"parlour/engine"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
)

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

func (t *Table) emit(e Event) {
	e.T = Seconds(t.now)
	t.Emit(e)
}

// event tells where a game stands.
func (g *game) event(kind string) Event {
	e := Event{Event: kind, Game: g.Game.Name, Position: engine.Public(g.Position()).String()}
	if spin := g.spin(); spin != (engine.Spin{}) {
		e.Arrows = spin[:]
	}
	return e
}

// callMismatch calls a mismatch.
func (t *Table) callMismatch(r *refereed) {
	guide := r.referee.Guide(nil)
	if t.mismatched = r.referee; guide.Need == referee.NeedArrows { // no piece is out of place
		guide.Lift, guide.Place = nil, nil
	}
	t.tell(Event{Event: "mismatch", Reason: string(r.referee.Reason()), Lift: names(r.mat, guide.Lift), Place: names(r.mat, guide.Place)}, nil)
	if t.Sound {
		t.quietAt = t.now + beepTime
	}
}

// restored closes any mismatch: it is mended, or no longer matters.
func (t *Table) restored() {
	if t.mismatched != nil {
		t.mismatched = nil
		t.tell(Event{Event: "restored"}, nil)
	}
}

// names names the sensors under cells. It is never nil, so an event has the list.
func names(mat placement.Placement, cells []engine.Cell) []string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = mat.Sensor(c).String()
	}
	return names
}
