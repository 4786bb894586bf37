//go:build !linux

package priority

// Lower does some work. Only Linux gives a thread a priority of its own.
func Lower(work func()) { work() }
