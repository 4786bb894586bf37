package sim

import (
	"math"
	"math/bits"
	"slices"
	"time"

	"periph.io/x/conn/v3/physic"

	"parlour/hw"
)

// bounce is how long a reed reads at random after it opens or closes.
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

	// For each rank's pin, the set of the files' pins whose reeds are closed, read at random, or have no diode.
	closed, erratic, diodeless [32]uint32

	rankPins     uint32 // RankPins as a set
	anyDiodeless bool
	bouncing     bool // some reed is bouncing, so the sets go out of date with time
}

func newReedBoard(t *Table, w ReedBoard) *reedBoard {
	b := &reedBoard{ReedBoard: w, table: t, reeds: make([]reed, len(w.Cells))}
	b.ranks.address, b.files.address = byte(w.RankAddress), byte(w.FileAddress)
	for _, pin := range w.RankPins {
		b.rankPins |= 1 << pin
	}
	b.field = field{Magnets: w.Magnets, board: hw.Reed, cells: w.Cells}
	if m := w.Magnets; m != nil {
		draw := newToleranceSource(hw.Reed)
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
	b.applyField()
}

// applyField opens and closes the reeds to suit the field. Each reed that changes bounces.
func (b *reedBoard) applyField() {
	for n := range b.reeds {
		s := &b.reeds[n]
		needed := s.on
		if s.pulled {
			needed = s.off
		}
		pulled := s.magnet != hw.None || math.Abs(b.field.at(n)) > needed
		if pulled != s.pulled {
			s.pulled = pulled
			s.settles = b.table.clock() + bounce
		}
	}
	b.updateSets()
}

// updateSets works out closed, erratic and diodeless afresh, so that a scan need not visit every reed.
func (b *reedBoard) updateSets() {
	now := b.table.clock()
	clear(b.closed[:])
	clear(b.erratic[:])
	clear(b.diodeless[:])
	b.anyDiodeless, b.bouncing = false, false
	for r, rank := range b.RankPins {
		for f, pin := range b.FilePins {
			s := &b.reeds[r*len(b.FilePins)+f]
			file := uint32(1) << pin
			switch {
			case s.fault == dead:
				// It never closes.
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
				b.anyDiodeless = true
			}
		}
	}
}

// lowFiles returns the files' pins that are pulled low when some of the ranks'
// pins are. A closed reed with no diode passes its file's low on to its own
// rank, whose other closed reeds then show as ghosts.
func (b *reedBoard) lowFiles(low uint32) (files uint32) {
	if b.bouncing {
		b.updateSets()
	}
	for todo := low & b.rankPins; todo != 0; {
		rank := bits.TrailingZeros32(todo)
		todo &= todo - 1
		files |= b.closed[rank]
		if b.erratic[rank] != 0 {
			files |= b.erratic[rank] & uint32(b.table.random.Uint64())
		}
		if !b.anyDiodeless {
			continue
		}
		for _, other := range b.RankPins {
			alreadyLow := low>>other&1 == 1
			pulledByFile := b.closed[other]&b.diodeless[other]&files != 0
			if pulledByFile && !alreadyLow {
				low |= 1 << other
				todo |= 1 << other
			}
		}
	}
	return files
}

// lowRanks returns the ranks' pins that are pulled low when some of the files' pins are. A diode blocks that direction,
// so only closed reeds without one count.
func (b *reedBoard) lowRanks(low uint32) (ranks uint32) {
	if low == 0 {
		return 0
	}
	b.updateSets()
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
	}
	if b.HC595 != nil {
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

// frame takes an SPI frame. For the expanders that is an opcode, a register and data, and both chips hear it.
func (b *reedBoard) frame(out, in []byte) {
	if b.HC165 != nil {
		b.shiftOut(in)
		return
	}
	if len(out) < 3 || b.heldInReset() {
		return
	}
	for _, e := range [...]*expander{&b.ranks, &b.files} {
		if !e.answers(out[0]) {
			continue
		}
		if isRead := out[0]&1 == 1; isRead {
			e.read(out[1], in[2:], b.pulledLow(e))
		} else {
			e.write(out[1], out[2:])
		}
	}
}

// i2c is an I²C transfer: a register, then data either way. It reports whether
// a chip acknowledged.
func (b *reedBoard) i2c(address uint16, w, r []byte) bool {
	for _, e := range [...]*expander{&b.ranks, &b.files} {
		listening := !e.absent && !b.heldInReset()
		addressed := address == 0x20|uint16(e.address)
		if !listening || !addressed || len(w) == 0 {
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
