package table

import (
	"slices"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/leds"
)

func cell(name string) hw.Cell {
	c, _ := hw.ParseCell(name)
	return c
}

func TestAColourWaitsForTheDisk(t *testing.T) {
	p := newParlour(t)
	p.store.slow = true
	p.set(cell("hall:c1"), hw.Round)
	p.wait(600 * time.Millisecond)
	if p.store.unsaved == 0 || len(p.events) > 0 || p.colour("hall:c1") != leds.MayLand.Colour || len(p.View().Moves) > 0 {
		t.Fatalf("with %d records unsaved, the table shows %v and tells %v", p.store.unsaved, p.colour("hall:c1"), p.events)
	}
	p.store.slow = false
	p.wait(10 * time.Millisecond)
	if p.count("move") != 1 || p.count("fault") != 0 || p.colour("hall:c1") == leds.MayLand.Colour {
		t.Errorf("once it is saved, the table shows %v and tells %v", p.colour("hall:c1"), p.events)
	}
}

func TestASpinWaitsForTheDiskButNotForLong(t *testing.T) {
	p := newParlour(t, engine.Spin{6, 5})
	p.arrange(offer("backgammon"), offer("backgammon").Game.Starts[0])
	p.store.slow = true
	p.push(hw.OK)
	if p.wait(200 * time.Millisecond); p.count("spin") > 0 || p.Scene().Ring.Arrows != [2]int{} {
		t.Fatal("the spin shows before it is saved")
	}
	if p.wait(100 * time.Millisecond); p.Scene().Ring.Arrows != [2]int{6, 5} || p.count("fault") != 1 {
		t.Fatalf("play should go on, with a fault: %v", p.events)
	}
	p.store.slow = false
	if p.wait(100 * time.Millisecond); p.count("mended") != 1 {
		t.Errorf("the fault should end when the disk catches up: %v", p.events)
	}
}

func TestALiftNeverWaitsForTheDisk(t *testing.T) {
	p := newParlour(t)
	p.arrange(offer("checkers"), offer("checkers").Game.Starts[0])
	p.store.slow = true
	p.opening("checkers")
	p.wait(450 * time.Millisecond)
	p.set(cell("reed:g4"), hw.None)
	if p.store.unsaved == 0 || p.count("move") > 0 || p.colour("reed:h5") != leds.MayLand.Colour {
		t.Errorf("the landing shows %v, after %v", p.colour("reed:h5"), p.events)
	}
}

func TestAFullDiskStopsNoGame(t *testing.T) {
	p := newParlour(t)
	p.store.err = errFull
	p.opening("touche")
	if p.wait(450 * time.Millisecond); p.count("move") != 1 || p.count("fault") != 1 || p.Situation().Faults[0].Area != hw.StorageArea {
		t.Errorf("%v", p.events)
	}
}

func TestNothingIsStoredUntilAMove(t *testing.T) {
	p := newParlour(t)
	for _, o := range slices.Backward(offers) {
		p.arrange(o.Placement, o.Game.Starts[0])
		p.push(hw.Next)
		p.push(hw.Back)
		p.wait(time.Hour)
	}
	if p.store.writes > 0 || p.State() != Ready || p.View().Level != 0 {
		t.Errorf("%d writes, and the table is %s at level %d", p.store.writes, p.State(), p.View().Level)
	}
}

func TestAMismatchBeepsOnce(t *testing.T) {
	p := newParlour(t)
	p.opening("touche")
	p.wait(time.Second)
	p.set(cell("hall:c3"), hw.Square)
	beeps, was := 0, false
	for range 600 {
		if p.wait(50 * time.Millisecond); p.Beeping() && !was {
			beeps++
		}
		was = p.Beeping()
	}
	if beeps != 1 {
		t.Errorf("%d beeps", beeps)
	}
}

// TestTheIndicatorIsFair tests the 36 spins, and pairs of spins one after the
// other, against chi-squared at the 0.1% level.
func TestTheIndicatorIsFair(t *testing.T) {
	const spins = 260_000
	index := func(s engine.Spin) int { return 6*(s[0]-1) + s[1] - 1 }
	singles, pairs := make([]float64, 36), make([]float64, 36*36)
	chance := NewChance(2026, nil)
	for range spins / 2 {
		a, b := index(chance.spin()), index(chance.spin())
		singles[a]++
		singles[b]++
		pairs[36*a+b]++
	}
	for _, c := range []struct {
		counts       []float64
		total, limit float64
	}{{singles, spins, 66.6}, {pairs, spins / 2, 1458}} {
		var chi2 float64
		expected := c.total / float64(len(c.counts))
		for _, n := range c.counts {
			chi2 += (n - expected) * (n - expected) / expected
		}
		if t.Logf("chi-squared over %d outcomes: %.1f", len(c.counts), chi2); chi2 > c.limit {
			t.Errorf("that is above %v", c.limit)
		}
	}
}

func TestEachGameHasAFreshField(t *testing.T) {
	p, fields := newParlour(t), map[string]bool{}
	for range 20 {
		p.opening("touche")
		p.wait(time.Second)
		p.hold(hw.Back)
		p.push(hw.OK)
		fields[p.events[len(p.events)-1].Field] = true
		p.arrange(offer("touche"), offer("touche").Game.Starts[0])
	}
	if len(fields) != 20 {
		t.Errorf("20 games had %d fields", len(fields))
	}
}

func TestBackAfterAWinWhileTheDiskWrites(t *testing.T) {
	p, mat := newParlour(t), offer("checkers")
	position, _ := mat.Game.Parse("B:W18:B15")
	p.arrange(mat, position)
	p.Start(mat, position)
	p.make(mat, position, engine.Spin{}, position.Moves(engine.Spin{})[0])
	if p.wait(2 * time.Second); p.State() != Over {
		t.Fatal("the table is", p.State())
	}
	p.store.slow = true
	if p.push(hw.Back); p.State() != Playing || p.View().Winner != "" {
		t.Errorf("the table is %s, and the winner %q", p.State(), p.View().Winner)
	}
}
