package web

import (
	"image/color"
	"math"
)

const gamma = 2.2

// eye turns an LED's duty cycles into the colour that it looks, to an eye that
// has got used to the table's brightness.
type eye [256]uint8

func newEye(percent int) (e eye) {
	full := 255 * float64(max(percent, 1)) / 100
	for duty := range e {
		e[duty] = uint8(math.Round(255 * math.Pow(min(float64(duty)/full, 1), 1/gamma)))
	}
	return e
}

func (e *eye) see(lit map[string]color.RGBA) map[string]string {
	seen := make(map[string]string, len(lit))
	for name, c := range lit {
		seen[name] = hex(color.RGBA{R: e[c.R], G: e[c.G], B: e[c.B]})
	}
	return seen
}
