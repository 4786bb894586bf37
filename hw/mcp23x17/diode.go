package mcp23x17

import "errors"

// ConductsBackwards pulls a file low and reports whether a rank follows it. With
// the switch between them closed, that shows a missing diode. On an MCP23017 a
// rank on GPA7 or GPB7 cannot be read, and gives errors.ErrUnsupported.
func (m *Matrix) ConductsBackwards(rank, file int) (bool, error) {
	rankBit, fileBit := uint16(1)<<m.ranks.Pins[rank], uint16(1)<<m.files.Pins[file]
	if rankBit&m.outputsOnly != 0 {
		return false, errors.ErrUnsupported
	}
	// Let the ranks float on their pull-ups, drive the file low, read the ranks, and undo both changes. The pull-ups are
	// weak, so they are switched on three accesses before the read.
	const readRanks = 5 // its index among the accesses
	probe := m.newProgram([]access{
		write(m.ranks, iodir, 0xffff), write(m.ranks, gppu, 0xffff),
		write(m.ranks, ipol, 0), write(m.files, olat, 0), write(m.files, iodir, ^fileBit),
		read(m.ranks, gpio), // readRanks
		write(m.files, iodir, 0xffff), write(m.ranks, gppu, 0),
	})
	if err := probe.run(); err != nil {
		return false, errors.Join(err, m.Setup())
	}
	return probe.steps[readRanks].word()&rankBit == 0, nil
}
