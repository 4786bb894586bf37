package priority

import (
	"runtime"
	"syscall"
)

// niceIncrement is added to the nice value of the work's thread. It is small because the garbage collector waits for
// every thread, so a starved thread would hold up the scan as well.
const niceIncrement = 5

// niceness returns a thread's nice value, which the raw system call gives as 20 minus that value.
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
			// The main thread never ends, so it must keep its priority. While this goroutine holds it,
			// the next one is sure to get another thread.
			defer runtime.UnlockOSThread()
			Lower(work)
			return
		}
		// A priority cannot be raised again, so the thread stays locked and ends with the goroutine.
		thread := syscall.Gettid()
		syscall.Setpriority(syscall.PRIO_PROCESS, thread, niceness(thread)+niceIncrement) // if refused, the work is still done
		work()
	}()
	<-done
}
