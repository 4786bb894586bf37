package sensors

import "parlour/hw"

// Calibration is what was measured of a table. The zero Calibration suits a
// sound reference table.
type Calibration struct {
	// Hall is in the order of the wiring, so that it stays true when a configuration renames the cells.
	Hall [hw.MaxSide * hw.MaxSide]Levels
}

// Levels is one Hall sensor's calibration, in ADC counts. Zero means not measured.
type Levels struct {
	Rest int // the sample with no magnet near
	Pull int // how far a pawn moves it, either way
}

// rest is the middle of the ADC's range, unless it was measured.
func (l Levels) rest() int {
	if l.Rest == 0 {
		return 512
	}
	return l.Rest
}

// threshold is how far from the baseline a sample must be to count as a pawn. It is two fifths of the pawn's pull, but
// no more than a sound sensor needs and no less than the ADC's noise allows.
func (l Levels) threshold() int {
	const usual, least = 80, 16
	if l.Pull == 0 {
		return usual
	}
	return min(max(2*l.Pull/5, least), usual)
}
