package table

import (
	"slices"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/situation"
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
	p.arrange(matOf("backgammon"), matOf("backgammon").Game.Starts[0])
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
	p.arrange(matOf("checkers"), matOf("checkers").Game.Starts[0])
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
	for _, pending := range slices.Backward(playables) {
		p.arrange(pending.Placement, pending.Game.Starts[0])
		p.push(hw.Next)
		p.push(hw.Back)
		p.wait(time.Hour)
	}
	if len(p.store.all) > 0 || p.State() != situation.StateReady || p.View().Level != 0 {
		t.Errorf("%d writes, and the table is %s at level %d", len(p.store.all), p.State(), p.View().Level)
	}
}

func TestAMismatchBeepsOnce(t *testing.T) {
	p := newParlour(t)
	p.opening("touche")
	p.wait(time.Second)
	p.set(cell("hall:c3"), hw.Square)
	if p.wait(30 * time.Second); p.beeps != 1 {
		t.Errorf("%d beeps", p.beeps)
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
		p.arrange(matOf("touche"), matOf("touche").Game.Starts[0])
	}
	if len(fields) != 20 {
		t.Errorf("20 games had %d fields", len(fields))
	}
}

func TestBackAfterAWinWhileTheDiskWrites(t *testing.T) {
	p, mat := newParlour(t), matOf("checkers")
	position, _ := mat.Game.Parse("B:W18:B15")
	p.arrange(mat, position)
	p.start("checkers", position)
	p.make(mat, position, engine.Spin{}, position.Moves(engine.Spin{})[0])
	if p.wait(2 * time.Second); p.State() != situation.StateOver {
		t.Fatal("the table is", p.State())
	}
	p.store.slow = true
	if p.push(hw.Back); p.State() != situation.StateOver || p.count("takeback") > 0 {
		t.Errorf("before the take-back is saved, the table is %s", p.State())
	}
	p.store.slow = false
	if p.wait(50 * time.Millisecond); p.State() != situation.StatePlaying || p.View().Winner != "" {
		t.Errorf("the table is %s, and the winner %q", p.State(), p.View().Winner)
	}
}
