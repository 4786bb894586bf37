//go:build linux && (amd64 || arm64)

package main

import (
	"time"

	"golang.org/x/sys/unix"
)

const (
	spidevBufsiz = 4096
	dmaAlign     = 128                   // arm64 counts each transfer against bufsiz in blocks of this size
	selectGap    = 10 * time.Microsecond // the kernel rests this long between two selects
)

// spiChip is whatever hangs on one chip select.
type spiChip interface {
	// frame takes the bytes clocked out while the select is low, and returns those clocked in.
	frame(out []byte, hz int, mode byte) []byte
}

// spidev is one /dev/spidevB.C.
type spidev struct {
	chip   spiChip
	mode   byte
	hz     int
	broken bool
	calls  int
}

// ioctl returns the call's result and how long its bits were on the wire.
func (d *spidev) ioctl(c *call) (int, time.Duration, unix.Errno) {
	arg := c.argument()
	if writes := c.request>>30 == 1; !writes {
		return 0, 0, unix.ENOTTY
	}
	switch c.number() {
	case 0:
		return d.message(c, arg)
	case 1, 5:
		d.mode = arg[0]
	case 4:
		d.hz = int(le.Uint32(arg))
	}
	return 0, 0, 0
}

func (d *spidev) message(c *call, transfers []byte) (int, time.Duration, unix.Errno) {
	d.calls++
	if d.broken {
		return 0, 0, unix.EIO
	}
	var sent, received int
	for x := transfers; len(x) >= 32; x = x[32:] {
		size := (int(le.Uint32(x[16:])) + dmaAlign - 1) / dmaAlign * dmaAlign
		if le.Uint64(x) != 0 {
			sent += size
		}
		if le.Uint64(x[8:]) != 0 {
			received += size
		}
	}
	if max(sent, received) > spidevBufsiz {
		return 0, 0, unix.EMSGSIZE
	}

	var total int
	var wire time.Duration
	var out []byte
	var pending [][]byte // the transfers since the select went low
	for x := transfers; len(x) >= 32; x = x[32:] {
		size, hz := int(le.Uint32(x[16:])), int(le.Uint32(x[20:]))
		if hz == 0 {
			hz = d.hz
		}
		out, pending = append(out, c.read(le.Uint64(x), size)...), append(pending, x)
		total += size
		wire += time.Duration(size*8) * time.Second / time.Duration(hz)
		if last, releases := len(x) == 32, x[27] != 0; last || releases {
			in := d.chip.frame(out, hz, d.mode)
			for _, p := range pending {
				n := le.Uint32(p[16:])
				c.write(le.Uint64(p[8:]), in[:n])
				in = in[n:]
			}
			out, pending = nil, nil
			wire += selectGap
		}
	}
	return total, wire, 0
}
