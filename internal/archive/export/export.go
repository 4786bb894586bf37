// Package export writes a game for other programs: PDN for Checkers, .mat for
// Backgammon and JSON for every game. Moves that were taken back are left out,
// and so is a game's secret until it is over.
package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"parlour/engine"
	"parlour/internal/play/stored"
)

type format struct {
	name   string // also the ending of a file's name
	game   string // the only one that it suits, or empty for all
	encode func(id int, g *stored.Game, match []*stored.Game) ([]byte, error)
}

var formats = []format{
	{"pdn", "checkers", encodePDN},
	{"mat", "backgammon", encodeMat},
	{"json", "", encodeJSON},
}

func (f format) suits(g *engine.Game) bool { return f.game == "" || f.game == g.Name }

// Formats names the formats that suit a game, its natural one first.
func Formats(g *engine.Game) []string {
	var names []string
	for _, f := range formats {
		if f.suits(g) {
			names = append(names, f.name)
		}
	}
	return names
}

// Write writes game g, whose number is id, in the named format. A format that can hold a match gets all the games in
// match, if there are any. If the format does not suit the game, Write fails before it has written anything.
func Write(w io.Writer, name string, id int, g *stored.Game, match ...*stored.Game) error {
	i := slices.IndexFunc(formats, func(f format) bool { return f.name == name && f.suits(g.Game) })
	if i < 0 {
		return fmt.Errorf("%s cannot be written as %.20q: choose %s", g.Game.Title, name, strings.Join(Formats(g.Game), " or "))
	}
	if len(match) == 0 {
		match = []*stored.Game{g}
	}
	data, err := formats[i].encode(id, g, match)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// player names whoever plays a side.
func player(g *stored.Game, side engine.Side) string {
	if g.Level > 0 && slices.Contains(g.Computer, side) {
		return fmt.Sprint("Parlour level ", g.Level)
	}
	name := g.Game.Sides[side].Name
	return cmp.Or(g.Names[side], strings.ToUpper(name[:1])+name[1:])
}

// winner is the side that won, or engine.Nobody.
func winner(g *stored.Game) engine.Side {
	return engine.Side(slices.IndexFunc(g.Game.Sides, func(p engine.Player) bool { return p.Name == g.Winner }))
}
