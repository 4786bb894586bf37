package web

import (
	"image/color"
	"math"
)

// gamma relates the light that an LED gives to how bright it looks, as it does for a screen.
const gamma = 2.2

// ledLevels maps an LED's duty cycle to the screen level that looks the same. The table's brightness setting counts as
// full, because a player's eyes adjust to it.
type ledLevels [256]uint8

func newLEDLevels(brightnessPercent int) (levels ledLevels) {
	full := 255 * float64(max(brightnessPercent, 1)) / 100
	for duty := range levels {
		levels[duty] = uint8(math.Round(255 * math.Pow(min(float64(duty)/full, 1), 1/gamma)))
	}
	return levels
}

// cssColours converts the duty cycles of each named LED to a colour such as "#ff8000".
func (l *ledLevels) cssColours(lit map[string]color.RGBA) map[string]string {
	colours := make(map[string]string, len(lit))
	for name, c := range lit {
		colours[name] = hex(color.RGBA{R: l[c.R], G: l[c.G], B: l[c.B]})
	}
	return colours
}
