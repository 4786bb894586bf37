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

// gameOption is a game that the virtual table can lay out, or the reason why not.
type gameOption struct {
	Name    string  `json:"name"`
	Title   string  `json:"title"`
	Number  int     `json:"number"`
	Setups  []setup `json:"setups"`
	Refusal string  `json:"refusal,omitempty"`

	mat placement.Placement
}

// gameOptionsOf lists the games that the settings allow, including any that do not fit the table.
func gameOptionsOf(c config.Config) []gameOption {
	var options []gameOption
	for i, g := range games.All {
		if !c.Enables(g) {
			continue
		}
		mat, err := placement.Fit(g, c.Sizes())
		o := gameOption{Name: g.Name, Title: g.Title, Number: i + 1, Setups: allSetups()[i], mat: mat}
		if err != nil {
			o.Refusal = err.Error()
		}
		options = append(options, o)
	}
	return options
}

// setup is a way to lay a game out that a player would choose from a list.
type setup struct {
	Name string `json:"name"`

	start engine.Position
	art   string
}

// allSetups lists the set-ups of each of games.All. It is worked out only once, because that draws the board of every
// start.
var allSetups = sync.OnceValue(func() (all [][]setup) {
	for _, g := range games.All {
		all = append(all, setupsOf(g))
	}
	return all
})

// setupsOf lists one start for each printed board and each choice of sides. A game's other starts differ only in where
// some pieces stand, which the visitor can change by hand.
func setupsOf(g *engine.Game) []setup {
	var setups []setup
	for _, start := range g.Starts {
		if setupIndex(g, setups, start) < 0 {
			setups = append(setups, setup{seatedSides(g, start), start, drawing.Board(g, start)})
		}
	}
	for i, s := range setups {
		if s.Name == "" {
			setups[i].Name = distinguishingWords(s.start, setups)
		}
	}
	return setups
}

// setupIndex finds the set-up with the same board and sides as a start, or returns -1.
func setupIndex(g *engine.Game, setups []setup, start engine.Position) int {
	art, sides := drawing.Board(g, start), seatedSides(g, start)
	return slices.IndexFunc(setups, func(s setup) bool { return s.art == art && seatedSides(g, s.start) == sides })
}

// seatedSides names the sides that take part in a game with spins, as in "white, black". For any other game it is "".
func seatedSides(g *engine.Game, start engine.Position) string {
	var names []string
	if spinner, ok := start.(engine.Spinner); ok {
		for _, s := range spinner.Seated() {
			names = append(names, g.Sides[s].Name)
		}
	}
	return strings.Join(names, ", ")
}

// distinguishingWords names a start by the words of its notation that some other set-up lacks, as in
// "fortress: centre". Words with digits are lists of cells, and are left out.
func distinguishingWords(start engine.Position, setups []setup) string {
	var words []string
	for word := range strings.FieldsSeq(start.String()) {
		lacksWord := func(s setup) bool { return !slices.Contains(strings.Fields(s.start.String()), word) }
		if !strings.ContainsAny(word, "0123456789") && slices.ContainsFunc(setups, lacksWord) {
			words = append(words, word)
		}
	}
	return strings.ReplaceAll(strings.Join(words, ", "), "=", ": ")
}
