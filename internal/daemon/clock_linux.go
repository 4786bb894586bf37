package daemon

import "golang.org/x/sys/unix"

// kernelKnowsTheTime reports whether the kernel's clock has been synchronised, as NTP does.
func kernelKnowsTheTime() bool {
	state, err := unix.Adjtimex(new(unix.Timex))
	return err == nil && state != unix.TIME_ERROR
}
