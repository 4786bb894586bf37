package sim

import (
	"math"
	"math/bits"
	"slices"

	"periph.io/x/conn/v3/physic"

	"parlour/hw"
)

const (
	cellsPerMux = 13
	fullScale   = 1023
	magnetPull  = 250 // counts
)

type hallSensor struct {
	sensor
	rest int // the sample with no magnet near
	pull int // what a square pawn adds to it, dead centre

	gain   float64 // its sensitivity, negative since a round pawn lowers the sample
	nearby int     // what other pieces add
}

// hallBoard is an MCP3008, its multiplexers and their sensors.
type hallBoard struct {
	HallBoard
	table   *Table
	sensors []hallSensor
	field   field
	absent  bool
	deadMux []bool
	drift   int

	unplugged bool // the ADC is absent, and so is the pull-up of its MISO
	outputs   [8]muxOutput
}

// muxOutput is a multiplexer's output. If it floats, with nothing to pull it down, it keeps its last voltage when an
// input with a broken wire is selected.
type muxOutput struct {
	floating bool
	last     int
}

// newHallBoard makes sensors that differ as real ones do: by up to 19 counts at rest, and by 5% in sensitivity.
func newHallBoard(t *Table, w HallBoard) *hallBoard {
	b := &hallBoard{HallBoard: w, table: t, deadMux: make([]bool, (len(w.Cells)+cellsPerMux-1)/cellsPerMux)}
	b.field = field{Magnets: w.Magnets, board: hw.Hall, cells: w.Cells}
	draw := newToleranceSource(hw.Hall)
	for _, cell := range w.Cells {
		s := hallSensor{rest: 512 + t.noise(19), pull: magnetPull, gain: -draw([2]float64{0.95, 1.05})}
		if slices.Contains(w.Reversed, cell) {
			s.pull, s.gain = -s.pull, -s.gain
		}
		b.sensors = append(b.sensors, s)
	}
	return b
}

// applyField brings the sensors up to date with the field.
func (b *hallBoard) applyField() {
	for n := range b.sensors {
		s := &b.sensors[n]
		s.nearby = int(math.Round(s.gain * b.field.at(n)))
	}
}

func (b *hallBoard) limits() (string, physic.Frequency, physic.Frequency) {
	return "MCP3008", 10 * physic.KiloHertz, 2 * physic.MegaHertz
}

// frame models one conversion. The chip waits for a start bit, and takes the mode and three bits of channel. After one
// clock to sample it sends a null bit, ten bits from the highest, the same again from the lowest, and zeros. Only the
// first 64 clocks are modelled.
func (b *hallBoard) frame(out, in []byte) {
	out = out[:min(len(out), 8)]
	var sent uint64 // with the first clock as the highest bit
	for i, octet := range out {
		sent |= uint64(octet) << ((56 - 8*i) & 63) // the mask tells the compiler that the shift is in range
	}
	start := bits.LeadingZeros64(sent)
	if b.unplugged {
		clear(in)
	}
	endsBeforeAnswer := start+6 >= 8*len(out)
	if b.absent || endsBeforeAnswer {
		return
	}
	value := 0
	request := sent << start >> 59 // the start bit, the mode and the channel
	if singleEnded := request&0b1000 != 0; singleEnded {
		channel := int(request & 0b111)
		value = b.voltage(channel)
		b.outputs[channel].last = value
	}
	// From the start bit on, the line is high for six clocks and low for the null bit. The value follows, and then its
	// mirror image, which shares its lowest bit. The shift moves all that to the start bit, with the line high before.
	answer := uint64(0b111111)<<58 | uint64(value)<<47 | uint64(bits.Reverse16(uint16(value)))<<32
	answer = ^(^answer >> start)
	for i := range out {
		in[i] &= byte(answer >> ((56 - 8*i) & 63))
	}
}

// voltage is what a channel sees, in counts.
func (b *hallBoard) voltage(channel int) int {
	input := 0
	for bit, number := range &b.Select {
		if b.table.pins[number].high {
			input |= 1 << bit
		}
	}
	n := cellsPerMux*channel + input
	switch {
	case channel >= len(b.deadMux) || b.deadMux[channel]:
		return 0
	case input == 15: // tied to the supply, and the other spare inputs to ground, so that a scan can check the wiring
		return fullScale
	case input >= cellsPerMux || n >= len(b.sensors):
		return 0
	}
	s := &b.sensors[n]
	polarity := [...]int{hw.None: 0, hw.Round: -1, hw.Square: 1}[s.magnet]
	pull := polarity*s.pull + s.nearby
	noise := 2
	switch s.fault {
	case stuck:
		return fullScale
	case dead:
		return 0
	case brokenWire:
		if out := b.outputs[channel]; out.floating {
			return out.last
		}
		return 0
	case weak:
		pull /= 4
	case reversed:
		pull = -pull
	case noisy:
		noise = 120
	}
	return min(max(s.rest+b.drift+pull+b.table.noise(noise), 0), fullScale)
}
