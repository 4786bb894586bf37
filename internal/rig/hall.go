package rig

import (
	"errors"
	"fmt"
	"time"

	"periph.io/x/conn/v3/gpio"

	"parlour/hw"
	"parlour/hw/cd4067"
	"parlour/hw/mcp3008"
	"parlour/internal/config"
	"parlour/sensors"
)

// Sensor n is input n mod 13 of the multiplexer that feeds channel n div 13.
// Two more inputs of each are tied to the rails, for a self-test.
const (
	cellsPerMux           = 13
	groundInput, refInput = 14, 15
	selfTestMargin        = 40 // counts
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
}

func newHallReader(cfg config.Config, w *wires, cal sensors.Calibration) *hallReader {
	var pins [4]gpio.PinOut
	for i, number := range cfg.Hall.Select {
		pins[i] = w.pin(number, hw.HallArea)
	}
	cells := cfg.Sensors(hw.Hall)
	return &hallReader{
		Hall:     sensors.NewHall(cells, cfg.Hall.Reversed, cal),
		cfg:      cfg.Hall,
		adc:      mcp3008.New(w.spi(cfg.Hall.SPI, mcp3008.Clock, hw.HallArea)),
		mux:      cd4067.New(pins),
		channels: make([]int, (len(cells)+cellsPerMux-1)/cellsPerMux),
		readings: make([]int, len(cells)),
		proved:   make([]int, len(cells)),
	}
}

func (h *hallReader) setup() error { return h.selfTest() }

func (h *hallReader) scan(now time.Duration, changes []sensors.Change) ([]sensors.Change, error) {
	for _, input := range cellInputs {
		if input >= len(h.readings) {
			continue
		}
		if err := h.convert(input); err != nil {
			return changes, err
		}
		for channel, n := 0, input; n < len(h.readings); channel, n = channel+1, n+cellsPerMux {
			h.readings[n] = h.channels[channel]
		}
	}
	if h.moved() || now-h.tested >= grace {
		if err := h.selfTest(); err != nil {
			return changes, err
		}
		h.tested = now
		copy(h.proved, h.readings)
	}
	return h.Update(now, h.readings, changes), nil
}

// moved reports whether a reading has left its noise since the last self-test.
// If none has, the scan can change nothing and needs no proof.
func (h *hallReader) moved() bool {
	const noise = 7 // less than the narrowest hysteresis
	for n, reading := range h.readings {
		if step := reading - h.proved[n]; step > noise || step < -noise {
			return true
		}
	}
	return false
}

// convert reads one input of every multiplexer into channels.
func (h *hallReader) convert(input int) error {
	if err := h.mux.Select(input); err != nil {
		return err
	}
	err := h.adc.Read(h.channels)
	if errors.Is(err, mcp3008.ErrNoAnswer) {
		return fault(hw.HallArea, "adc", "absent", "no answer from the ADC (%s): check its power, its chip select and its MISO wire", h.cfg.SPI)
	}
	return err
}

// selfTest proves the multiplexers. A dead one would read as 13 lifted pawns.
func (h *hallReader) selfTest() error {
	var failed [mcp3008.Channels]bool
	for _, test := range [...]struct{ input, want int }{{refInput, 1023}, {groundInput, 0}} {
		if err := h.convert(test.input); err != nil {
			return err
		}
		for n, got := range h.channels {
			failed[n] = failed[n] || got < test.want-selfTestMargin || got > test.want+selfTestMargin
		}
	}
	var dead faults
	for n := range h.channels {
		if failed[n] {
			dead = append(dead, fault(hw.HallArea, fmt.Sprint("mux", n), "dead",
				"multiplexer %d fails its self-test: check its power and enable pin, its select lines %v, its wire to the ADC's channel %[1]d, and that input 14 is at ground and 15 at VREF",
				n, h.cfg.Select))
		}
	}
	if dead != nil {
		return dead
	}
	return nil
}
