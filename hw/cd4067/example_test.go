package cd4067_test

import (
	"fmt"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/gpio/gpiotest"

	"parlour/hw/cd4067"
)

func Example() {
	var s [4]gpiotest.Pin
	mux := cd4067.New([4]gpio.PinOut{&s[0], &s[1], &s[2], &s[3]})
	for _, input := range []int{13, 12} {
		mux.Select(input)
		fmt.Println(s[0].L, s[1].L, s[2].L, s[3].L)
	}
	// Output:
	// High Low High High
	// Low Low High High
}
