package rig

import (
	"errors"

	"periph.io/x/conn/v3/gpio"

	"parlour/hw"
)

// ConductsBackwards reports whether a closed reed, known by its number in the
// order of the wiring, passes current the way that its diode should block.
func (r *Rig) ConductsBackwards(n int) (bool, error) {
	b := r.boards[hw.Reed]
	if b == nil || !b.ready {
		return false, errors.New("the reed board does not answer")
	}
	reeds := b.reader.(*reedReader)
	return reeds.matrix.ConductsBackwards(n/reeds.cfg.Files, n%reeds.cfg.Files)
}

// ConductsBackwards pulls the file low. The rank follows only if no diode is in the way.
func (m *headerMatrix) ConductsBackwards(rank, file int) (bool, error) {
	if err := m.files[file].Out(gpio.Low); err != nil {
		return false, err
	}
	follows := m.ranks[rank].Read() == gpio.Low
	return follows, m.files[file].In(gpio.PullUp, gpio.NoEdge)
}
