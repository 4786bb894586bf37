package sim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"parlour/hw"
)

// trouble is what is wrong with a sensor.
type trouble uint8

const (
	sound trouble = iota
	stuck
	dead
	noisy
	weak
	reversed
	open
	diodeless
)

var troubleNames = []string{"", "stuck", "dead", "noisy", "weak", "reversed", "open", "diodeless"}

// Fault breaks a part, in place of whatever was wrong with it. Letter case does
// not matter.
//
//	hall:c3          stuck, dead, noisy, weak, reversed or open (a broken wire)
//	reed:c4          stuck, dead, noisy or diodeless
//	adc              absent, or unplugged (with the pull-up of its MISO)
//	mux0, mux1 …     dead or absent, or floating (its output has no pull-down)
//	registers        absent
//	ranks, files     absent, or reset (a brown-out)
//	spidev0.1, i2c-1 eio (its calls fail) or missing (it cannot be opened)
//	power            low
//	drift            a number of counts to add to every Hall reading
func (t *Table) Fault(part, kind string) error {
	if kind == "" {
		return fmt.Errorf("the fault of %.20q has no kind, such as stuck or absent", part)
	}
	return t.set(strings.ToLower(part), strings.ToLower(kind))
}

// Mend undoes a part's fault.
func (t *Table) Mend(part string) error { return t.set(strings.ToLower(part), "") }

func (t *Table) set(part, kind string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if part == "drift" && t.hall != nil {
		counts, err := strconv.ParseInt(kind, 10, 11)
		if err != nil && kind != "" {
			return fmt.Errorf("%.20q is not a drift: write a number of counts from -1023 to 1023", kind)
		}
		t.hall.drift = int(counts)
		return nil
	}
	kinds, apply := t.part(part)
	switch {
	case apply == nil:
		return fmt.Errorf("this table has no part %.20q: name a cell, a chip such as adc or files, or a bus such as spidev0.1", part)
	case kind != "" && !slices.Contains(kinds, kind):
		return fmt.Errorf("%s has no fault %.20q: write one of %s", part, kind, strings.Join(kinds, ", "))
	}
	apply(kind)
	return nil
}

// part returns the faults that a part can have, and a function that gives it
// one, or none if the kind is empty.
func (t *Table) part(name string) (kinds []string, apply func(kind string)) {
	if cell, err := hw.ParseCell(name); err == nil {
		return t.cellPart(cell)
	}
	if b := t.buses[name]; b != nil {
		return []string{"eio", "missing"}, func(kind string) {
			b.failing = kind == "eio" || b.failing && kind != ""
			b.missing = kind == "missing" || b.missing && kind != ""
		}
	}
	if name == "power" {
		return []string{"low"}, func(kind string) { t.lowVoltage = kind != "" }
	}
	if t.hall != nil {
		if name == "adc" {
			return []string{"absent", "unplugged"}, func(kind string) { t.hall.absent, t.hall.unplugged = kind != "", kind == "unplugged" }
		}
		for n := range t.hall.deadMux {
			if name == "mux"+strconv.Itoa(n) {
				return []string{"dead", "absent", "floating"}, func(kind string) {
					t.hall.deadMux[n], t.hall.outputs[n].floating = kind != "" && kind != "floating", kind == "floating"
				}
			}
		}
	}
	if t.reed != nil && (t.reed.HC165 != nil || t.reed.HC595 != nil) {
		if name == "registers" {
			return []string{"absent"}, func(kind string) { t.reed.registers.absent = kind != "" }
		}
	} else if t.reed != nil && t.reed.Bus != "" {
		if e := map[string]*expander{"ranks": &t.reed.ranks, "files": &t.reed.files}[name]; e != nil {
			return []string{"absent", "reset"}, func(kind string) {
				e.absent = kind == "absent"
				e.reset()
			}
		}
	}
	return nil, nil
}

func (t *Table) cellPart(cell hw.Cell) (kinds []string, apply func(kind string)) {
	s := t.sensor(cell)
	if s == nil {
		return nil, nil
	}
	kinds = troubleNames[stuck:diodeless]
	if cell.Board == hw.Reed {
		kinds = []string{"stuck", "dead", "noisy", "diodeless"}
	}
	return kinds, func(kind string) {
		s.fault = trouble(slices.Index(troubleNames, kind))
		if cell.Board == hw.Reed {
			t.reed.survey()
		}
	}
}
