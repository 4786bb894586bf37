package sim

import (
	"math"
	"math/bits"
	"slices"
	"time"

	"periph.io/x/conn/v3/physic"

	"parlour/hw"
)

const bounce = time.Millisecond

type reed struct {
	sensor
	settles time.Duration // when it stops bouncing

	on, off float64 // the fields at which it closes and opens
	pulled  bool    // the magnets hold it closed
}

// reedBoard is the matrix, and its expanders if it has any.
type reedBoard struct {
	ReedBoard
	table        *Table
	reeds        []reed
	field        field
	ranks, files expander
	registers    registerState

	// By the pin of a rank, sets of the pins of files.
	closed, erratic, diodeless [32]uint32

	rankPins uint32
	ghosts   bool // some reed has no diode
	bouncing bool
}

func newReedBoard(t *Table, w ReedBoard) *reedBoard {
	b := &reedBoard{ReedBoard: w, table: t, reeds: make([]reed, len(w.Cells))}
	b.ranks.address, b.files.address = byte(w.RankAddress), byte(w.FileAddress)
	for _, pin := range w.RankPins {
		b.rankPins |= 1 << pin
	}
	b.field = field{Magnets: w.Magnets, board: hw.Reed, cells: w.Cells}
	if m := w.Magnets; m != nil {
		draw := batch(hw.Reed)
		for n := range b.reeds {
			b.reeds[n].on = draw(m.On)
			b.reeds[n].off = b.reeds[n].on * draw(m.Release)
		}
	}
	b.reset()
	return b
}

func (b *reedBoard) reset() {
	b.ranks.reset()
	b.files.reset()
}

// disturb sets a reed bouncing, as a magnet is stood on it or taken off.
func (b *reedBoard) disturb(c hw.Cell, m hw.Magnet) {
	n := slices.Index(b.Cells, c)
	b.reeds[n].settles = b.table.clock() + bounce
	b.field.place(n, m)
	b.feel()
}

// feel opens and closes the reeds as the field has it. Each that changes bounces.
func (b *reedBoard) feel() {
	for n := range b.reeds {
		s := &b.reeds[n]
		needed := s.on
		if s.pulled {
			needed = s.off
		}
		if pulled := s.magnet != hw.None || math.Abs(b.field.at(n)) > needed; pulled != s.pulled {
			s.pulled, s.settles = pulled, b.table.clock()+bounce
		}
	}
	b.survey()
}

// survey works the sets out afresh, so that a scan need not visit every reed.
func (b *reedBoard) survey() {
	now := b.table.clock()
	b.closed, b.erratic, b.diodeless, b.ghosts, b.bouncing = [32]uint32{}, [32]uint32{}, [32]uint32{}, false, false
	for r, rank := range b.RankPins {
		for f, pin := range b.FilePins {
			s, file := &b.reeds[r*len(b.FilePins)+f], uint32(1)<<pin
			switch {
			case s.fault == dead:
			case s.fault == stuck:
				b.closed[rank] |= file
			case s.fault == noisy:
				b.erratic[rank] |= file
			case now < s.settles:
				b.erratic[rank] |= file
				b.bouncing = true
			case s.pulled:
				b.closed[rank] |= file
			}
			if s.fault == diodeless {
				b.diodeless[rank] |= file
				b.ghosts = true
			}
		}
	}
}

// lowFiles returns the files' pins that are pulled low when some of the ranks'
// pins are. A closed reed with no diode passes its file's low on to its own
// rank, whose other closed reeds then show as ghosts.
func (b *reedBoard) lowFiles(low uint32) (files uint32) {
	if b.bouncing {
		b.survey()
	}
	for todo := low & b.rankPins; todo != 0; {
		rank := bits.TrailingZeros32(todo)
		todo &= todo - 1
		files |= b.closed[rank]
		if b.erratic[rank] != 0 {
			files |= b.erratic[rank] & uint32(b.table.chance.Uint64())
		}
		if !b.ghosts {
			continue
		}
		for _, other := range b.RankPins {
			if low>>other&1 == 0 && b.closed[other]&b.diodeless[other]&files != 0 {
				low, todo = low|1<<other, todo|1<<other
			}
		}
	}
	return files
}

// lowRanks is lowFiles backwards, which is the way that a diode blocks.
func (b *reedBoard) lowRanks(low uint32) (ranks uint32) {
	if low == 0 {
		return 0
	}
	b.survey()
	for _, rank := range b.RankPins {
		if b.closed[rank]&b.diodeless[rank]&low != 0 {
			ranks |= 1 << rank
		}
	}
	return ranks
}

// pullsHeaderPin reports whether a matrix straight on the header pulls a pin low.
func (b *reedBoard) pullsHeaderPin(number int) bool {
	if b.Bus != "" {
		return false
	} else if b.HC595 != nil {
		return !b.registers.absent && b.lowFiles(b.activeRanks())>>number&1 == 1
	}
	low := func(pins []int) (low uint32) {
		for _, pin := range pins {
			if b.table.pins[pin].low {
				low |= 1 << pin
			}
		}
		return low
	}
	if b.rankPins>>number&1 == 1 {
		return b.lowRanks(low(b.FilePins))>>number&1 == 1
	}
	return b.lowFiles(low(b.RankPins))>>number&1 == 1
}

func (b *reedBoard) limits() (string, physic.Frequency, physic.Frequency) {
	if b.HC165 != nil {
		return "74HC165", 0, 10 * physic.MegaHertz
	}
	return "MCP23S17", 0, 10 * physic.MegaHertz
}

func (b *reedBoard) heldInReset() bool { return b.Reset >= 0 && b.table.pins[b.Reset].low }

// frame is an SPI frame: an opcode, a register and data. Both chips hear it.
func (b *reedBoard) frame(out, in []byte) {
	if b.HC165 != nil {
		b.shiftOut(in)
		return
	}
	if len(out) < 3 || b.heldInReset() {
		return
	}
	for _, e := range [...]*expander{&b.ranks, &b.files} {
		switch {
		case !e.answers(out[0]):
		case out[0]&1 == 1:
			e.read(out[1], in[2:], b.pulledLow(e))
		default:
			e.write(out[1], out[2:])
		}
	}
}

// i2c is an I²C transfer: a register, then data either way. It reports whether
// a chip acknowledged.
func (b *reedBoard) i2c(address uint16, w, r []byte) bool {
	for _, e := range [...]*expander{&b.ranks, &b.files} {
		if e.absent || address != 0x20|uint16(e.address) || len(w) == 0 || b.heldInReset() {
			continue
		}
		e.write(w[0], w[1:])
		for i := range r {
			r[i] = 0xff
		}
		const outputsOnly = 0x8080 // GPA7 and GPB7 of an MCP23017
		e.read(w[0], r, b.pulledLow(e)&^outputsOnly)
		return true
	}
	return false
}

// pulledLow returns the pins of a chip that the matrix pulls low.
func (b *reedBoard) pulledLow(e *expander) uint16 {
	if e == &b.ranks {
		return uint16(b.lowRanks(uint32(b.files.drivenLow())))
	}
	return uint16(b.lowFiles(uint32(b.ranks.drivenLow())))
}
