//go:build !linux

package daemon

// Other systems only run the virtual table, on computers whose clocks are set.
func kernelKnowsTheTime() bool { return true }
