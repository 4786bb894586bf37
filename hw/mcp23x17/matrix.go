// Package mcp23x17 scans a switch matrix on two 16-bit port expanders: MCP23S17
// on SPI, or MCP23017 on I²C.
//
// One chip pulls a rank low and lets the others float, so that a missing diode
// shorts nothing. The other reads the files, where a closed switch is low. A
// chip that is missing or has browned out looks like an empty board, so every
// scan ends by reading IOCON back from both.
package mcp23x17

import (
	"encoding/binary"
	"fmt"
)

// Registers with BANK=0. Each is port A's, and port B's follows.
const (
	iodir = 0x00
	ipol  = 0x02
	iocon = 0x0a
	gppu  = 0x0c
	gpio  = 0x12
	olat  = 0x14
)

// bankedIOCON is where IOCON lies with BANK=1.
const bankedIOCON = 0x05

// Bits of IOCON. HAEN makes an MCP23S17 heed its address pins. ODR concerns
// only the unused interrupt pins, and here marks a chip as set up.
const (
	haen = 0x08
	odr  = 0x04
)

// Chip is one of a matrix's two expanders.
type Chip struct {
	Address int   // its pins A2–A0, from 0 to 7
	Pins    []int // the pin of each rank or file: 0–7 are GPA0–7, and 8–15 GPB0–7
}

// NoAnswer is the error for chips that are missing or have lost their set-up.
type NoAnswer struct{ Ranks, Files bool }

func (n NoAnswer) Error() string {
	return fmt.Sprintf("mcp23x17: no answer (ranks: %t, files: %t)", n.Ranks, n.Files)
}

// access reads or writes a pair of registers. It is laid out as the SPI frame:
// the opcode, the register, port A and port B.
type access struct{ out, in [4]byte }

func write(c Chip, register byte, word uint16) access {
	return access{out: [4]byte{0x40 | byte(c.Address)<<1, register, byte(word), byte(word >> 8)}}
}

func read(c Chip, register byte) access {
	return access{out: [4]byte{0x41 | byte(c.Address)<<1, register}}
}

func (a *access) word() uint16 { return binary.LittleEndian.Uint16(a.in[2:]) }

// program is a fixed list of accesses, which ends by reading both IOCONs.
type program struct {
	steps []access
	send  func() error
}

func (p program) run() error {
	if err := p.send(); err != nil {
		return err
	}
	lost := func(a *access) bool { return a.word()&^(haen*0x0101) != odr*0x0101 }
	last := len(p.steps) - 1
	if n := (NoAnswer{lost(&p.steps[last-1]), lost(&p.steps[last])}); n.Ranks || n.Files {
		return n
	}
	return nil
}

// Matrix is the two chips and the switches between them.
type Matrix struct {
	ranks, files Chip
	outputsOnly  uint16 // pins that must not be read
	checked      func([]access) program
	setup, scan  program
}

// newMatrix takes the accesses that must come before the set-up, and a function
// that readies accesses for the bus.
func newMatrix(ranks, files Chip, first []access, compile func([]access) func() error) *Matrix {
	checked := func(steps []access) program {
		steps = append(steps, read(ranks, iocon), read(files, iocon))
		return program{steps, compile(steps)}
	}
	// IOCON comes first, so that a brown-out at any later step shows in it.
	setup := append([]access{unbank(ranks), unbank(files)}, first...)
	setup = append(setup, configure(ranks), configure(files),
		write(ranks, iodir, 0xffff), write(ranks, olat, 0),
		write(files, iodir, 0xffff), write(files, ipol, 0), write(files, gppu, 0xffff))
	var scan []access
	for _, pin := range ranks.Pins {
		scan = append(scan, write(ranks, iodir, ^uint16(1<<pin)), read(files, gpio))
	}
	return &Matrix{ranks: ranks, files: files, checked: checked, setup: checked(setup), scan: checked(scan)}
}

func configure(c Chip) access { return write(c, iocon, (haen|odr)*0x0101) }

// unbank clears IOCON if noise has set BANK, which moves every register. Otherwise
// it clears two registers of the unused interrupts.
func unbank(c Chip) access { return write(c, bankedIOCON, 0) }

// Setup readies both chips. It is needed at the start and after any error.
func (m *Matrix) Setup() error { return m.setup.run() }

// Scan fills closed with a word for each rank, in which bit n is file n.
func (m *Matrix) Scan(closed []uint16) error {
	if err := m.scan.run(); err != nil {
		return err
	}
	for rank := range closed {
		low, files := ^m.scan.steps[2*rank+1].word(), uint16(0)
		for file, pin := range m.files.Pins {
			files |= low >> (pin & 15) & 1 << (file & 15)
		}
		closed[rank] = files
	}
	return nil
}
