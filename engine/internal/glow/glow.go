// Package glow lists the colours of light that the games put under pieces. They
// are far from each other, and from the green, orange and cyan of the signals.
package glow

import "image/color"

// The colours.
var (
	White  = color.RGBA{255, 255, 255, 255}
	Red    = color.RGBA{255, 0, 0, 255}
	Blue   = color.RGBA{0, 40, 255, 255}
	Violet = color.RGBA{200, 0, 255, 255}
)
