//go:build !linux

package daemon

import "time"

func sleep(d time.Duration) { time.Sleep(d) }
