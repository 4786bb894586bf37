// Package magnet calculates what a sensor feels of the magnets over a board. Nothing in
// it has been measured. Lengths are in mm, and fields in mT.
package magnet

import "math"

// remanence is that of grade N42.
const remanence = 1300

// Disc is a magnet whose poles are its faces.
type Disc struct{ Diameter, Height float64 }

// Field is a disc's field at some distance from its axis and along it from its centre.
// It is the closed form of Derby and Olbert, American Journal of Physics 78 (2010), 229.
func (d Disc) Field(r, z float64) (radial, axial float64) {
	a := d.Diameter / 2
	gamma := (a - r) / (a + r)
	for _, sign := range [2]float64{1, -1} {
		face := z + sign*d.Height/2
		far := math.Sqrt(face*face + (a+r)*(a+r))
		k := math.Sqrt(face*face+(a-r)*(a-r)) / far
		radial += sign * a / far * cel(k, 1, 1, -1)
		axial += sign * face / far * cel(k, gamma*gamma, 1, gamma)
	}
	return remanence / math.Pi * radial, remanence / math.Pi * a / (a + r) * axial
}

// cel is Bulirsch's complete elliptic integral, for k above 0 and p not below it.
func cel(k, p, c, s float64) float64 {
	if p = math.Sqrt(p); p == 0 { // over the rim, where s is 0 too and it is the same as this
		p, s = 1, c
	}
	s /= p
	for mean, product := 1.0, k; ; {
		c, s = c+s/p, 2*(s+c*product/p)
		p += product / p
		last := mean
		if mean += k; math.Abs(last-k) <= 1e-7*last {
			return math.Pi / 2 * (s + c*mean) / (mean * (mean + p))
		}
		k = 2 * math.Sqrt(product)
		product = k * mean
	}
}

// Pull is the force in mN with which two such discs, side by side on a board at some
// distance, push or pull each other. Each is taken as a fine grid of dipoles.
func (d Disc) Pull(distance float64) float64 {
	const steps, mu0, delta = 8, 4e-7 * math.Pi, 0.05
	var slope, points float64 // of the other's field, in T/m
	for i := range steps * steps {
		x, y := (float64(i%steps)+0.5)/steps-0.5, (float64(i/steps)+0.5)/steps-0.5
		if math.Hypot(x, y) <= 0.5 {
			_, near := d.Field(math.Hypot(distance+x*d.Diameter-delta, y*d.Diameter), 0)
			_, far := d.Field(math.Hypot(distance+x*d.Diameter+delta, y*d.Diameter), 0)
			slope, points = slope+(far-near)/(2*delta), points+1
		}
	}
	volume := math.Pi * d.Diameter * d.Diameter / 4 * d.Height * 1e-9
	return math.Abs(slope/points) * remanence / 1000 / mu0 * volume * 1000
}
