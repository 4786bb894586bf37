package table

import (
	"fmt"
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
)

// faults is all that is broken: parts, the store, the computer player, and cells
// that players have said are wrong.
type faults struct {
	standing []hw.Fault // shared with views, so never written to
	computer *hw.Fault
	unseen   map[hw.Cell]hw.Fault // made once, so that a scan allocates nothing
	scratch  []hw.Fault
}

func storageFault(message string) *hw.Fault {
	return &hw.Fault{Area: hw.StorageArea, Part: "storage", Message: message}
}

// computerFault has no area, as there is no part to look at.
func computerFault(err error) *hw.Fault {
	if err == nil {
		return nil
	}
	return &hw.Fault{Part: "computer", Message: fmt.Sprintf(
		"computer: it failed to choose (%v), so it plays any legal move and gives no hint: please report this, with the game's file", err)}
}

func (f *faults) unseenFault(c hw.Cell) hw.Fault {
	if _, made := f.unseen[c]; !made {
		f.unseen[c] = hw.Fault{Area: hw.SensorArea, Device: hw.Sensor, Cell: c, Part: c.String(), Message: fmt.Sprintf(
			"%s: the players say that this sensor is wrong, so the game goes on without it: test it with parlour diag", c)}
	}
	return f.unseen[c]
}

// cellsOn lists a mat's cells whose sensors report that they cannot be believed. A
// noisy Hall sensor can: it is read by its average.
func (f *faults) cellsOn(mat placement.Placement) []engine.Cell {
	var sensors []hw.Cell
	for _, fault := range f.standing {
		if fault.Device == hw.Sensor && fault.Kind != "" && (fault.Kind != hw.Noisy || fault.Cell.Board == hw.Reed) {
			sensors = append(sensors, fault.Cell)
		}
	}
	return cellsOf(mat, sensors)
}

// silent reports whether a fault keeps the game's whole board from being read.
func (t *Table) silent() bool {
	area := [...]hw.Area{hw.Hall: hw.HallArea, hw.Reed: hw.ReedArea}[t.game.board.id]
	return !t.game.board.live && slices.ContainsFunc(t.faults.standing, func(f hw.Fault) bool { return f.Area == area })
}

// noteFaults tells of each part once when it breaks, and once when it is mended.
func (t *Table) noteFaults(parts []hw.Fault) {
	f := &t.faults
	current := append(f.scratch[:0], parts...)
	for r := range t.eachRefereed {
		for _, c := range r.referee.Unseen() {
			ended := t.game != nil && t.game.Over() && r == &t.game.refereed
			if fault := f.unseenFault(r.mat.Sensor(c)); !ended && !holds(current, fault) {
				current = append(current, fault)
			}
		}
	}
	for _, fault := range [...]*hw.Fault{t.outbox.trouble, f.computer} {
		if fault != nil {
			current = append(current, *fault)
		}
	}
	if f.scratch = current; slices.Equal(current, f.standing) {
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
		}
	}
	f.standing = slices.Clone(current)
	for r := range t.eachRefereed {
		r.referee.SetFaulty(f.cellsOn(r.mat))
	}
	t.changed()
}

func holds(faults []hw.Fault, f hw.Fault) bool {
	return slices.ContainsFunc(faults, func(other hw.Fault) bool { return other.Part == f.Part })
}
