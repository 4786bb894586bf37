package rig

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"periph.io/x/conn/v3/gpio"

	"parlour/hw"
	"parlour/hw/cd4067"
	"parlour/hw/mcp3008"
	"parlour/internal/device/config"
	"parlour/sensors"
)

// Sensor n is input n mod 13 of the multiplexer that feeds channel n div 13.
// Two more inputs of each are tied to the rails, for a self-test.
const (
	cellsPerMux           = 13
	groundInput, refInput = 14, 15
	railMargin            = 40 // counts
	noise                 = 7  // counts: less than the narrowest hysteresis
)

// cellInputs is in Gray-code order and leads on to the self-test's inputs, so
// that nearly every step writes one pin.
var cellInputs = [cellsPerMux]int{10, 11, 9, 8, 0, 1, 3, 2, 6, 7, 5, 4, 12}

// hallReader is the Hall board.
type hallReader struct {
	*sensors.Hall
	cfg      config.Hall
	adc      *mcp3008.ADC
	mux      *cd4067.Mux
	channels []int
	readings []int
	proved   []int // the readings at the last self-test
	tested   time.Duration
	open     []bool // the sensors whose wires are broken
	turn     int    // the input whose wires were last tested in turn
	turned   time.Duration

	fresh   []int             // readings on their way to being judged
	isFresh [cellsPerMux]bool // the inputs that this scan has read

	scans        int
	scanDue      time.Duration // until then a glance will do
	glanceInputs int           // how many it may read
	glanced      int           // the last, in cellInputs
}

func newHallReader(cfg config.Config, w *wires, cal sensors.Calibration) *hallReader {
	var pins [4]gpio.PinOut
	for i, number := range cfg.Hall.Select {
		pins[i] = w.pin(number, hw.HallArea)
	}
	cells := cfg.Sensors(hw.Hall)
	// A sensor comes on at two fifths of its pull, so no pull may count for more than this.
	most := (cfg.Hall.Build.Threshold*5 + 1) / 2
	for n := range cells {
		cal.Hall[n].Pull = min(cmp.Or(cal.Hall[n].Pull, most), most)
	}
	return &hallReader{
		Hall:     sensors.NewHall(cells, cfg.Hall.Reversed, cal),
		cfg:      cfg.Hall,
		adc:      mcp3008.New(w.spi(cfg.Hall.SPI, cfg.Hall.Clock, hw.HallArea)),
		mux:      cd4067.New(pins),
		channels: make([]int, (len(cells)+cellsPerMux-1)/cellsPerMux),
		readings: make([]int, len(cells)),
		proved:   make([]int, len(cells)),
		open:     make([]bool, len(cells)),
		fresh:    make([]int, len(cells)),

		glanceInputs: int(cfg.Table.ScanPeriod / glanceEvery),
	}
}

func (h *hallReader) setup() error {
	h.scanDue = 0
	return h.selfTest()
}

func (h *hallReader) scan(now time.Duration, changes []sensors.Change) ([]sensors.Change, error) {
	h.isFresh = [cellsPerMux]bool{}
	if !h.Busy() {
		switch lifts, sure, err := h.glance(); {
		case err != nil:
			return changes, err
		case sure >= 0:
			h.readings[sure] = h.fresh[sure]
			return h.Update(now, h.readings, changes), nil
		case lifts == 0 && now < h.scanDue:
			return changes, nil
		}
	}
	return h.scanWhole(now, changes)
}

func (h *hallReader) scanWhole(now time.Duration, changes []sensors.Change) ([]sensors.Change, error) {
	for _, input := range cellInputs {
		if input < len(h.readings) && !h.isFresh[input] {
			if err := h.read(input); err != nil {
				return changes, err
			}
		}
	}
	copy(h.readings, h.fresh)
	if h.moved() || now-h.tested >= grace {
		if err := h.selfTest(); err != nil {
			return changes, err
		}
		if err := h.testWires(now); err != nil {
			return changes, err
		}
		h.tested = now
		copy(h.proved, h.readings)
	}
	for n, open := range h.open {
		if open { // as its pull-down would have it
			h.readings[n] = 0
		}
	}
	if h.unpowered() {
		return changes, fault(hw.HallArea, "hall", "dead", "no sensor works, though the ADC does: check the sensors' 3.3 V regulator and their ground")
	}
	h.scans, h.scanDue = h.scans+1, after(now, hallScanPeriod)
	return h.Update(now, h.readings, changes), nil
}

// read puts the sensors on one input into fresh.
func (h *hallReader) read(input int) error {
	err := h.convert(input)
	for channel, n := 0, input; n < len(h.fresh); channel, n = channel+1, n+cellsPerMux {
		h.fresh[n] = h.channels[channel]
	}
	h.isFresh[input] = true
	return err
}

