package web

import (
	"strings"

	"parlour/engine"
	"parlour/internal/stored"
	"parlour/internal/table"
)

// view is the words beside the table, and the Indicator's arrows.
type view struct {
	State    table.State `json:"state"`
	Title    string      `json:"title"` // of the game, if any
	Headline string      `json:"headline"`
	Colour   string      `json:"colour,omitempty"` // of the side that the headline names
	Prompt   string      `json:"prompt"`
	Level    int         `json:"level"`
	Faults   []fault     `json:"faults"`
	Moves    []move      `json:"moves"`
	Spin     engine.Spin `json:"spin"`
	Left     [2]uint8    `json:"left"`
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
	words := view{
		State: v.State, Headline: headlines[v.State], Prompt: v.Prompt, Level: v.Level,
		Faults: faultsOf(v), Moves: s.movesOf(g, v.Moves), Spin: v.Spin, Left: v.Left,
	}
	if g == nil {
		return words
	}
	words.Title = g.Title
	switch {
	case v.State == table.Playing && g.Spins() && len(v.Moves) == 0:
		words.Headline = g.Title // the lead may be unsettled
	case v.State == table.Playing:
		turn := v.Position.Turn()
		words.Headline, words.Colour = whose(g.Sides[turn].Name)+" turn", s.colour(g, turn)
	case v.Winner != "":
		words.Headline = result(v.Winner)
	}
	return words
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
