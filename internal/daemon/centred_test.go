package daemon_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"parlour/hw"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/workshop/magnet"
)

// worstCrowd is the most that centred neighbours can add to the field at any sensor of a
// board, and take from it. All have the same pole down.
func worstCrowd(c magnet.Cell, cells []hw.Cell) (adds, takes float64) {
	felt := func(piece, sensor hw.Cell) float64 {
		return c.Felt(magnet.Place{X: float64(piece.File-sensor.File) * c.Pitch, Y: float64(piece.Rank-sensor.Rank) * c.Pitch})
	}
	for _, sensor := range cells {
		var with, against float64
		sign := math.Copysign(1, felt(sensor, sensor))
		for _, piece := range cells {
			if piece != sensor {
				field := sign * felt(piece, sensor)
				with, against = with+max(field, 0), against-min(field, 0)
			}
		}
		adds, takes = max(adds, with), max(takes, against)
	}
	return adds, takes
}

// Only what a crowd adds can hide a lift. If it takes away, the field passes through zero
// as the piece rises, which opens a reed.
func TestNoCentredCrowdFoolsAReferenceSensor(t *testing.T) {
	cfg := config.Reference()
	for _, board := range []hw.Board{hw.Hall, hw.Reed} {
		c := cfg.Cell(board)
		adds, takes := worstCrowd(c, cfg.Sensors(board))
		own, opens := math.Abs(c.Felt(magnet.Place{})), c.On[0]*c.Release[0]
		t.Logf("%v, in mT: a piece gives %.2f, and a crowd from %.3f to %.3f; on by %.2f, off by %.2f", board, own, -takes, adds, c.On[1], opens)
		if own-takes <= c.On[1] {
			t.Errorf("%v: a crowd can hide a piece", board)
		}
		if max(adds, takes) >= c.On[0] {
			t.Errorf("%v: a crowd can be felt as a piece", board)
		}
		if adds >= opens {
			t.Errorf("%v: a crowd can hide a lift", board)
		}
	}
}

// Traces must replay also on builds that would not work.
func TestCentredPiecesAreReadOnAnyBuild(t *testing.T) {
	for _, build := range []string{
		"[reed.cell]\nsensor = \"upright\"\nmagnet = \"20x5\"\n[hall.cell]\nsensor = \"drv5055a1\"\n",
		"[reed.cell]\noffset = 0\n[hall.cell]\ngap = 50\nthreshold = 80\n",
	} {
		r, chance := newRoom(t, built(t, build), trace.Header{}, ""), rand.New(rand.NewPCG(1, 5))
		for range 3 {
			want := map[hw.Cell]hw.Magnet{}
			for _, cell := range append(r.cfg.Sensors(hw.Hall), r.cfg.Sensors(hw.Reed)...) {
				if want[cell] = hw.Magnet(chance.IntN(3)); cell.Board == hw.Reed {
					want[cell] = min(want[cell], hw.Round)
				}
				r.Run(r.Now() + 20*time.Millisecond)
				r.Table.Place(cell, want[cell])
			}
			r.Run(r.Now() + time.Second)
			for _, felt := range append(r.Readings(hw.Hall), r.Readings(hw.Reed)...) {
				if felt.Magnet != want[felt.Cell] {
					t.Fatalf("%s%v feels %v, want %v", build, felt.Cell, felt.Magnet, want[felt.Cell])
				}
			}
		}
	}
}

// built is the quick table with other cells.
func built(t *testing.T, text string) config.Config {
	t.Helper()
	other, err := config.Parse("build.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	cfg := quick()
	cfg.Hall.Build, cfg.Reed.Build = other.Hall.Build, other.Reed.Build
	return cfg
}
