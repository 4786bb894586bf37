package rig

import (
	"periph.io/x/conn/v3/gpio"

	"parlour/hw"
	"parlour/internal/device/config"
)

// headerMatrix is a matrix straight on the Pi's pins. As on the expanders, a
// rank is pulled low in its turn and is otherwise an input.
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

func (m *headerMatrix) Setup() error {
	for _, pins := range [][]*pin{m.ranks, m.files} {
		for _, p := range pins {
			if err := p.In(gpio.PullUp, gpio.NoEdge); err != nil {
				return err
			}
		}
	}
	return m.awaitFiles(0xffff)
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
	const patience = 500 // reads
	for f, file := range m.files {
		for reads := 0; set>>f&1 == 1 && file.Read() == gpio.Low; reads++ {
			if reads == patience {
				return pinFault(hw.ReedArea, file.wire.name, "stuck", "the file on %s stays low: check its wire for a short to ground", file.wire.name)
			}
		}
	}
	return nil
}
