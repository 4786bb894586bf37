package web

import (
	"cmp"
	"fmt"
	"time"

	"parlour/engine"
	"parlour/internal/play/houserules"
	"parlour/internal/show/overview"
)

// terms is who plays, their clocks and their match. It is a topic of its own, as it
// changes every second.
type terms struct {
	Players []seated `json:"players"`
	Match   string   `json:"match"`
	Choose  bool     `json:"choose"` // the players' page is on
}

type seated struct {
	Name    string `json:"name"`
	Colour  string `json:"colour"`
	Clock   string `json:"clock"`
	Running bool   `json:"running"`
}

func (s Source) name() string { return cmp.Or(s.current().Table.Name, "Parlour") }

func (s Source) termsOf(v *overview.View) terms {
	g, now := v.Mat.Game, situationOf(v)
	t := terms{Players: []seated{}, Choose: s.current().Table.PlayersPage}
	if g == nil || v.Start == nil {
		return t
	}
	game := s.words().In(g)
	if _, won := now.Match.Winner(); now.Match.Length > 0 && !won && now.InPlay {
		t.Match = game.Score(now.Match) + " " + game.Cube(now.Match)
	}
	if len(now.Names)+len(now.Clocks) == 0 {
		return t
	}
	for _, side := range houserules.Seated(g, v.Start) {
		p := seated{Name: cmp.Or(now.Names[side], capital(game.Side(side))), Colour: s.colour(g, side)}
		p.Clock, p.Running = clockOf(v, side)
		t.Players = append(t.Players, p)
	}
	return t
}

func clockOf(v *overview.View, side engine.Side) (face string, running bool) {
	for _, c := range v.Situation.Clocks {
		if c.Side == side {
			return fmt.Sprintf("%d:%02d", c.Left/time.Minute, c.Left%time.Minute/time.Second), c.Running
		}
	}
	return "", false
}