func (h *hallReader) wholeScans() int { return h.scans }

func atGround(reading int) bool { return reading <= railMargin }
func atRef(reading int) bool    { return reading >= 1023-railMargin }
func atRail(reading int) bool   { return atGround(reading) || atRef(reading) }

// unpowered reports whether every sensor is at a rail, which would otherwise read
// as a board swept clear. One or two could be so by chance.
func (h *hallReader) unpowered() bool {
	return len(h.readings) > 2 && !slices.ContainsFunc(h.readings, func(r int) bool { return !atRail(r) })
}

// moved reports whether a reading has left its noise since the last self-test.
// If none has, the scan can change nothing and needs no proof.
func (h *hallReader) moved() bool {
	for n := range h.readings {
		if h.hasMoved(n) {
			return true
		}
	}
	return false
}

func (h *hallReader) hasMoved(n int) bool {
	return h.readings[n] > h.proved[n]+noise || h.readings[n] < h.proved[n]-noise
}

// testWires looks for broken wires: of the sensors that have moved, and of one more input
// in turn. On such an input a multiplexer's output keeps its last voltage, for a moment even
// with its pull-down, so it can read as a pawn. After ground it reads ground, as no sensor does.
func (h *hallReader) testWires(now time.Duration) error {
	routine := now-h.turned >= grace // and not at every lift, which waits for this
	if routine {
		h.turn, h.turned = (h.turn+1)%cellsPerMux, now
	}
	for input := range min(cellsPerMux, len(h.readings)) {
		due := routine && input == h.turn
		for n := input; n < len(h.readings); n += cellsPerMux {
			due = due || h.hasMoved(n)
		}
		if !due {
			continue
		}
		if err := h.convert(groundInput); err != nil {
			return err
		}
		held, err := h.passing(input, atGround)
		if err != nil {
			return err
		}
		for n := input; n < len(h.readings); n += cellsPerMux {
			h.open[n] = held>>(n/cellsPerMux)&1 == 1
		}
	}
	return nil
}

// convert reads one input of every multiplexer into channels.
func (h *hallReader) convert(input int) error {
	if err := h.mux.Select(input); err != nil {
		return err
	}
	err := h.adc.Read(h.channels)
	if errors.Is(err, mcp3008.ErrNoAnswer) {
		return chipFault(hw.HallArea, "adc", "absent", "no answer from the ADC (%s): check its power, its chip select and its MISO wire", h.cfg.SPI)
	}
	return err
}

// passing returns the set of multiplexers on which an input passes a test.
func (h *hallReader) passing(input int, test func(reading int) bool) (set uint8, err error) {
	err = h.convert(input)
	for n, reading := range h.channels {
		if test(reading) {
			set |= 1 << n
		}
	}
	return set, err
}

// railed returns the set of multiplexers that have VREF on one input and ground
// on another.
func (h *hallReader) railed(ref, ground int) (uint8, error) {
	high, err := h.passing(ref, atRef)
	if err != nil || high == 0 {
		return 0, err
	}
	low, err := h.passing(ground, atGround)
	return high & low, err
}

// selfTest proves the multiplexers. A dead one would read as 13 lifted pawns.
func (h *hallReader) selfTest() error {
	sound, err := h.railed(refInput, groundInput)
	if err != nil {
		return err
	}
	if sound == 0 && !h.adc.PulledUp() {
		return chipFault(hw.HallArea, "adc", "absent", "no answer from the ADC (%s), and MISO is not pulled up: plug the board in, and move that pull-up to the Pi's end of the cable", h.cfg.SPI)
	}
	var dead faults
	for n := range h.channels {
		if sound>>n&1 == 0 {
			dead = append(dead, chipFault(hw.HallArea, fmt.Sprint("mux", n), "dead",
				"multiplexer %d fails its self-test: check its power and enable pin, its wire to the ADC's channel %[1]d, and that input 14 is at ground and 15 at VREF; if all fail, the ADC's power, its VREF and the select lines %v",
				n, h.cfg.Select))
		}
	}
	if dead != nil {
		return dead
	}
	return h.testSelectLines(sound)
}

// testSelectLines looks for S1, S2 or S3 stuck high. Inputs 14 and 15 are then
// reached as ever, but also in place of two others, and pawns are read from the
// wrong cells.
func (h *hallReader) testSelectLines(all uint8) error {
	for line := 1; line < len(h.cfg.Select); line++ {
		twins, err := h.railed(refInput^1<<line, groundInput^1<<line)
		if err != nil {
			return err
		}
		if pin := h.cfg.Select[line]; twins == all {
			return pinFault(hw.HallArea, pin.String(), "stuck", "the select line S%d (%s) stays high: check its wire for a break or a short", line, pin)
		}
	}
	return nil
}
