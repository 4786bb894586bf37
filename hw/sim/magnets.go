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

	// Each reed closes at its own field in the range On, and opens at its own share of that
	// in the range Release. Hall sensors use neither: each is within 5% of Field.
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
		t.hall.feel()
	}
	if t.reed != nil && t.reed.field.move(piece, m, to) {
		t.reed.feel()
	}
}

// field adds up the magnets over one board. It works when a piece moves, so that a scan
// need not.
type field struct {
	*Magnets // nil for ideal sensors
	board    hw.Board
	cells    []hw.Cell

	loose   []source // by number
	centred []source // by the sensor under each
}

// source is one piece.
type source struct {
	number int
	magnet hw.Magnet
	at     Position
	felt   []float64 // by each sensor; nil until it is needed
}

// move reports whether the piece was or is over this board.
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

func replace(sources []source, s source) []source {
	sources = slices.DeleteFunc(sources, func(old source) bool { return old.number == s.number })
	if s.magnet == hw.None {
		return sources
	}
	return append(sources, s)
}

// at is the field at a sensor, less that of a piece dead centre on it. Away from loose
// pieces it is 0, so that Place is read perfectly on any build, and traces replay.
func (f *field) at(sensor int) (sum float64) {
	for i := range f.loose {
		sum += f.felt(&f.loose[i])[sensor]
	}
	if sum == 0 {
		return 0
	}
	for i := range f.centred {
		if s := &f.centred[i]; s.number != sensor {
			sum += f.felt(s)[sensor]
		}
	}
	return sum
}

func (f *field) felt(s *source) []float64 {
	if s.felt != nil {
		return s.felt
	}
	s.felt = make([]float64, len(f.cells))
	far := reach * f.Pitch
	for n, c := range f.cells {
		east := s.at.East + float64(s.at.Cell.File-c.File)*f.Pitch
		north := s.at.North + float64(s.at.Cell.Rank-c.Rank)*f.Pitch
		if up := math.Max(s.at.Up, 0); east*east+north*north+up*up <= far*far {
			s.felt[n] = f.Field(east, north, up)
		}
		if s.magnet == hw.Square {
			s.felt[n] = -s.felt[n]
		}
	}
	return s.felt
}

// batch returns a function that draws one sensor's value from a range. It has its own
// generator, so that noise and bounce are the same with magnets as without.
func batch(board hw.Board) func(within [2]float64) float64 {
	chance := rand.New(rand.NewPCG(3, uint64(board)))
	return func(within [2]float64) float64 { return within[0] + chance.Float64()*(within[1]-within[0]) }
}
