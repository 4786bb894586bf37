package mcp23x17_test

import (
	"fmt"
	"time"

	"parlour/hw"
	"parlour/hw/mcp23x17"
	"parlour/hw/sim"
)

func Example() {
	ranks, files := mcp23x17.Chip{Address: 0, Pins: []int{0}}, mcp23x17.Chip{Address: 1, Pins: []int{6, 8}}
	table := sim.New(sim.Wiring{Reed: &sim.ReedBoard{
		Bus: "I2C1", FileAddress: 1, Reset: -1, RankPins: ranks.Pins, FilePins: files.Pins,
		Cells: []hw.Cell{{Board: hw.Reed}, {Board: hw.Reed, File: 1}},
	}}, func() time.Duration { return 0 })
	bus, _ := table.I2C("I2C1")
	matrix, closed := mcp23x17.NewI2C(bus, ranks, files), make([]uint16, 1)

	table.Fault("reed:b1", "stuck")
	fmt.Printf("%v %v %02b\n", matrix.Setup(), matrix.Scan(closed), closed)
	table.Fault("files", "reset")
	fmt.Println(matrix.Scan(closed))
	// Output:
	// <nil> <nil> [10]
	// mcp23x17: no answer (ranks: false, files: true)
}
