//go:build linux && (amd64 || arm64)

package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"runtime"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	spiFamily  = 'k'
	gpioFamily = 0xb4
)

var le = binary.LittleEndian

// call is one diverted ioctl.
type call struct {
	listener int
	id       uint64
	thread   int
	file     string // what the descriptor points to, such as "spidev0.0"
	request  uint32
	arg      uint64
}

// serve answers the program's ioctls until it is gone.
func serve(listener int, t *table) {
	runtime.LockOSThread() // keeps the scheduler from delaying an answer
	// Asks the kernel to hand over on the same core; older kernels refuse, and are merely slower.
	unix.Syscall(unix.SYS_IOCTL, uintptr(listener), unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	for {
		var n struct { // seccomp_notif
			id         uint64
			pid, flags uint32
			nr, arch   uint32
			ip         uint64
			args       [6]uint64
		}
		if _, errno := ioctl(listener, unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&n)); errno != 0 {
			gone := []unix.PollFd{{Fd: int32(listener)}}
			unix.Poll(gone, 0)
			if gone[0].Revents&unix.POLLHUP != 0 {
				return
			}
			continue
		}
		file, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", n.pid, n.args[0]))
		c := call{
			listener: listener,
			id:       n.id,
			thread:   int(n.pid),
			file:     strings.TrimPrefix(file, "/dev/"),
			request:  uint32(n.args[1]),
			arg:      n.args[2],
		}
		t.answer(&c)
	}
}

// An ioctl's request packs, from the lowest bit: 8 bits of number, 8 of family, 14 of the argument's size and 2 of
// direction.

func (c *call) family() byte { return byte(c.request >> 8) }
func (c *call) number() byte { return byte(c.request) }

// argument copies the structure that the ioctl points to out of the program.
func (c *call) argument() []byte { return c.read(c.arg, int(c.request>>16&0x3fff)) }

// read copies bytes out of the program's memory. A null address reads as zeros.
func (c *call) read(addr uint64, n int) []byte {
	b := make([]byte, n)
	if addr != 0 && n > 0 {
		local := []unix.Iovec{{Base: &b[0], Len: uint64(n)}}
		remote := []unix.RemoteIovec{{Base: uintptr(addr), Len: n}}
		unix.ProcessVMReadv(c.thread, local, remote, 0)
	}
	return b
}

// write copies bytes into the program's memory, unless the address is null.
func (c *call) write(addr uint64, b []byte) {
	if addr != 0 && len(b) > 0 {
		local := []unix.Iovec{{Base: &b[0], Len: uint64(len(b))}}
		remote := []unix.RemoteIovec{{Base: uintptr(addr), Len: len(b)}}
		unix.ProcessVMWritev(c.thread, local, remote, 0)
	}
}

// addDescriptor opens one of our descriptors in the program, and returns its number there.
func (c *call) addDescriptor(fd int) (int, unix.Errno) {
	add := struct { // seccomp_notif_addfd
		id                         uint64
		flags, src, dest, newFlags uint32
	}{id: c.id, src: uint32(fd), newFlags: unix.O_CLOEXEC}
	return ioctl(c.listener, unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&add))
}

func (c *call) reply(result int, errno unix.Errno) {
	r := struct { // seccomp_notif_resp
		id           uint64
		val          int64
		errno, flags int32
	}{id: c.id, val: int64(result), errno: -int32(errno)}
	ioctl(c.listener, unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&r))
}

func ioctl(fd int, request uintptr, arg unsafe.Pointer) (int, unix.Errno) {
	r, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(arg))
	return int(r), errno
}
