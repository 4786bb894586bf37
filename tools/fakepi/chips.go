//go:build linux && (amd64 || arm64)

package main

import (
	"bytes"
	"time"
)

// The SPI modes that the chips can follow.
const spiMode0, spiMode3 = 0, 3

// floating is what the Pi reads while no chip drives the pulled-up MISO line.
func floating(n int) []byte { return bytes.Repeat([]byte{0xff}, n) }

// mcp3008 is the ADC behind the two multiplexers. It is modelled bit by bit.
type mcp3008 struct {
	t      *table
	absent bool
}

// frame is one conversion. The request is a start bit, a bit for the mode and three for the channel.
func (a *mcp3008) frame(out []byte, hz int, mode byte) []byte {
	in := floating(len(out))
	if a.absent || !a.t.checkBus("MCP3008", hz, 2_000_000, mode, spiMode0, spiMode3) {
		return in
	}
	bit := func(i int) int { return int(out[i/8] >> (7 - i%8) & 1) }
	start := 0
	for start < 8*len(out) && bit(start) == 0 {
		start++
	}
	if endsInRequest := start+4 >= 8*len(out); endsInRequest {
		return in
	}
	value := 0
	if singleEnded := bit(start+1) == 1; singleEnded {
		value = a.t.voltage(bit(start+2)<<2 | bit(start+3)<<1 | bit(start+4))
	}
	// One clock to sample, a null bit, ten bits from the highest, the same from the lowest, then zeros.
	for i := start + 6; i < 8*len(out); i++ {
		n := i - (start + 6)
		shift := max(10-n, n-10) // from 10 down to 0 and up again; the value has no bit 10, which makes the null bit
		if value>>shift&1 == 0 {
			in[i/8] &^= 1 << (7 - i%8)
		}
	}
	return in
}

// Registers of the MCP23S17 with BANK=0; port B follows port A.
const (
	iodir = 0x00
	ipol  = 0x02
	iocon = 0x0a
	port  = 0x12
	olat  = 0x14

	bank  = 0x80
	seqop = 0x20
	haen  = 0x08
)

type mcp23s17 struct {
	address byte
	absent  bool
	reg     [0x16]byte
}

func (e *mcp23s17) reset() { e.reg = [0x16]byte{iodir: 0xff, iodir + 1: 0xff} }

func (e *mcp23s17) word(r int) uint16 { return le.Uint16(e.reg[r:]) }

// low tells which pins the chip pulls to ground.
func (e *mcp23s17) low() uint16 {
	if e.absent {
		return 0
	}
	return ^e.word(iodir) & ^e.word(olat)
}

// answers reports whether an opcode is for this chip. It heeds its address pins only once HAEN is set.
func (e *mcp23s17) answers(opcode byte) bool {
	address := e.address
	if e.reg[iocon]&haen == 0 {
		address = 0
	}
	return !e.absent && opcode&^1 == 0x40|address<<1
}

// transfer runs one frame. pulled tells which pins the outside world pulls low.
func (e *mcp23s17) transfer(out, in []byte, pulled uint16) {
	r := int(out[1])
	for i := 2; i < len(out) && r < len(e.reg); i++ {
		switch reads := out[0]&1 == 1; {
		case reads && r&^1 == port:
			inputs := e.word(iodir)
			// An input reads high unless it is pulled low, and IPOL inverts that. An output reads its own latch.
			pins := inputs&(^pulled^e.word(ipol)) | ^inputs&e.word(olat)
			in[i] &= byte(pins >> (8 * (r & 1)))
		case reads:
			in[i] &= e.reg[r]
		case r&^1 == iocon:
			e.reg[iocon], e.reg[iocon+1] = out[i]&^1, out[i]&^1
		case r&^1 == port:
			e.reg[r+2] = out[i] // a write to the port goes to its output latch
		case r < 0x0e || r >= olat: // the interrupt flags and captures are read-only
			e.reg[r] = out[i]
		}
		if e.reg[iocon]&seqop != 0 {
			r ^= 1 // the pointer alternates between ports A and B
		} else {
			r = (r + 1) % len(e.reg)
		}
	}
}

// expanders are the two MCP23S17 that share a chip select.
type expanders struct {
	t            *table
	ranks, files mcp23s17
}

func (x *expanders) reset() {
	x.ranks.reset()
	x.files.reset()
}

// frame is an opcode, a register and data. Both chips hear it, and either or both may answer.
func (x *expanders) frame(out []byte, hz int, mode byte) []byte {
	in := floating(len(out))
	if len(out) < 3 || !x.t.checkBus("MCP23S17", hz, 10_000_000, mode, spiMode0, spiMode3) {
		return in
	}
	ranks, files := x.ranks.answers(out[0]), x.files.answers(out[0])
	if ranks {
		x.ranks.transfer(out, in, 0)
	}
	if files {
		x.files.transfer(out, in, x.t.closedFiles(x.ranks.low()))
	}
	if (x.ranks.reg[iocon]|x.files.reg[iocon])&bank != 0 {
		x.t.complaints["MCP23S17: BANK=1 is not modelled"]++
	}
	return in
}

// sk9822 is a chain of LEDs. They show a frame only once 32 zero bits have followed it.
type sk9822 struct {
	t       *table
	names   []string
	shown   [][3]byte // red, green, blue, with the brightness applied
	pending [][3]byte
	changed []time.Time // when each LED last went from dark to lit, or back
}

func newChain(t *table, names []string) *sk9822 {
	n := len(names)
	return &sk9822{t: t, names: names, shown: make([][3]byte, n), changed: make([]time.Time, n)}
}

// frame is a start frame of zeros, the colours, and the zeros that make them show.
func (s *sk9822) frame(out []byte, hz int, mode byte) []byte {
	in := floating(len(out))
	if !s.t.checkBus("LED chain on SPI1", hz, 8_000_000, mode, spiMode0) {
		return in
	}
	if !bytes.HasPrefix(out, []byte{0, 0, 0, 0}) {
		s.t.complaints["LED chain: no start frame"]++
		return in
	}
	arrived := time.Now().Add(time.Duration(len(out)*8) * time.Second / time.Duration(hz))
	s.latch(arrived)
	rest := bytes.TrimLeft(out, "\x00")
	// Each LED takes four bytes: 111 and five bits of brightness, and then blue, green and red.
	for ; len(rest) >= 4 && rest[0]&0xe0 == 0xe0 && len(s.pending) < len(s.names); rest = rest[4:] {
		dim := func(v byte) byte { return byte((int(v)*int(rest[0]&31) + 30) / 31) }
		s.pending = append(s.pending, [3]byte{dim(rest[3]), dim(rest[2]), dim(rest[1])})
	}
	// Each LED delays the data by half a clock.
	if bytes.HasPrefix(rest, make([]byte, 4+(len(s.pending)+15)/16)) {
		s.latch(arrived)
	} else {
		s.t.complaints["LED chain: too few zeros after the frame, so it shows late"]++
	}
	return in
}

// latch shows the pending colours from a moment on, and notes the peak current.
func (s *sk9822) latch(at time.Time) {
	for i, colour := range s.pending {
		wasDark, isDark := s.shown[i] == [3]byte{}, colour == [3]byte{}
		if wasDark != isDark {
			s.changed[i] = at
		}
		s.shown[i] = colour
	}
	s.pending = nil
	s.t.peakMilliamps = max(s.t.peakMilliamps, s.t.milliamps())
}
