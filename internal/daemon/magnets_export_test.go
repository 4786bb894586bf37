package daemon

import (
	"parlour/hw"
	"parlour/sensors"
)

// Readings is what the table feels on a board, once it has booted.
func (v *Virtual) Readings(b hw.Board) []sensors.Reading { return v.daemon.rig.Readings(b) }
