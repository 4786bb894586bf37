package mcp3008_test

import (
	"fmt"
	"time"

	"periph.io/x/conn/v3/spi"

	"parlour/hw"
	"parlour/hw/mcp3008"
	"parlour/hw/sim"
)

func Example() {
	board := &sim.HallBoard{SPI: "SPI0.0", Select: [4]int{22, 23, 24, 25}, Cells: []hw.Cell{{}}}
	table := sim.New(sim.Wiring{Hall: board}, func() time.Duration { return 0 })
	port, _ := table.SPI("SPI0.0")
	conn, _ := port.Connect(mcp3008.Clock, spi.Mode0, 8)
	adc, values := mcp3008.New(conn), make([]int, 2)

	table.Fault("hall:a1", "stuck")
	fmt.Println(adc.Read(values), values)
	table.Fault("adc", "absent")
	fmt.Println(adc.Read(values))
	// Output:
	// <nil> [1023 0]
	// mcp3008: no answer
}
