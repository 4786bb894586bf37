package rig

import (
	"periph.io/x/conn/v3/gpio"

	"parlour/hw"
	"parlour/internal/device/config"
)

// headerMatrix is a matrix wired straight to the Pi's pins. As on the expanders, each rank is pulled low while it is
// read, and is otherwise an input.
type headerMatrix struct{ ranks, files []*pin }

func newHeaderMatrix(c config.Reed, w *wires) *headerMatrix {
	pins := func(numbers []int) (pins []*pin) {
		for _, number := range numbers {
			pins = append(pins, w.pin(config.Pin(number), hw.ReedArea))
		}
		return pins
	}
	return &headerMatrix{pins(c.RankPins), pins(c.FilePins)}
}

// Setup makes every pin an input with a pull-up, and checks that all the files rise.
func (m *headerMatrix) Setup() error {
	for _, pins := range [][]*pin{m.ranks, m.files} {
		for _, p := range pins {
			if err := p.In(gpio.PullUp, gpio.NoEdge); err != nil {
				return err
			}
		}
	}
	const allFiles = 0xffff
	return m.awaitFiles(allFiles)
}

func (m *headerMatrix) Scan(closed []uint16) error {
	for r, rank := range m.ranks {
		if err := rank.Out(gpio.Low); err != nil {
			return err
		}
		closed[r] = m.lowFiles()
		if err := rank.In(gpio.PullUp, gpio.NoEdge); err != nil {
			return err
		}
		if err := m.awaitFiles(closed[r]); err != nil {
			return err
		}
	}
	return nil
}

// lowFiles returns a bit for each file that reads low.
func (m *headerMatrix) lowFiles() (set uint16) {
	for f, file := range m.files {
		if file.Read() == gpio.Low {
			set |= 1 << f
		}
	}
	return set
}

// awaitFiles waits, with no rank driven, for a set of files to rise. The Pi's weak
// pull-ups can take longer than a system call, which would show a piece on the
// next rank too. A file that never rises is shorted or cannot be read.
func (m *headerMatrix) awaitFiles(set uint16) error {
	const maxReads = 500
	for f, file := range m.files {
		if set>>f&1 == 0 {
			continue
		}
		for reads := 0; file.Read() == gpio.Low; reads++ {
			if reads == maxReads {
				return pinFault(hw.ReedArea, file.wire.name, "stuck", "the file on %s stays low: check its wire for a short to ground", file.wire.name)
			}
		}
	}
	return nil
}
