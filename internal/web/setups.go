package web

import (
	"slices"
	"strings"
	"sync"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/device/config"
	"parlour/internal/play/placement"
	"parlour/internal/workshop/drawing"
)

// offer is a game that the virtual table can lay out, or the reason why not.
type offer struct {
	Name    string  `json:"name"`
	Title   string  `json:"title"`
	Number  int     `json:"number"`
	Setups  []setup `json:"setups"`
	Refusal string  `json:"refusal,omitempty"`

	mat placement.Placement
}

func offersOf(c config.Config) []offer {
	var offers []offer
	for i, g := range games.All {
		if !c.Lists(g) {
			continue
		}
		mat, err := placement.Fit(g, c.Sizes())
		o := offer{Name: g.Name, Title: g.Title, Number: i + 1, Setups: allSetups()[i], mat: mat}
		if err != nil {
			o.Refusal = err.Error()
		}
		offers = append(offers, o)
	}
	return offers
}

// setup is a way to lay a game out that a player would choose from a list.
type setup struct {
	Name string `json:"name"`

	start engine.Position
	art   string
}

// allSetups are those of games.All. Finding them draws the board of every start.
var allSetups = sync.OnceValue(func() (all [][]setup) {
	for _, g := range games.All {
		all = append(all, setupsOf(g))
	}
	return all
})

// setupsOf lists a game's first start for each board and each choice of seats.
// The others differ only in where some pieces stand, which a hand can change.
func setupsOf(g *engine.Game) []setup {
	var setups []setup
	for _, start := range g.Starts {
		if indexOf(g, setups, start) < 0 {
			setups = append(setups, setup{seats(g, start), start, drawing.Board(g, start)})
		}
	}
	for i, s := range setups {
		if s.Name == "" {
			setups[i].Name = ownWords(s.start, setups)
		}
	}
	return setups
}

// indexOf finds the set-up with a start's board and seats, or returns -1.
func indexOf(g *engine.Game, setups []setup, start engine.Position) int {
	art := drawing.Board(g, start)
	return slices.IndexFunc(setups, func(s setup) bool { return s.art == art && seats(g, s.start) == seats(g, start) })
}

func seats(g *engine.Game, start engine.Position) string {
	var names []string
	if spinner, ok := start.(engine.Spinner); ok {
		for _, s := range spinner.Seated() {
			names = append(names, g.Sides[s].Name)
		}
	}
	return strings.Join(names, ", ")
}

// ownWords names a start by the words of its notation that are no list of cells
// and that some other set-up lacks, as in "fortress: centre".
func ownWords(start engine.Position, setups []setup) string {
	words := slices.DeleteFunc(strings.Fields(start.String()), func(word string) bool {
		lacks := func(s setup) bool { return !slices.Contains(strings.Fields(s.start.String()), word) }
		return strings.ContainsAny(word, "0123456789") || !slices.ContainsFunc(setups, lacks)
	})
	return strings.ReplaceAll(strings.Join(words, ", "), "=", ": ")
}
