package backgammon

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"parlour/engine"
	"parlour/engine/internal/net"
	"parlour/engine/internal/stages"
)

// atRandom lists the positions of some games of random play, with their last ones.
func atRandom(games int) (list []position) {
	random := rand.New(rand.NewPCG(1, 0))
	for range games {
		for p := Game.Starts[0]; ; {
			moves := p.Moves(engine.Spin{1 + random.IntN(6), 1 + random.IntN(6)})
			if len(moves) == 0 {
				break
			}
			p = moves[random.IntN(len(moves))].After
			list = append(list, p.(position))
		}
	}
	return list
}

func at(length, white, black int) engine.Match {
	m := engine.NewMatch(length)
	m.Score = [2]int{white, black}
	return m
}

// canHit overlooks, as shots does, that a hit may be barred by the duty to play both arrows.
func canHit(p position, arrows ...int) bool {
	return len(arrows) > 0 && slices.ContainsFunc(p.plays(0, arrows[0], nil), func(play stages.Play[position]) bool {
		return play.Steps[1].Kind == engine.Chore || canHit(play.After, arrows[1:]...)
	})
}

func TestShotsAreTheSpinsThatHit(t *testing.T) {
	for _, p := range atRandom(4) {
		var own, foe summary
		own.measure(&p.men[p.turn])
		foe.measure(&p.men[1-p.turn])
		want := 0
		for spin := range 36 {
			a, b := 1+spin/6, 1+spin%6
			if canHit(p, a, b) || canHit(p, b, a) || a == b && canHit(p, a, a, a, a) {
				want++
			}
		}
		if got, _, _ := own.shots(mirrored(foe.made), mirrored(foe.occupied&^foe.made)); got != want {
			t.Errorf("%v: %d shots, want %d", p, got, want)
		}
	}
}

func TestChancesArePossible(t *testing.T) {
	for _, p := range atRandom(20) {
		c := p.Chances(&net.Evaluator{Network: &network})
		for _, side := range []engine.Side{p.turn, 1 - p.turn} {
			ordered := slices.IsSorted([]int32{0, c[net.Backgammon], c[net.Gammon], c[net.Win], net.Certain})
			if !ordered || p.Loss(1-side) == 1 && c[net.Gammon] > 0 {
				t.Fatalf("%v: %v for %s", p, c, sides[side].Name)
			}
			c = c.Reversed()
		}
	}
}

func TestMatchEquitiesFavourTheLeader(t *testing.T) {
	table := matchEquities()
	for own := 1; own <= maxAway; own++ {
		if e := table.before[own][own]; max(e-matchWon/2, matchWon/2-e) > matchWon/10_000 {
			t.Errorf("with %d each to go the equity is %d", own, e)
		}
		for other := 2; other <= maxAway; other++ {
			if table.before[own][other] <= table.before[own][other-1] {
				t.Errorf("with %d to go, it is no better for the other to need %d than %d", own, other, other-1)
			}
		}
	}
	// In the Crawford game a gammon wins the match, and a plain win levels it.
	if got := 1000 * table.before[2][1] / matchWon; got != 309 && got != 310 {
		t.Errorf("the trailer by one wins %d in 1000, want 310", got)
	}
}

func TestCube(t *testing.T) {
	// White's last two men need one spin, and Black is sure to be off after it.
	lastSpin := func(a, b int) engine.Position {
		p := position{men: [2]menByPoint{{}, {0: 2}}}
		p.men[white][a-1]++
		p.men[white][b-1]++
		return p
	}
	crawford, blacks := at(7, 2, 6), at(7, 0, 0).Doubled(white)
	crawford.Crawford = true
	for _, c := range []struct {
		name         string
		position     engine.Position
		match        engine.Match
		double, take bool
	}{
		{"the start", Game.Starts[0], at(7, 0, 0), false, true},
		{"14 spins in 36", lastSpin(5, 3), at(7, 0, 0), false, true},
		{"23 spins in 36", lastSpin(4, 2), at(7, 0, 0), true, true},
		{"34 spins in 36", lastSpin(3, 1), at(7, 0, 0), true, false},
		{"26 spins in 36", lastSpin(2, 2), at(15, 0, 0), true, true},
		{"26 spins in 36, with two points each to go", lastSpin(2, 2), at(7, 5, 5), true, false},
		{"after the Crawford game", Game.Starts[0], at(7, 4, 6), true, true},
		{"a drop that costs nothing", Game.Starts[0], at(7, 5, 6), true, false},
		{"the Crawford game", lastSpin(3, 1), crawford, false, true},
		{"the other side's cube", lastSpin(3, 1), blacks, false, true},
		{"no match", lastSpin(3, 1), engine.Match{}, false, true},
		{"a match longer than the table", lastSpin(3, 1), at(99, 0, 0), true, false},
		{"too good", position{men: [2]menByPoint{{0: 2, 1: 2}, {11: 15}}}, at(7, 0, 0), false, false},
	} {
		got, err := Game.Cube(t.Context(), engine.Question{Position: c.position, Match: c.match, Level: 3})
		if want := (engine.CubeAction{Double: c.double, Take: c.take}); got != want || err != nil {
			t.Errorf("%s: got %+v, %v, want %+v", c.name, got, err, want)
		}
	}
}

func TestEveryLevelDropsALostGame(t *testing.T) {
	q := engine.Question{Position: position{men: [2]menByPoint{{0: 2}, {5: 9}}}, Match: at(7, 0, 0)}
	for q.Level = 1; q.Level <= 3; q.Level++ {
		for q.Seed = range 10 {
			if got, err := Game.Cube(t.Context(), q); got.Take || err != nil {
				t.Errorf("level %d, seed %d: got %+v, %v", q.Level, q.Seed, got, err)
			}
		}
	}
}

func TestCubeRefuses(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	ask := func(ctx context.Context, p engine.Position, level int) error {
		_, err := Game.Cube(ctx, engine.Question{Position: p, Match: at(7, 0, 0), Level: level})
		return err
	}
	if ask(t.Context(), Game.Starts[0], 4) == nil || ask(ended, Game.Starts[0], 3) == nil ||
		ask(t.Context(), position{men: [2]menByPoint{setUp, {}}}, 3) == nil {
		t.Error("it answered at level 4, or after its context or the game had ended")
	}
}

func TestGammonsCountOnlyInAMatch(t *testing.T) {
	// Black is off next turn. Only 8/6 4/off saves the gammon.
	q := engine.Question{Position: position{men: [2]menByPoint{{3: 4, 5: 10, 7: 1}, {0: 2}}}, Spin: engine.Spin{4, 2}, Level: 3}
	if ratings, err := Game.Rate(t.Context(), q); err != nil || slices.Max(ratings) != 0 {
		t.Errorf("in a single game: got %v, %v, want every move to lose", ratings, err)
	}
	q.Match = at(7, 0, 0)
	saved := func(m engine.Move) bool { return m.After.(position).Loss(white) == 1 }
	if m, err := Game.Choose(t.Context(), q); err != nil || !saved(m) {
		t.Errorf("got %s, %v, want a man off", q.Position.Notate(m), err)
	}
	ratings, err := Game.Rate(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	for i, m := range q.Position.Moves(q.Spin) {
		if saved(m) != (ratings[i] == slices.Max(ratings)) || ratings[i] <= 0 || ratings[i] >= 500 {
			t.Errorf("%s is rated %d among %v", q.Position.Notate(m), ratings[i], ratings)
		}
	}
}
