// Package e2e tests the built program by the real clock, under tools/fakepi. That
// reaches what hw/sim cannot: the host's drivers, start-up, signals and latency. It needs root.
//
//	go test -tags fakepi ./internal/testing/e2e [-bench .]
package e2e
