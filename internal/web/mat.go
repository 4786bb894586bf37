package web

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
)

// mat is what a page draws under the pieces, with the words that go with it.
type mat struct {
	Game   string   `json:"game"`
	Title  string   `json:"title"`
	Goal   string   `json:"goal"`
	Rules  []string `json:"rules"`
	Sides  []side   `json:"sides"`
	Clear  bool     `json:"clear"` // pieces have no colour but the light under them
	Spins  bool     `json:"spins"`
	Boards []board  `json:"boards"`
	Setup  int      `json:"setup"` // which of the game's set-ups the virtual table laid out
}

type side struct {
	Name  string `json:"name"`
	Paint string `json:"paint"`
	Glow  string `json:"glow"`
}

// board is a rectangle of sensors.
type board struct {
	Files     int             `json:"files"`
	Ranks     int             `json:"ranks"`
	Cells     []string        `json:"cells"` // rank by rank from the south-west
	FileNames []string        `json:"fileNames"`
	RankNames []string        `json:"rankNames"`
	Places    []string        `json:"places"` // what the mat calls each cell, if anything
	Numbers   []printedNumber `json:"numbers"`
	Art       string          `json:"art"` // an SVG fragment; none on a bare board
	Turned    bool            `json:"turned"`
}

// matOf describes the mat of a game that began at start. With no game, it has no boards.
func (s Source) matOf(p placement.Placement, start engine.Position) mat {
	g := p.Game
	if g == nil {
		return mat{Rules: []string{}, Sides: []side{}, Boards: []board{}}
	}
	b := boardOf(p.Corner, hw.Size{Files: g.Board.Files, Ranks: g.Board.Ranks})
	if p.Turned {
		b.rotate()
	}
	b.Art, b.Numbers = artOf(g, engine.Public(start), p.Turned)
	for i, name := range b.Cells {
		sensor, _ := hw.ParseCell(name)
		b.Places[i] = s.placeOver(p, sensor)
	}
	m := mat{
		Game: g.Name, Title: g.Title, Goal: g.Goal, Rules: g.Rules,
		Clear: g.Board.Shapes, Spins: g.Spins(), Boards: []board{b},
	}
	for i, player := range g.Sides {
		m.Sides = append(m.Sides, side{player.Name, hex(player.Paint), s.glow(g, engine.Side(i))})
	}
	return m
}

// bareMat is every sensor of the table, with no game on it.
func (s Source) bareMat() mat {
	m := s.matOf(placement.Placement{}, nil)
	m.Clear = true
	for name, size := range s.Config.Sizes() {
		if size != (hw.Size{}) {
			m.Boards = append(m.Boards, boardOf(hw.Cell{Board: hw.Board(name)}, size))
		}
	}
	return m
}

// boardOf describes a bare rectangle of sensors, given its south-west corner.
func boardOf(corner hw.Cell, size hw.Size) board {
	b := board{Files: size.Files, Ranks: size.Ranks, Cells: cellNames(corner, size), Numbers: []printedNumber{}}
	b.Places = make([]string, len(b.Cells))
	for file := range size.Files {
		b.FileNames = append(b.FileNames, string(rune('a'+file)))
	}
	for rank := range size.Ranks {
		b.RankNames = append(b.RankNames, strconv.Itoa(rank+1))
	}
	return b
}

// rotate labels the board for a game whose first side plays from the far end.
func (b *board) rotate() {
	b.Turned = true
	slices.Reverse(b.FileNames)
	slices.Reverse(b.RankNames)
}

func cellNames(corner hw.Cell, size hw.Size) []string {
	var names []string
	for rank := range size.Ranks {
		for file := range size.Files {
			names = append(names, hw.Cell{Board: corner.Board, File: corner.File + file, Rank: corner.Rank + rank}.String())
		}
	}
	return names
}

// glow is the colour of the light under a side's pieces.
func (s Source) glow(g *engine.Game, side engine.Side) string {
	c := s.Config.Glow(g, side)
	return hex(color.RGBA{R: c.R, G: c.G, B: c.B})
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
