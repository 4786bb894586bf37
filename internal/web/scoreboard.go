package web

import (
	"cmp"
	"fmt"
	"time"

	"parlour/engine"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

// scoreboard is who plays, their clocks and their match. It has a topic of its own, "terms", because it changes every
// second.
type scoreboard struct {
	Players []playerRow `json:"players"`
	Match   string      `json:"match"`
	Choose  bool        `json:"choose"` // the players' page is on
}

type playerRow struct {
	Name    string `json:"name"`
	Colour  string `json:"colour"`
	Clock   string `json:"clock"`
	Running bool   `json:"running"`
	Note    string `json:"note,omitempty"` // that he is far, and perhaps away
}

func (s Source) tableName() string { return cmp.Or(s.currentConfig().Table.Name, "Parlour") }

// scoreboardOf lists the players only if somebody has a name or a clock, or is far.
func (s Source) scoreboardOf(v *overview.View) scoreboard {
	g, current := v.Mat.Game, situationOf(v)
	t := scoreboard{Players: []playerRow{}, Choose: s.playersPageIsOn()}
	if g == nil || v.Start == nil {
		return t
	}
	game := s.words().In(g).WithPlayers(current.Names)
	_, won := current.Match.Winner()
	if current.InPlay && current.Match.Length > 0 && !won {
		t.Match = game.Score(current.Match) + " " + game.Cube(current.Match)
	}
	if len(current.Names)+len(current.Clocks) == 0 && current.Far == nil {
		return t
	}
	for _, side := range houserules.Seated(g, v.Start) {
		p := playerRow{Name: cmp.Or(current.Names[side], capital(game.Side(side))), Colour: s.colour(g, side)}
		p.Clock, p.Running = clockOf(v, side)
		p.Note = s.whereaboutsOf(current.Far, side)
		t.Players = append(t.Players, p)
	}
	return t
}

// whereaboutsOf says if a side is far, and if its player is away. The game may be nil.
func (s Source) whereaboutsOf(g *situation.FarGame, side engine.Side) string {
	switch {
	case g == nil || !g.Plays(side):
		return ""
	case g.Guest && g.TablesSide() == engine.Nobody: // it has yet to learn which side is its own
		return ""
	case g.Presence[side] == far.Away && g.Status != far.Over:
		return s.words().Text(nil, "seat-far-away")
	}
	return s.words().Text(nil, "seat-far")
}

// clockOf returns a side's time left, as in "4:05", or "" if it has no clock.
func clockOf(v *overview.View, side engine.Side) (left string, running bool) {
	for _, c := range v.Situation.Clocks {
		if c.Side == side {
			return minutesAndSeconds(c.Left), c.Running
		}
	}
	return "", false
}

func minutesAndSeconds(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}
