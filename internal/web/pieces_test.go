package web

import (
	"maps"
	"slices"
	"testing"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/show/overview"
)

// felt is sensors that remember.
type felt map[string]hw.Magnet

func (f felt) Place(c hw.Cell, m hw.Magnet) { f[c.String()] = m }
func (f felt) Lift(c hw.Cell)               { delete(f, c.String()) }

func laid(v overview.View) (*pieces, felt) {
	f := felt{}
	p := &pieces{sensors: f}
	p.lay(v.Mat, v.Start, v.Position)
	return p, f
}

func (p *pieces) top(place string) token {
	for _, t := range slices.Backward(p.Tokens) {
		if t.Place == place {
			return t
		}
	}
	return token{}
}

func TestLayingAGameClearsTheLast(t *testing.T) {
	p, f := laid(playing("tousel", ""))
	for _, g := range games.All {
		v := playing(g.Name, "")
		for _, start := range g.Starts {
			p.lay(v.Mat, start, start)
			want := felt{}
			for _, standing := range v.Mat.Lay(start) {
				want.Place(standing.Sensor, standing.Magnet())
			}
			if !maps.Equal(f, want) || len(p.Tokens) != len(start.Pieces()) {
				t.Fatalf("%s: %d pieces, and the sensors feel %v", start, len(p.Tokens), f)
			}
		}
	}
}

func TestAResumedGameHasItsOtherPiecesInTheTrays(t *testing.T) {
	for _, c := range []struct {
		game, position string
		south, north   int
	}{
		{"checkers", "B:W21,22,K30:B1,K2", 9, 10},
		{"touche", "turn=white round=a1,c3 square=b5 last=b5 field=10111/10000/01101/00101/00011", 4, 5},
	} {
		if p, _ := laid(playing(c.game, c.position)); p.height(southTray) != c.south || p.height(northTray) != c.north {
			t.Errorf("%s: the trays hold %d and %d", c.game, p.height(southTray), p.height(northTray))
		}
	}
}

func TestASensorFeelsTheLowestPiece(t *testing.T) {
	p, f := laid(playing("touche", ""))
	square, round := p.top(northTray).ID, p.top(southTray).ID
	for i, step := range []struct {
		do   func() error
		want hw.Magnet
	}{
		{func() error { return p.put(square, "hall:c3") }, hw.Square},
		{func() error { return p.lift(square) }, hw.None},
		{func() error { return p.lift(round) }, hw.Square}, // the first drops back
		{func() error { return p.put(round, "hall:c3") }, hw.Square},
		{func() error { return p.put(square, "") }, hw.Round},
	} {
		if err := step.do(); err != nil || f["hall:c3"] != step.want {
			t.Fatalf("step %d: the sensor feels %v, want %v (%v)", i, f["hall:c3"], step.want, err)
		}
	}
	if p.top(northTray).ID != square {
		t.Error("the square pawn is not back in its tray")
	}
}

func TestAPointFillsItsCellsBeforeItStacks(t *testing.T) {
	p, f := laid(playing("backgammon", ""))
	p.put(p.top("reed:i3").ID, "reed:e4")
	if f["reed:e1"] == hw.None || f["reed:e4"] != hw.None {
		t.Error("a man did not go to the edge of an empty point")
	}
	p.put(p.top("reed:e1").ID, "reed:f3")
	if p.height("reed:f1") != 2 {
		t.Error("a sixth man is not on top of the first")
	}
	p.put(p.top("reed:f4").ID, "")
	if f["reed:f4"] == hw.None || p.height("reed:f1") != 1 {
		t.Error("five men do not cover five cells")
	}
}

func TestPiecesLookAsTheTableHasThem(t *testing.T) {
	v := playing("checkers", "W:W5:B28")
	p, _ := laid(v)
	from, to := sensorOf(v.Mat, 4), sensorOf(v.Mat, 0)
	p.put(p.top(from).ID, to)
	p.updateAppearance(v.Mat, playing("checkers", "B:WK1:B28").Position)
	if p.top(to).Mark != "K" {
		t.Errorf("the new king is %+v", p.top(to))
	}

	v = playing("checkers", "")
	p, _ = laid(v)
	v.Mat.Turned = true
	p.updateAppearance(v.Mat, v.Position)
	for _, standing := range v.Mat.Lay(v.Position) {
		if got := p.top(standing.Sensor.String()); got.Side != standing.Side {
			t.Fatalf("with the other end first, %+v has the wrong colour", got)
		}
	}
}
