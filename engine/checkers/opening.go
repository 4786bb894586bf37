package checkers

import (
	"math/rand/v2"
	"slices"
	"strings"

	"parlour/engine"
)

// opening is a position, and the moves that lead to it from the start.
type opening struct {
	after engine.Position
	moves string
}

// ThreeMoveOpening draws one of the 156 openings that the American Checker Federation plays, each with the same
// chance. It returns the position after the opening, and its moves, such as "11-15 23-19 8-11".
func ThreeMoveOpening(r *rand.Rand) (engine.Position, string) {
	deck := slices.DeleteFunc(openings(), func(o opening) bool {
		return slices.Contains(losesAMan, o.moves) || slices.Contains(barred, o.moves)
	})
	drawn := deck[r.IntN(len(deck))]
	return drawn.after, drawn.moves
}

// openings lists the 216 positions that three moves can reach. Where two orders of moves lead to one position, it
// keeps the first that it finds, and the lists below must spell the opening that way.
func openings() []opening {
	list := []opening{{after: Game.Starts[0]}}
	for range 3 {
		var longer []opening
		for _, o := range list {
			for _, m := range o.after.Moves(engine.Spin{}) {
				if !slices.ContainsFunc(longer, func(known opening) bool { return known.after == m.After }) {
					longer = append(longer, opening{m.After, strings.TrimSpace(o.moves + " " + o.after.Notate(m))})
				}
			}
		}
		list = longer
	}
	return list
}

// barred is the 18 openings that the Federation numbers among its 174 but does not play, because they are held to be
// lost. It writes three of them in another order: 9-14 22-18 12-16, 9-14 22-18 14-17 and 10-15 22-17 9-14.
var barred = []string{
	"9-13 21-17 10-14", "9-13 23-18 10-14", "9-13 24-19 10-15", "9-13 24-20 12-16", "12-16 22-18 9-14",
	"9-13 22-18 13-17", "9-14 23-19 10-15", "9-14 24-19 10-15", "10-14 24-19 11-15", "10-15 21-17 9-14",
	"9-14 22-17 10-15", "10-15 24-20 11-16", "11-15 21-17 10-14", "11-16 21-17 10-14", "11-16 22-18 10-15",
	"11-16 24-19 10-15", "12-16 23-18 9-14", "12-16 23-19 16x23",
}

// losesAMan is the 42 openings in which a man is lost by force. They are written out so that drawing an opening takes
// no search, and TestOpeningsThatLoseAMan checks them.
var losesAMan = []string{
	"9-13 22-18 5-9", "9-13 23-18 13-17", "9-13 23-19 12-16", "9-13 23-19 13-17", "9-13 24-19 12-16",
	"9-13 24-19 13-17", "9-13 24-20 13-17", "9-14 21-17 14x21", "9-14 22-17 14-18", "9-14 23-19 12-16",
	"9-14 24-19 14-18", "9-14 24-20 14-18", "10-14 21-17 14x21", "10-14 22-17 12-16", "10-14 22-18 14-17",
	"10-14 23-19 12-16", "10-14 23-19 14-17", "10-14 24-19 12-16", "10-14 24-19 14-17", "10-14 24-20 12-16",
	"10-14 24-20 14-17", "10-15 21-17 15-19", "10-15 23-18 15-19", "10-15 23-19 12-16", "11-15 21-17 12-16",
	"11-15 21-17 15-18", "11-15 22-17 12-16", "11-15 23-19 12-16", "11-15 23-19 15-18", "12-16 21-17 10-14",
	"12-16 21-17 10-15", "12-16 22-17 9-13", "12-16 22-17 9-14", "12-16 22-17 10-15", "12-16 22-18 10-15",
	"12-16 22-18 11-15", "12-16 23-18 10-14", "12-16 24-19 9-14", "12-16 24-19 10-15", "12-16 24-19 11-15",
	"12-16 24-20 9-14", "12-16 24-20 16-19",
}
