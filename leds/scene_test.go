package leds

import (
	"fmt"
	"testing"
	"time"

	"parlour/hw"
)

func TestArrowsRestOnTheirNumbers(t *testing.T) {
	for spin := range 36 {
		arrows := [2]int{1 + spin/6, 1 + spin%6}
		scene := Scene{Ring: Ring{Arrows: arrows, SpunAt: time.Second}}
		var early, frame Frame
		scene.Render(1300*time.Millisecond, &early)
		scene.Render(3*time.Second, &frame)
		shown := map[Colour]int{}
		for i, colour := range frame.Ring {
			number := 1 + i/ledsPerNumber
			if owned := number == arrows[0] || number == arrows[1]; owned == (colour == Colour{}) {
				t.Fatalf("%v: LED %d is %v", arrows, i, colour)
			}
			shown[colour] = number
		}
		if shown[orange] != arrows[0] || shown[cyan] != arrows[1] || early == frame {
			t.Errorf("%v shows as %v, or never ran", arrows, shown)
		}
	}
}

func TestNothingFlashesMoreThanThreeTimesASecond(t *testing.T) {
	scenes := []Scene{
		{Ring: Ring{PressOK: true}},
		{Ring: Ring{Faults: []hw.Area{hw.ControlArea, hw.HallArea}}},
	}
	for spin := range 36 {
		scenes = append(scenes, Scene{Ring: Ring{Arrows: [2]int{1 + spin/6, 1 + spin%6}}})
	}
	for rhythm := range slowBlink + 1 {
		scenes = append(scenes, Scene{Ring: Ring{Arcs: []Arc{{0, 1, Look{white, rhythm}}}}})
	}
	for _, scene := range scenes {
		var flashes [RingSize][]time.Duration
		var frame, last Frame
		for now := time.Duration(0); now < 8*time.Second; now += 10 * time.Millisecond {
			scene.Render(now, &frame)
			for i, colour := range frame.Ring {
				if colour.G > 100 && last.Ring[i].G <= 100 {
					flashes[i] = append(flashes[i], now)
					if n := len(flashes[i]); n > 3 && now-flashes[i][n-4] < time.Second {
						t.Fatalf("%+v: LED %d flashes at %v", scene.Ring, i, flashes[i])
					}
				}
			}
			last = frame
		}
	}
}

func TestAFaultBlinksItsCount(t *testing.T) {
	for area := hw.HallArea; area <= hw.ControlArea; area++ {
		scene := Scene{Ring: Ring{Faults: []hw.Area{area}, FaultRest: time.Minute}}
		var frame Frame
		blinks, was := 0, false
		for now := time.Duration(0); now < 30*time.Second; now += 25 * time.Millisecond {
			scene.Render(now, &frame)
			lit := frame.Ring[7] == amber
			if lit && !was {
				blinks++
			}
			was = lit
		}
		if blinks != int(area) {
			t.Errorf("area %d blinks %d times", area, blinks)
		}
	}
}

func ExampleScene_Render() {
	cell := hw.Cell{Board: hw.Reed, File: 2, Rank: 3}
	scene := Scene{Lights: []Light{{Cell: cell, Look: PlaceHere}}}
	var frame Frame
	for _, now := range []time.Duration{0, 800 * time.Millisecond} {
		scene.Render(now, &frame)
		fmt.Println(cell, "at", now, "is", frame.At(cell))
	}
	// Output:
	// reed:c4 at 0s is {0 225 255}
	// reed:c4 at 800ms is {0 0 0}
}
