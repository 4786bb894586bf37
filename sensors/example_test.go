package sensors_test

import (
	"fmt"
	"time"

	"parlour/hw"
	"parlour/sensors"
)

// A round pawn lowers a Hall sensor's reading from 100 ms to 200 ms.
func ExampleHall() {
	hall := sensors.NewHall([]hw.Cell{{Board: hw.Hall}}, nil, sensors.Calibration{})
	for now := time.Duration(0); now < 300*time.Millisecond; now += 2 * time.Millisecond {
		reading := 512
		if now/(100*time.Millisecond) == 1 {
			reading -= 250
		}
		for _, change := range hall.Update(now, []int{reading}, nil) {
			fmt.Println(change.At, change.Cell, change.Magnet)
		}
	}
	// Output:
	// 100ms hall:a1 round
	// 200ms hall:a1 none
}

// A button that stays down is reported once, as held.
func ExampleButton() {
	button := sensors.Button{Name: hw.OK}
	for now := time.Duration(0); now < 5*time.Second; now += 10 * time.Millisecond {
		for _, press := range button.Update(now, time.Second <= now && now < 4*time.Second, nil) {
			fmt.Println(now, press.Button, press.Held)
		}
	}
	// Output: 3s ok true
}
