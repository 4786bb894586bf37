package sim

import (
	"math"
	"math/rand/v2"
	"slices"

	"parlour/hw"
)

// Magnets says what a board's sensors feel of a piece that is not dead centre. Lengths
// are in mm.
type Magnets struct {
	Pitch float64

	// Field is what a sensor gathers from a round piece that is so far from the middle of
	// its cell, and above the mat. On the Hall board it is in ADC counts. It is called with
	// the table locked, and never for a piece more than four cells away.
	Field func(east, north, up float64) float64

	// Each reed closes at a field drawn from the range On. It opens again at a share of that field, drawn from the
	// range Release. Hall sensors use neither: each is within 5% of Field.
	On, Release [2]float64
}

// Position is where a piece is, in mm from the middle of a cell and above the mat.
type Position struct {
	Cell            hw.Cell
	East, North, Up float64
}

// reach is how many cells away a piece is felt.
const reach = 4

// Move puts a loose piece at a position, or with hw.None takes it away. The caller
// numbers the pieces. Only a board with [Magnets] feels them.
//
// A sensor within reach of a loose piece feels the sum of all the fields, those of the
// pieces from [Table.Place] included. But it never misses one that Place stood on it.
func (t *Table) Move(piece int, m hw.Magnet, to Position) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.hall != nil && t.hall.field.move(piece, m, to) {
		t.hall.applyField()
	}
	if t.reed != nil && t.reed.field.move(piece, m, to) {
		t.reed.applyField()
	}
}

// field adds up the magnets over one board. The work is done when a piece moves, so that scans are quick.
type field struct {
	*Magnets // nil for ideal sensors
	board    hw.Board
	cells    []hw.Cell

	loose   []source // the pieces from Table.Move, numbered by the caller
	centred []source // the pieces from Table.Place, numbered by the sensor under each
}

// source is one piece.
type source struct {
	number    int
	magnet    hw.Magnet
	at        Position
	strengths []float64 // its field at each sensor; nil until it is needed
}

// move updates a loose piece, and reports whether it was or is over this board.
func (f *field) move(piece int, m hw.Magnet, to Position) bool {
	if f.Magnets == nil {
		return false
	}
	if to.Cell.Board != f.board {
		m = hw.None
	}
	before := len(f.loose)
	f.loose = replace(f.loose, source{number: piece, magnet: m, at: to})
	return m != hw.None || len(f.loose) != before
}

func (f *field) place(sensor int, m hw.Magnet) {
	if f.Magnets != nil {
		f.centred = replace(f.centred, source{number: sensor, magnet: m, at: Position{Cell: f.cells[sensor]}})
	}
}

// replace puts s in the place of the source with its number. If s has no magnet, it only removes that source.
func replace(sources []source, s source) []source {
	sources = slices.DeleteFunc(sources, func(old source) bool { return old.number == s.number })
	if s.magnet == hw.None {
		return sources
	}
	return append(sources, s)
}

// at is the field at a sensor, without that of a piece dead centre on it. It is 0 unless a loose piece is within reach,
// so that pieces from Place are sensed perfectly on any build, and traces replay.
func (f *field) at(sensor int) (sum float64) {
	for i := range f.loose {
		sum += f.strengths(&f.loose[i])[sensor]
	}
	if sum == 0 {
		return 0
	}
	for i := range f.centred {
		if s := &f.centred[i]; s.number != sensor {
			sum += f.strengths(s)[sensor]
		}
	}
	return sum
}

// strengths is a piece's field at each sensor. It is worked out once for each position of the piece.
func (f *field) strengths(s *source) []float64 {
	if s.strengths != nil {
		return s.strengths
	}
	s.strengths = make([]float64, len(f.cells))
	far := reach * f.Pitch
	for n, c := range f.cells {
		east := s.at.East + float64(s.at.Cell.File-c.File)*f.Pitch
		north := s.at.North + float64(s.at.Cell.Rank-c.Rank)*f.Pitch
		if up := math.Max(s.at.Up, 0); east*east+north*north+up*up <= far*far {
			s.strengths[n] = f.Field(east, north, up)
		}
		if s.magnet == hw.Square {
			s.strengths[n] = -s.strengths[n]
		}
	}
	return s.strengths
}

// newToleranceSource returns a function that draws one sensor's value from a range. It has its own
// generator, so that noise and bounce are the same with magnets as without.
func newToleranceSource(board hw.Board) func(within [2]float64) float64 {
	random := rand.New(rand.NewPCG(3, uint64(board)))
	return func(within [2]float64) float64 { return within[0] + random.Float64()*(within[1]-within[0]) }
}
