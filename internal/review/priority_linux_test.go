package review

import (
	"syscall"
	"testing"
)

func niceness(thread int) int {
	priority, _ := syscall.Getpriority(syscall.PRIO_PROCESS, thread)
	return 20 - priority
}

func TestOnlyTheWorkYields(t *testing.T) {
	usual := niceness(0)
	for range 20 {
		var during int
		Yielding(func() { during = niceness(0) })
		if own, main := niceness(0), niceness(syscall.Getpid()); during != lowestPriority || own != usual || main != usual {
			t.Fatalf("the work has nice %d, its caller %d and the main thread %d", during, own, main)
		}
	}
}
