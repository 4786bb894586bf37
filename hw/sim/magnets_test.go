package sim

import (
	"math"
	"slices"
	"testing"
	"time"

	"parlour/hw"
)

// row is a rank of 13 reeds and one of Hall sensors, 10 mm apart. A piece's field is 100
// over a sensor, and falls by 5 with each mm.
func row(withMagnets bool) *Table {
	var m *Magnets
	if withMagnets {
		m = &Magnets{Pitch: 10, On: [2]float64{60, 80}, Release: [2]float64{0.5, 0.8}, Field: func(east, north, up float64) float64 {
			return max(0, 100-5*(math.Hypot(east, north)+up))
		}}
	}
	hall, reed := &HallBoard{SPI: "SPI0.0", Magnets: m}, &ReedBoard{RankPins: []int{20}, Magnets: m}
	for file := range 13 {
		hall.Cells = append(hall.Cells, hw.Cell{Board: hw.Hall, File: file})
		reed.Cells, reed.FilePins = append(reed.Cells, reedAt(file)), append(reed.FilePins, file)
	}
	return New(Wiring{Hall: hall, Reed: reed}, func() time.Duration { return 0 })
}

func reedAt(file int) hw.Cell { return hw.Cell{Board: hw.Reed, File: file} }

func closedReeds(t *Table) (files []int) {
	for file, r := range t.reed.reeds {
		if r.pulled {
			files = append(files, file)
		}
	}
	return files
}

func TestEachReedClosesAtItsOwnHeightAndOpensHigher(t *testing.T) {
	table, heights := row(true), map[float64]bool{}
	for file := range 13 {
		closedAt := func(up float64) bool {
			table.Move(1, hw.Round, Position{Cell: reedAt(file), Up: up})
			return slices.Contains(closedReeds(table), file)
		}
		closes := 20.0
		for closes > 0 && !closedAt(closes) {
			closes -= 0.125
		}
		opens := closes
		for opens < 20 && closedAt(opens) {
			opens += 0.125
		}
		if heights[closes] = true; closes < 3.8 || closes > 8 || opens < closes+2 || opens > 14.2 {
			t.Errorf("reed %d closes at %g mm and opens at %g", file, closes, opens)
		}
	}
	if len(heights) < 5 {
		t.Errorf("the reeds are alike: %v", heights)
	}
}

func TestFieldsAddUp(t *testing.T) {
	table := row(true)
	expect := func(what string, want ...int) {
		t.Helper()
		if got := closedReeds(table); !slices.Equal(got, want) {
			t.Errorf("%s: reeds %v are closed, want %v", what, got, want)
		}
	}
	table.Place(reedAt(4), hw.Round)
	table.Place(reedAt(6), hw.Round)
	expect("centred pieces alone are read perfectly", 4, 6)
	table.Lift(reedAt(6))
	table.Move(1, hw.Round, Position{Cell: reedAt(6)})
	expect("a loose piece and a centred one", 4, 5, 6)
	table.Move(1, hw.Square, Position{Cell: reedAt(6)})
	expect("opposite poles", 4, 6)
	table.Move(1, hw.Square, Position{Cell: hw.Cell{Board: hw.Hall}})
	expect("gone to the other board", 4)
	table.Move(1, hw.Round, Position{Cell: reedAt(6), East: math.NaN(), Up: math.Inf(1)})
	expect("nowhere", 4)
}

func TestAHallSensorFollowsTheField(t *testing.T) {
	table, ideal := row(true), row(false)
	for magnet, want := range map[hw.Magnet]int{hw.None: 0, hw.Round: -75, hw.Square: 75} {
		for _, each := range []*Table{table, ideal} {
			each.Move(1, magnet, Position{Cell: hw.Cell{Board: hw.Hall}, East: 3, North: 4})
		}
		// The difference is the field alone, since both tables draw the same noise.
		if got := table.hall.voltage(0) - ideal.hall.voltage(0); math.Abs(float64(got-want)) > math.Ceil(math.Abs(float64(want))/20) {
			t.Errorf("%v moves the reading by %d, want %d", magnet, got, want)
		}
	}
}
