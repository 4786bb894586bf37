// Package whole tests the built program by the real clock, under fakepi: a
// separate tool that answers a program's spidev and GPIO system calls as the
// reference table would. That reaches what hw/sim cannot: periph's host drivers,
// start-up, signals and latency.
//
//	go test -tags fakepi ./internal/whole -fakepi PATH [-bench .]
package whole
