package review

import (
	"runtime"
	"syscall"
)

const lowestPriority = 19

// Yielding does some work on a thread of the lowest priority, and waits for it.
func Yielding(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if syscall.Gettid() == syscall.Getpid() {
			// The main thread cannot end. While it is held here, the work gets another.
			defer runtime.UnlockOSThread()
			Yielding(work)
			return
		}
		// A priority cannot be raised again, so the thread stays locked and ends with the goroutine.
		syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), lowestPriority) // the work is done even if this is refused
		work()
	}()
	<-done
}
