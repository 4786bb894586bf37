package daemon

import "golang.org/x/sys/unix"

func kernelKnowsTheTime() bool {
	state, err := unix.Adjtimex(new(unix.Timex))
	return err == nil && state != unix.TIME_ERROR
}
