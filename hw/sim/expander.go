package sim

import "encoding/binary"

// Registers of an MCP23x17 with BANK=0. Each is port A's, and port B's follows, so r&^1 names the pair.
const (
	iodir     = 0x00
	ipol      = 0x02
	iocon     = 0x0a
	intf      = 0x0e
	port      = 0x12
	olat      = 0x14
	registers = 0x16
)

// Bits of IOCON.
const (
	bank  = 0x80
	seqop = 0x20
	haen  = 0x08
)

// expander is an MCP23S17 or an MCP23017.
type expander struct {
	address   byte
	absent    bool
	registers [registers]byte
}

func (e *expander) reset() { e.registers = [registers]byte{iodir: 0xff, iodir + 1: 0xff} }

func (e *expander) word(r int) uint16 { return binary.LittleEndian.Uint16(e.registers[r:]) }

func (e *expander) drivenLow() uint16 {
	if e.absent {
		return 0
	}
	return ^e.word(iodir) &^ e.word(olat)
}

// answers reports whether an SPI opcode is for this chip. Without HAEN it heeds
// none of its address pins but, by an erratum, A2.
func (e *expander) answers(opcode byte) bool {
	address := e.address
	if e.registers[iocon]&haen == 0 {
		address &= 4
	}
	return !e.absent && opcode&^1 == 0x40|address<<1
}

// registerAt returns the index of the register at an address. With BANK=1, port A's registers start at 0x00 and port
// B's at 0x10.
func (e *expander) registerAt(address byte) (r byte, ok bool) {
	if e.registers[iocon]&bank == 0 {
		return address, address < registers
	}
	// The registers are stored as with BANK=0, where the two ports alternate.
	pair, side := address&0x0f, address>>4
	r = 2*pair | side
	return r, r < registers && address < 0x20
}

// next is where the address pointer goes after a byte. With SEQOP it stays on one register, or one pair of them.
func (e *expander) next(address byte) byte {
	switch mode := e.registers[iocon] & (bank | seqop); {
	case mode == bank|seqop:
		return address
	case mode == seqop:
		return address ^ 1
	case mode == 0 && address == registers-1:
		return 0
	}
	return address + 1
}

// read answers with the registers from an address on. It only clears bits of data, as the chip does on a line that it
// may share. The matrix holds the pins in pulledLow low.
func (e *expander) read(address byte, data []byte, pulledLow uint16) {
	inputs := e.word(iodir)
	// An input reads high unless it is pulled low, and IPOL inverts that. An output reads its own latch.
	pins := inputs&(^pulledLow^e.word(ipol)) | e.word(olat)&^inputs
	for i := 0; i < len(data); i, address = i+1, e.next(address) {
		switch r, ok := e.registerAt(address); {
		case !ok:
			data[i] = 0
		case r&^1 == port:
			data[i] &= byte(pins >> (8 * (r & 1)))
		default:
			data[i] &= e.registers[r]
		}
	}
}

// write sets the registers from an address on. A write to a port goes to its output latch.
func (e *expander) write(address byte, data []byte) {
	for i := 0; i < len(data); i, address = i+1, e.next(address) {
		r, ok := e.registerAt(address)
		if !ok {
			continue
		}
		switch {
		case r&^1 == iocon: // one register at two addresses, whose bit 0 is not implemented
			e.registers[iocon], e.registers[iocon+1] = data[i]&^1, data[i]&^1
		case r&^1 == port:
			e.registers[r-port+olat] = data[i]
		case r < intf || r >= olat: // the interrupt flags and captures are read-only
			e.registers[r] = data[i]
		}
	}
}
