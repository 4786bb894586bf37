// Package magnet calculates what a sensor feels of the magnets over a board. Nothing in
// it has been measured. Lengths are in mm, and fields in mT.
package magnet

import "math"

// remanence is that of a grade N42 magnet, in mT.
const remanence = 1300

// Disc is a magnet whose poles are its faces.
type Disc struct{ Diameter, Height float64 }

// Field is a disc's field at a distance r from its axis, and z along the axis from its centre. It is the closed form of
// Derby and Olbert, American Journal of Physics 78 (2010), 229, and uses their symbols.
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

// cel is Bulirsch's generalised complete elliptic integral, by the iteration in Derby and Olbert's appendix. It needs k
// > 0 and p >= 0.
func cel(k, p, c, s float64) float64 {
	p = math.Sqrt(p)
	if p == 0 {
		// This is right over the rim, where s is 0 too. These values give the same integral, with no division by zero.
		p, s = 1, c
	}
	s /= p
	for mean, product := 1.0, k; ; {
		c, s = c+s/p, 2*(s+c*product/p)
		p += product / p
		last := mean
		mean += k
		if math.Abs(last-k) <= 1e-7*last {
			return math.Pi / 2 * (s + c*mean) / (mean * (mean + p))
		}
		k = 2 * math.Sqrt(product)
		product = k * mean
	}
}

// Pull is the force in mN with which two such discs, side by side on a board at some
// distance, push or pull each other. Each is taken as a fine grid of dipoles.
func (d Disc) Pull(distance float64) float64 {
	const (
		steps = 8              // points across the disc
		mu0   = 4e-7 * math.Pi // the permeability of free space
		delta = 0.05           // mm each way, for the field's gradient
	)
	var slope float64 // the sum of the gradients of the other disc's field, in mT/mm, which is T/m
	var points float64
	for i := range steps * steps {
		x, y := (float64(i%steps)+0.5)/steps-0.5, (float64(i/steps)+0.5)/steps-0.5
		if math.Hypot(x, y) <= 0.5 {
			_, near := d.Field(math.Hypot(distance+x*d.Diameter-delta, y*d.Diameter), 0)
			_, far := d.Field(math.Hypot(distance+x*d.Diameter+delta, y*d.Diameter), 0)
			slope += (far - near) / (2 * delta)
			points++
		}
	}
	volume := math.Pi * d.Diameter * d.Diameter / 4 * d.Height * 1e-9 // m³
	// The force is the gradient times the dipole moment. One 1000 turns mT into T, and the other N into mN.
	return math.Abs(slope/points) * remanence / 1000 / mu0 * volume * 1000
}
