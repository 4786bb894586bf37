// Package plan tells a builder, by calculation, what a configuration would be like if it
// were built. Lengths are in mm.
package plan

import (
	"math"
	"math/rand/v2"

	"parlour/internal/workshop/magnet"
)

// Scatter is how far off centre people put pieces down: the standard deviation along each axis.
const (
	carefulScatter  = 2.0
	usualScatter    = 3.0
	carelessScatter = 4.0
)

// The largest share of landings, and of lifts, that a good board misses.
const (
	usualLimit    = 0.001
	carelessLimit = 0.01
)

// Misses are the shares of landings and lifts that a cell's sensor does not feel.
type Misses struct{ Landings, Lifts float64 }

func (m Misses) worst() float64 { return max(m.Landings, m.Lifts) }

// simulation finds how often a cell's sensor misses a piece, by random trials.
type simulation struct {
	magnet.Cell
	felt func(x, y float64) float64 // the field from a piece at x, y from the cell's middle
}

func newSimulation(c magnet.Cell) simulation { return simulation{c, c.Standing()} }

// misses puts a piece down and lifts it many times. Each time the sensor has a random sensitivity, and up to 24 pieces
// with the same pole down stand on the cells around it. Every piece is off centre by a normal scatter. Such a crowd is
// slow to calculate, so each serves ten landings.
func (t simulation) misses(scatter float64, tries int) Misses {
	const perCrowd = 10
	random := rand.New(rand.NewPCG(1, 1)) // a fixed seed, so that a cell always gets the same verdict
	within := func(r [2]float64) float64 { return r[0] + (r[1]-r[0])*random.Float64() }
	put := func(file, rank int) float64 {
		x, y := t.InWell(scatter*random.NormFloat64(), scatter*random.NormFloat64())
		return t.felt(x+t.Pitch*float64(file), y+t.Pitch*float64(rank))
	}
	var missedLandings, missedLifts int
	for range tries / perCrowd {
		crowd := 0.0 // the field of the neighbours, in a square of 5 by 5
		density := random.Float64()
		for n := range 25 {
			file, rank := n%5-2, n/5-2
			isNeighbour := file != 0 || rank != 0
			if isNeighbour && random.Float64() < density {
				crowd += put(file, rank)
			}
		}
		for range perCrowd {
			on := within(t.On)
			felt := crowd + put(0, 0)
			release := on * within(t.Release)
			if crowd*felt < 0 {
				// The field passes through zero as the piece rises, so the sensor lets go. The crowd must close it anew.
				release = on
			}
			if math.Abs(felt) < on {
				missedLandings++
			}
			if math.Abs(crowd) > release {
				missedLifts++
			}
		}
	}
	return Misses{float64(missedLandings) / float64(tries), float64(missedLifts) / float64(tries)}
}

// reach is how far off centre, in every direction, the least sensitive sensor feels a lone piece. It is negative if
// that sensor misses even a centred piece.
func (t simulation) reach() float64 {
	const step = 0.1
	for r := 0.0; r < t.Pitch/2; r += step {
		for direction := range 120 { // every 3 degrees
			sin, cos := math.Sincos(float64(direction) * math.Pi / 60)
			if math.Abs(t.felt(r*cos, r*sin)) < t.On[1] {
				return r - step
			}
		}
	}
	return t.Pitch / 2
}

// Verdict is what is calculated of a board's cells.
type Verdict struct {
	magnet.Cell
	Careful, Usual, Careless Misses // at 2, 3 and 4 mm of scatter

	Centred float64 // the field under a centred piece, in mT
	Reach   float64 // how far off centre every sensor feels a piece; negative if some never do
	Pull    float64 // between neighbours, in mN
}

// dragLimit is the force in mN that slides a piece of 8 g on a mat, with a friction of 0.3.
const dragLimit = 8 * 9.81 * 0.3

// Judge calculates a verdict. The same cell always gets the same one.
func Judge(c magnet.Cell) Verdict {
	const tries = 100_000
	t := newSimulation(c)
	return Verdict{
		Cell:     c,
		Careful:  t.misses(carefulScatter, tries),
		Usual:    t.misses(usualScatter, tries),
		Careless: t.misses(carelessScatter, tries),
		Centred:  math.Abs(t.felt(0, 0)),
		Reach:    t.reach(),
		Pull:     c.Magnet.Pull(c.Pitch),
	}
}

// drags reports whether neighbours would slide each other off their cells.
func (v Verdict) drags() bool { return v.Pull > dragLimit && v.Play == 0 }

// good reports whether the board misses few enough pieces, and its pieces stay where they are put.
func (v Verdict) good() bool { return excess(v.Usual, v.Careless) <= 1 && !v.drags() }

// excess is how many times over its limit the worse of two figures is.
func excess(usual, careless Misses) float64 {
	return max(usual.worst()/usualLimit, careless.worst()/carelessLimit)
}
