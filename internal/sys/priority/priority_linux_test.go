package priority

import (
	"syscall"
	"testing"
)

func TestOnlyTheWorkYields(t *testing.T) {
	usual := niceness(0)
	for range 20 {
		var during int
		Lower(func() { during = niceness(0) })
		if own, main := niceness(0), niceness(syscall.Getpid()); during != min(usual+niceIncrement, 19) || own != usual || main != usual {
			t.Fatalf("the work has nice %d, its caller %d and the main thread %d", during, own, main)
		}
	}
}
