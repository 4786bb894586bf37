package daemon

import (
	"time"

	"golang.org/x/sys/unix"
)

// sleep goes to the kernel, because time.Sleep rounds up to the millisecond, which
// is half a scan. If a signal ends it early, the loop only goes round once more.
func sleep(d time.Duration) {
	if d > 0 {
		pause := unix.NsecToTimespec(int64(d))
		unix.Nanosleep(&pause, nil)
	}
}
