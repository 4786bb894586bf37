package main

import (
	"context"
	"strings"
	"testing"

	"parlour/engine"
	"parlour/engine/backgammon"
)

func TestDropsEndGamesExceptTheCrawfordGame(t *testing.T) {
	always := func(action engine.CubeAction) *player {
		cube := func(context.Context, engine.Question) (engine.CubeAction, error) { return action, nil }
		return &player{choose: chooseAtRandom, cube: cube}
	}
	players := [2]*player{always(engine.CubeAction{Double: true}), always(engine.CubeAction{})}
	for n := range 2 {
		m, err := playMatch(t.Context(), backgammon.Game, players, 3, 1, n)
		if err != nil {
			t.Fatal(err)
		}
		games := strings.Split(string(m.record.text), " Game ")[1:]
		if len(games) < 3 || m.Score[m.first] < 2 {
			t.Fatalf("the score is %v after\n%s", m.Score, m.record.text)
		}
		for i, game := range games[:3] {
			if strings.Contains(game, "Drops") != (i < 2) {
				t.Errorf("game %s", game)
			}
		}
	}
}

func TestErrorRatePoolsDecisions(t *testing.T) {
	got := errorRate([]mistakes{{100, 0.9}, {300, 1.5}})
	if want := "error rate 6.0 ± 2.9 in 400 decisions: Expert"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
