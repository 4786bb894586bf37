package web

import (
	"math"
	"slices"

	"parlour/engine"
	"parlour/internal/play/placement"
	"parlour/internal/show/words"
)

// viewpoint is a game's board as one side sees it from his seat: his own edge is at the bottom. Its places are named
// like sensors, but have nothing to do with where the mat lies on the host.
type viewpoint struct {
	placement.Placement              // of the game, or of a copy whose board has been given a quarter turn
	game                *engine.Game // the game itself, which has the right names for its spots
	side                engine.Side
}

func viewpointOf(g *engine.Game, side engine.Side) viewpoint {
	seat := g.Sides[side].Seat
	v := viewpoint{Placement: placement.Placement{Game: g, Turned: seat >= engine.North}, game: g, side: side}
	if v.isSideways() {
		v.Game = quarterTurned(g)
	}
	return v
}

func (v viewpoint) isSideways() bool {
	seat := v.game.Sides[v.side].Seat
	return seat == engine.West || seat == engine.East
}

// quarterTurned is a game on a square board, with that board's west edge brought round to the south.
func quarterTurned(g *engine.Game) *engine.Game {
	turned := *g
	turned.Board.Spots = nil
	for _, cells := range g.Board.Spots {
		cells = slices.Clone(cells)
		for i, c := range cells {
			cells[i] = engine.Cell{File: g.Board.Ranks - 1 - c.Rank, Rank: c.File}
		}
		turned.Board.Spots = append(turned.Board.Spots, cells)
	}
	turned.Board.Art = func(start engine.Position) (figures []engine.Figure) {
		for _, f := range g.Board.Art(start) {
			figures = append(figures, quarterTurnedFigure(f, float64(g.Board.Ranks)))
		}
		return figures
	}
	return &turned
}

// quarterTurnedFigure turns a figure with its board. A label stays upright, so it keeps its place within its cell.
func quarterTurnedFigure(f engine.Figure, size float64) engine.Figure {
	f.Points = slices.Clone(f.Points)
	for i, p := range f.Points {
		anchor := p
		if f.Text != "" {
			anchor = engine.Point{X: math.Floor(p.X) + 0.5, Y: math.Floor(p.Y) + 0.5}
		}
		f.Points[i] = engine.Point{X: size - anchor.Y + (p.X - anchor.X), Y: anchor.X + (p.Y - anchor.Y)}
	}
	return f
}

// farMat is a mat for the far player's page.
type farMat struct {
	mat
	Key      string `json:"key"`
	Sideways bool   `json:"sideways"`
	NoTrays  bool   `json:"noTrays"` // no piece of the game waits off the board, so a phone can use the room
}

func (s Source) farMatOf(v viewpoint, start engine.Position) *farMat {
	_, usesTrays := start.(engine.Counter)
	m := &farMat{mat: s.matOf(v.Placement, start), Sideways: v.isSideways(), NoTrays: !usesTrays}
	b := &m.Boards[0]
	if m.Sideways {
		b.FileNames, b.RankNames = b.RankNames, b.FileNames
		slices.Reverse(b.FileNames)
	}
	for spot := range engine.Spot(len(v.game.Board.Spots)) {
		for _, place := range v.placesOf(spot) {
			b.Places[slices.Index(b.Cells, place)] = s.words().In(v.game).Place(spot, v.side)
		}
	}
	b.Numbers = slices.DeleteFunc(b.Numbers, v.isAnothersNumber)
	return m
}

// isAnothersNumber reports whether a number is only another side's for its spot, as half of Backgammon's are. On a
// phone, to repeat them all would hide the pieces.
func (v viewpoint) isAnothersNumber(n printedNumber) bool {
	b := &v.Game.Board
	spot := words.SpotOf(b, engine.Cell{File: int(n.X), Rank: int(float64(b.Ranks) - n.Y)})
	return spot != engine.Off && b.Label != nil && b.Label(spot, v.side).Name != n.Text
}

// placesOf lists the places of a spot. Off is the side's own tray.
func (v viewpoint) placesOf(spot engine.Spot) (places []string) {
	if spot == engine.Off {
		return []string{southTray}
	}
	for _, sensor := range v.Sensors(v.Game.Board.Spots[spot]) {
		places = append(places, sensor.String())
	}
	return places
}
