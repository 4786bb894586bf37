package priority

import (
	"runtime"
	"syscall"
)

// step is how much nicer the work is than the program. It is small, because the garbage collector
// waits for every thread: one that is starved holds up the scan as well.
const step = 5

// niceness undoes the system call's way of giving it.
func niceness(thread int) int {
	priority, err := syscall.Getpriority(syscall.PRIO_PROCESS, thread)
	if err != nil {
		return 0
	}
	return 20 - priority
}

// Lower does some work on a thread of lower priority, and waits for it.
func Lower(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if syscall.Gettid() == syscall.Getpid() {
			// The main thread cannot end. While it is held here, the work gets another.
			defer runtime.UnlockOSThread()
			Lower(work)
			return
		}
		// A priority cannot be raised again, so the thread stays locked and ends with the goroutine.
		syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), niceness(syscall.Gettid())+step) // the work is done even if this is refused
		work()
	}()
	<-done
}
