// Package plan tells a builder, by calculation, what a configuration would be like if it
// were built. Lengths are in mm.
package plan

import (
	"math"
	"math/rand/v2"

	"parlour/internal/workshop/magnet"
)

// The most that a good board misses, as shares of landings and of lifts.
const (
	usualScatter, usualLimit       = 3.0, 0.001
	carelessScatter, carelessLimit = 4.0, 0.01
)

// Misses are the shares of landings and lifts that a cell's sensor does not feel.
type Misses struct{ Landings, Lifts float64 }

func (m Misses) worst() float64 { return max(m.Landings, m.Lifts) }

// trial is one cell, with all the chance that decides whether it works.
type trial struct {
	magnet.Cell
	felt func(x, y float64) float64
}

func newTrial(c magnet.Cell) trial { return trial{c, c.Standing()} }

// misses puts a piece down and lifts it many times, each time over another sensor and among
// another crowd of up to 24 pieces with the same pole down. Every piece is off centre by a
// normal scatter along both axes. Each crowd serves ten landings, as it is the dear part.
func (t trial) misses(scatter float64, tries int) Misses {
	const perCrowd = 10
	chance := rand.New(rand.NewPCG(1, 1))
	within := func(r [2]float64) float64 { return r[0] + (r[1]-r[0])*chance.Float64() }
	put := func(file, rank int) float64 {
		x, y := t.InWell(scatter*chance.NormFloat64(), scatter*chance.NormFloat64())
		return t.felt(x+t.Pitch*float64(file), y+t.Pitch*float64(rank))
	}
	var landings, lifts int
	for range tries / perCrowd {
		crowd, density := 0.0, chance.Float64()
		for n := range 25 {
			if file, rank := n%5-2, n/5-2; (file != 0 || rank != 0) && chance.Float64() < density {
				crowd += put(file, rank)
			}
		}
		for range perCrowd {
			on, felt := within(t.On), crowd+put(0, 0)
			holds := on * within(t.Release)
			if crowd*felt < 0 { // as the piece rises the field passes through nothing, and the sensor lets go
				holds = on
			}
			if math.Abs(felt) < on {
				landings++
			}
			if math.Abs(crowd) > holds {
				lifts++
			}
		}
	}
	return Misses{float64(landings) / float64(tries), float64(lifts) / float64(tries)}
}

// reach is how far from the middle, whichever way, a lone piece is felt by the dullest
// sensor. It is negative if one is not felt even there.
func (t trial) reach() float64 {
	const step = 0.1
	for r := 0.0; r < t.Pitch/2; r += step {
		for degrees := range 120 {
			if sin, cos := math.Sincos(float64(degrees) * math.Pi / 60); math.Abs(t.felt(r*cos, r*sin)) < t.On[1] {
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
	Reach   float64 // see trial.reach
	Pull    float64 // between neighbours, in mN
}

// dragLimit is the force that slides a piece of 8 g on a mat, with a friction of 0.3.
const dragLimit = 8 * 9.81 * 0.3

// Judge calculates a verdict. The same cell always gets the same one.
func Judge(c magnet.Cell) Verdict {
	const tries = 100_000
	t := newTrial(c)
	return Verdict{
		Cell: c, Careful: t.misses(2, tries), Usual: t.misses(usualScatter, tries), Careless: t.misses(carelessScatter, tries),
		Centred: math.Abs(t.felt(0, 0)), Reach: t.reach(), Pull: c.Magnet.Pull(c.Pitch),
	}
}

// drags reports whether neighbours would slide each other off their cells.
func (v Verdict) drags() bool { return v.Pull > dragLimit && v.Play == 0 }

// good reports whether the board would feel people's pieces.
func (v Verdict) good() bool { return excess(v.Usual, v.Careless) <= 1 && !v.drags() }

// excess is how many times over its limit the worse of two figures is.
func excess(usual, careless Misses) float64 {
	return max(usual.worst()/usualLimit, careless.worst()/carelessLimit)
}
