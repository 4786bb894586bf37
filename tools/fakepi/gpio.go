//go:build linux && (amd64 || arm64)

package main

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// Flags of Linux's GPIO character device, version 2.
const (
	activeLow = 1 << (iota + 1)
	_
	output
	risingEdge
	fallingEdge
	_
	_
	pullUp
)

const headerPins = 28

// line is one pin of the Pi's header.
type line struct {
	flags    uint64
	driven   bool // the level, while it is an output
	grounded bool // a pressed button ties it to ground
	owner    *lineRequest
}

// lineRequest is a group of lines that the program holds. Its descriptor is a pipe for edge events.
type lineRequest struct {
	pins   []int
	events int
}

type gpioChip struct {
	lines    [headerPins]line
	requests map[string]*lineRequest
}

// level is the pin's voltage. An input with no pull-up rests low, as the Pi's pins above 8 do.
func (l *line) level() bool {
	if l.flags&output != 0 {
		return l.driven
	}
	return l.flags&pullUp != 0 && !l.grounded
}

func (l *line) value() bool { return l.level() != (l.flags&activeLow != 0) }

func (l *line) set(value bool) { l.driven = value != (l.flags&activeLow != 0) }

// held tells whether the program still has the line's descriptor open.
func (l *line) held() bool {
	if l.owner == nil {
		return false
	}
	p := []unix.PollFd{{Fd: int32(l.owner.events)}}
	unix.Poll(p, 0)
	return p[0].Revents&unix.POLLERR == 0
}

func (g *gpioChip) ground(pin int, grounded bool) {
	l := &g.lines[pin]
	before := l.value()
	l.grounded = grounded
	edge, id := uint64(fallingEdge), uint32(2)
	if l.value() {
		edge, id = risingEdge, 1
	}
	if l.value() != before && l.flags&edge != 0 && l.held() {
		var now unix.Timespec
		unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
		event := make([]byte, 48)
		le.PutUint64(event, uint64(now.Nano()))
		le.PutUint32(event[8:], id)
		le.PutUint32(event[12:], uint32(pin))
		unix.Write(l.owner.events, event)
	}
}

func (g *gpioChip) ioctl(c *call) unix.Errno {
	arg := c.argument()
	req := g.requests[c.file]
	onChip := c.file == "gpiochip0"
	switch n := c.number(); {
	case n == 0x01 && onChip: // chip info
		copy(arg, "gpiochip0")
		copy(arg[32:], "pinctrl-rp1")
		le.PutUint32(arg[64:], headerPins)
	case n == 0x05 && onChip: // line info
		pin := le.Uint32(arg[64:])
		if pin >= headerPins {
			return unix.EINVAL
		}
		clear(arg[:64])
		copy(arg, fmt.Sprint("GPIO", pin))
	case n == 0x07 && onChip: // request lines
		if errno := g.request(c, arg); errno != 0 {
			return errno
		}
	case n == 0x0d && req != nil: // configure
		g.configure(req, arg)
	case n == 0x0e && req != nil: // get values
		var bits uint64
		for i, pin := range req.pins {
			if g.lines[pin].value() {
				bits |= 1 << i
			}
		}
		le.PutUint64(arg, bits&le.Uint64(arg[8:]))
	case n == 0x0f && req != nil: // set values
		for i, pin := range req.pins {
			if le.Uint64(arg[8:])>>i&1 == 0 {
				continue
			}
			if g.lines[pin].flags&output == 0 {
				return unix.EPERM
			}
			g.lines[pin].set(le.Uint64(arg)>>i&1 == 1)
		}
	default:
		return unix.EINVAL
	}
	c.write(c.arg, arg)
	return 0
}

func (g *gpioChip) request(c *call, arg []byte) unix.Errno {
	req := &lineRequest{}
	for i := range min(le.Uint32(arg[560:]), 64) {
		pin := int(le.Uint32(arg[4*i:]))
		if pin >= headerPins {
			return unix.EINVAL
		}
		if spiPins[pin] || g.lines[pin].held() {
			return unix.EBUSY
		}
		req.pins = append(req.pins, pin)
	}
	var pipe [2]int
	if err := unix.Pipe2(pipe[:], unix.O_CLOEXEC); err != nil {
		return unix.EMFILE
	}
	defer unix.Close(pipe[0])
	fd, errno := c.give(pipe[0])
	if errno != 0 {
		return errno
	}
	req.events = pipe[1]
	unix.SetNonblock(req.events, true)
	name, _ := os.Readlink(fmt.Sprint("/proc/self/fd/", pipe[0]))
	g.requests[name] = req
	for _, pin := range req.pins {
		g.lines[pin].owner = req
	}
	g.configure(req, arg[288:])
	le.PutUint32(arg[588:], uint32(fd))
	return 0
}

func (g *gpioChip) configure(req *lineRequest, config []byte) {
	for i, pin := range req.pins {
		flags, value := le.Uint64(config), false
		for a := range min(le.Uint32(config[8:]), 10) {
			attr := config[32+24*a:]
			if le.Uint64(attr[16:])>>i&1 == 0 {
				continue
			}
			switch le.Uint32(attr) {
			case 1:
				flags = le.Uint64(attr[8:])
			case 2:
				value = le.Uint64(attr[8:])>>i&1 == 1
			}
		}
		g.lines[pin].flags = flags
		g.lines[pin].set(value)
	}
}
