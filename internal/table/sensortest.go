package table

import (
	"parlour/hw"
	"parlour/leds"
)

// sensorTest is the test that needs no screen. A magnet is passed over the empty
// boards: a cell that has felt it stays lit, so a dead one is left dark, and one
// that is stuck or known to be faulty blinks.
type sensorTest struct {
	touched [2][hw.MaxSide][hw.MaxSide]bool
}

func (s *sensorTest) touch(c hw.Cell) { s.touched[c.Board][c.Rank][c.File] = true }

func (t *Table) drawTest() {
	t.prompt = "Sensor test: pass a magnet over every cell. Dark cells are dead, blinking ones stuck or faulty. Any button ends it."
	t.scene.Ring.Arcs = append(t.scene.Ring.Arcs, leds.Arc{Count: leds.RingSize, Look: leds.Look{Colour: leds.MayLand.Colour, Rhythm: leds.Breath}})
	for i := range t.boards {
		for rank, row := range t.boards[i].felt {
			for file, magnet := range row {
				cell := hw.Cell{Board: hw.Board(i), File: file, Rank: rank}
				switch touched := t.test.touched[i][rank][file]; {
				case magnet != hw.None && !touched:
					t.light(cell, leds.LiftThis)
				case magnet == hw.Square:
					t.light(cell, leds.Look{Colour: leds.MayLand.Colour, Rhythm: leds.Pulse})
				case magnet == hw.Round:
					t.light(cell, leds.MayLand)
				case touched:
					t.light(cell, leds.Look{Colour: leds.MayLand.Colour, Rhythm: leds.Faint})
				}
			}
		}
	}
	for _, f := range t.faults.standing {
		if cell, err := hw.ParseCell(f.Part); err == nil {
			t.light(cell, leds.LiftThis)
		}
	}
}
