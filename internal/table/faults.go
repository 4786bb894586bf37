package table

import (
	"fmt"
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
)

// faults is all that is broken: parts, the store, and cells that players have
// said are wrong.
type faults struct {
	standing []hw.Fault // shared with views, so never written to
	since    time.Duration
	unseen   []hw.Fault
	scratch  []hw.Fault
}

// silence reports whether a fault keeps a whole board from being read.
func (f *faults) silence(b hw.Board) bool {
	area := [...]hw.Area{hw.Hall: hw.HallArea, hw.Reed: hw.ReedArea}[b]
	return slices.ContainsFunc(f.standing, func(f hw.Fault) bool { return f.Area == area })
}

// noteFaults tells of each part once when it breaks, and once when it is mended.
func (t *Table) noteFaults(parts []hw.Fault) {
	f := &t.faults
	current := append(f.scratch[:0], parts...)
	for _, cell := range f.unseen {
		if !holds(current, cell) {
			current = append(current, cell)
		}
	}
	if t.outbox.trouble != nil {
		current = append(current, *t.outbox.trouble)
	}
	f.scratch = current
	if slices.Equal(current, f.standing) {
		return
	}
	for _, old := range f.standing {
		if !holds(current, old) {
			t.emit(Event{Event: "mended", Part: old.Part})
		}
	}
	for _, fault := range current {
		if !holds(f.standing, fault) {
			t.emit(Event{Event: "fault", Part: fault.Part, Message: fault.Message})
			f.since = t.now
		}
	}
	f.standing = slices.Clone(current)
	if t.game != nil {
		t.suspect(t.game)
	}
	for _, g := range t.ready {
		t.suspect(g)
	}
	t.changed()
}

// suspect tells a game's referee which of its sensors have reported faults.
func (t *Table) suspect(g *game) {
	var noisy, broken []engine.Cell
	for _, f := range t.faults.standing {
		sensor, err := hw.ParseCell(f.Part)
		switch cell, on := g.mat.Cell(sensor); {
		case err != nil || !on || f.Kind == "":
		case f.Kind != "noisy":
			broken = append(broken, cell)
		case sensor.Board == hw.Reed: // a noisy Hall sensor is still read, by its average
			noisy = append(noisy, cell)
		}
	}
	g.referee.Suspect(t.now, noisy, broken)
}

func holds(faults []hw.Fault, f hw.Fault) bool {
	return slices.ContainsFunc(faults, func(other hw.Fault) bool { return other.Part == f.Part })
}

// listUnseen brings the faults up to date with the games on the table.
func (t *Table) listUnseen() {
	games := t.ready
	if t.game != nil && !t.game.Over() {
		games = append(slices.Clip(games), t.game)
	}
	t.faults.unseen = nil
	for _, g := range games {
		for _, cell := range sensorsOf(g.mat, g.Unseen) {
			t.faults.unseen = append(t.faults.unseen, hw.Fault{Area: hw.SensorArea, Part: cell.String(), Message: fmt.Sprintf(
				"%s: the players say that this sensor is wrong, so the game goes on without it: test it with parlour diag", cell)})
		}
	}
}
