//go:build !linux

package review

// Yielding does some work. Only Linux gives a thread a priority of its own.
func Yielding(work func()) { work() }
