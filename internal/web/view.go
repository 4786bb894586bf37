package web

import (
	"strings"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/situation"
	"parlour/internal/stored"
	"parlour/internal/table"
	"parlour/internal/words"
)

// view is the words beside the table, and the Indicator's arrows.
type view struct {
	State    table.State        `json:"state"`
	Title    string             `json:"title"` // of the game, if any
	Headline string             `json:"headline"`
	Colour   string             `json:"colour,omitempty"` // of the side that the headline names
	Prompt   string             `json:"prompt"`
	Code     situation.Code     `json:"code"`
	Buttons  map[string]caption `json:"buttons"`
	Level    int                `json:"level"`
	Faults   []fault            `json:"faults"`
	Moves    []move             `json:"moves"`
	Spin     engine.Spin        `json:"spin"`
	Left     [2]uint8           `json:"left"`
}

// caption says what a button would do now.
type caption struct {
	Press string `json:"press"`
	Hold  string `json:"hold"`
}

type fault struct {
	Part    string `json:"part"`
	Message string `json:"message"`
}

type move struct {
	Side   string `json:"side"`
	Colour string `json:"colour"`
	Spin   string `json:"spin,omitempty"`
	Move   string `json:"move"`
}

var headlines = map[table.State]string{
	table.Idle:    "Ready for a game",
	table.Ready:   "Ready to begin",
	table.Parked:  "A game is waiting",
	table.Faulty:  "A part does not answer",
	table.Testing: "Sensor test",
}

func (s Source) viewOf(v *table.View) view {
	g := v.Mat.Game
	shown := view{
		State: v.State, Headline: headlines[v.State], Prompt: v.Prompt, Level: v.Level,
		Faults: faultsOf(v), Moves: s.movesOf(g, v.Moves), Spin: v.Spin, Left: v.Left,
	}
	if shown.Buttons = map[string]caption{}; v.Situation != nil {
		shown.Code = v.Situation.Code
		for i, b := range v.Situation.Buttons {
			shown.Buttons[hw.Button(i).String()] = caption{words.Caption(b.Press), words.Caption(b.Hold)}
		}
	}
	if g == nil {
		return shown
	}
	shown.Title = g.Title
	switch {
	case v.State == table.Playing && g.Spins() && len(v.Moves) == 0:
		shown.Headline = g.Title // the lead may be unsettled
	case v.State == table.Playing:
		turn := v.Position.Turn()
		shown.Headline, shown.Colour = whose(g.Sides[turn].Name)+" turn", s.colour(g, turn)
	case v.Winner != "":
		shown.Headline = result(v.Winner)
	}
	return shown
}

func faultsOf(v *table.View) []fault {
	faults := []fault{}
	for _, f := range v.Faults {
		faults = append(faults, fault{f.Part, f.Message})
	}
	return faults
}

func (s Source) movesOf(g *engine.Game, played []table.Played) []move {
	moves := make([]move, len(played))
	for i, p := range played {
		moves[i] = move{Side: g.Sides[p.Side].Name, Colour: s.colour(g, p.Side), Move: p.Move}
		if p.Spin != (engine.Spin{}) {
			moves[i].Spin = p.Spin.String()
		}
	}
	return moves
}

// colour is what a side's pieces look like.
func (s Source) colour(g *engine.Game, side engine.Side) string {
	if g.Board.Shapes {
		return s.glow(g, side)
	}
	return hex(g.Sides[side].Paint)
}

func whose(side string) string {
	if strings.HasSuffix(side, "s") {
		return capital(side) + "’"
	}
	return capital(side) + "’s"
}

func result(winner string) string {
	switch winner {
	case stored.Draw:
		return "Drawn"
	case stored.Unfinished:
		return "Unfinished"
	}
	return "Won by " + capital(winner)
}

// capital is for text that begins in ASCII.
func capital(name string) string {
	first := min(1, len(name))
	return strings.ToUpper(name[:first]) + name[first:]
}
