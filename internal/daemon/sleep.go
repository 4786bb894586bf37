package daemon

import (
	"time"

	"golang.org/x/sys/unix"
)

// KernelSleep is time.Sleep for the loop of a real table. Go's own timers wake up to a
// millisecond late, and take several system calls each. It may return early.
func KernelSleep(d time.Duration) {
	if d > 0 {
		timeout := unix.NsecToTimeval(d.Nanoseconds())
		unix.Select(0, nil, nil, nil, &timeout)
	}
}
