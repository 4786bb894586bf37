package leds_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"periph.io/x/conn/v3/display"

	"parlour/hw"
	"parlour/leds"
)

// lamp is a chain of one LED, which logs its name when it is drawn.
type lamp struct {
	display.Drawer
	name  string
	log   *[]string
	shown color.NRGBA
	err   error
}

func (*lamp) Halt() error { return nil }

func (l *lamp) Draw(_ image.Rectangle, src image.Image, _ image.Point) error {
	l.shown, *l.log = src.At(0, 0).(color.NRGBA), append(*l.log, l.name)
	return l.err
}

func TestOutputSendsOnlyChangesAndCellsFirst(t *testing.T) {
	var log []string
	var frame leds.Frame
	output := leds.NewOutput([]leds.Chain{
		{Drawer: &lamp{name: "ring", log: &log}, LEDs: []leds.LED{leds.RingLED(3)}},
		{Drawer: &lamp{name: "cell", log: &log}, LEDs: []leds.LED{leds.CellLED(hw.Cell{})}},
	}, 100, 70)
	show := func(now time.Duration, ring, cell leds.Colour, want ...string) {
		t.Helper()
		frame.Ring[3], log = ring, nil
		frame.Set(hw.Cell{}, cell)
		if output.Show(now, &frame); !slices.Equal(log, want) {
			t.Errorf("at %v it sent %q, want %q", now, log, want)
		}
	}
	dim, white := leds.Colour{R: 50}, leds.Colour{R: 255, G: 255, B: 255}
	show(0, dim, dim, "cell", "ring")
	show(1, dim, dim)
	show(2, white, dim, "ring")
	show(3, dim, white, "ring", "cell") // the other way round would break the limit
	show(time.Second, dim, white)
	show(3*time.Second, dim, white, "cell", "ring")
}

func TestAFrameThatArrivesWithAnErrorCountsAgainstTheLimit(t *testing.T) {
	const limit = 70
	ring, cell := &lamp{log: new([]string), err: errors.New("timed out")}, &lamp{log: new([]string)}
	output := leds.NewOutput([]leds.Chain{
		{Drawer: ring, LEDs: []leds.LED{leds.RingLED(0)}},
		{Drawer: cell, LEDs: []leds.LED{leds.CellLED(hw.Cell{})}},
	}, 100, limit)
	white, frame := leds.Colour{R: 255, G: 255, B: 255}, new(leds.Frame)
	frame.Ring[0] = white
	output.Show(0, frame)
	frame.Set(hw.Cell{}, white)
	output.Show(1, frame)
	if drawn := 2 + 60*(int(ring.shown.R)+int(cell.shown.R))/255; drawn > limit || cell.shown.R == 0 {
		t.Errorf("%v and %v draw %d mA", ring.shown, cell.shown, drawn)
	}
}

func TestOutputNeverDarkensAColour(t *testing.T) {
	l := &lamp{log: new([]string)}
	for _, brightness := range []int{1, 50, 100} {
		output := leds.NewOutput([]leds.Chain{{Drawer: l, LEDs: []leds.LED{leds.RingLED(0)}}}, brightness, 2)
		for level := 1; level < 256; level++ {
			output.Show(0, &leds.Frame{Ring: [leds.RingSize]leds.Colour{{G: uint8(level)}}})
			if l.shown.G == 0 || l.shown.R != 0 || l.shown.B != 0 {
				t.Fatalf("green %d at %d%% shows as %v", level, brightness, l.shown)
			}
		}
	}
}

func ExampleOutput() {
	l := &lamp{log: new([]string)}
	output := leds.NewOutput([]leds.Chain{{Drawer: l, LEDs: []leds.LED{leds.RingLED(0)}}}, 100, 1500)
	output.Show(0, &leds.Frame{Ring: [leds.RingSize]leds.Colour{{R: 255, G: 128}}})
	fmt.Println(l.shown)
	// Output: {255 56 0 255}
}

// ruler is a chain that notes how far along it is drawn.
type ruler struct {
	lamp
	reach int
}

func (r *ruler) Draw(area image.Rectangle, _ image.Image, _ image.Point) error {
	r.reach = area.Max.X
	return r.err
}

func TestAChainIsSentAsFarAsItHasChanged(t *testing.T) {
	drawer, frame := new(ruler), leds.Frame{}
	chain := leds.Chain{Drawer: drawer}
	for n := range 10 {
		chain.LEDs = append(chain.LEDs, leds.RingLED(n))
	}
	output := leds.NewOutput([]leds.Chain{chain}, 100, 1000)
	for _, step := range []struct {
		why        string
		at         time.Duration
		led, reach int
		err        error
	}{
		{"a change", 0, 3, 4, nil},
		{"a change", time.Second, 0, 1, nil},
		{"the refresh, which changes do not put off", 2 * time.Second, 1, 10, nil},
		{"a change", 3 * time.Second, 1, 2, errors.New("timed out")},
		{"the failure", 3500 * time.Millisecond, 1, 10, nil},
	} {
		frame.Ring[step.led].R += 50
		drawer.err = step.err
		if output.Show(step.at, &frame); drawer.reach != step.reach {
			t.Errorf("%s sent %d LEDs, want %d", step.why, drawer.reach, step.reach)
		}
	}
}
