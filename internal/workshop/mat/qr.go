package mat

import (
	"fmt"
	"image/color"

	"github.com/boombuler/barcode/qr"

	"parlour/internal/workshop/drawing"
)

// qrCode draws text as a square from the origin, with the white margin that readers need.
func qrCode(text string, side float64) (drawing.Drawing, error) {
	const margin = 4      // in modules, which are the code's small squares
	const smallest = 0.45 // phones cannot read a smaller module
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil || side/float64(code.Bounds().Dx()+2*margin) < smallest {
		return nil, fmt.Errorf("an address of %d characters is too long for the card's QR code: give a shorter one", len(text))
	}
	size := code.Bounds().Dx()
	dark := func(x, y int) bool {
		r, _, _, _ := code.At(x, size-1-y).RGBA() // an image's Y runs down
		return r == 0
	}
	d := drawing.Drawing{shape(white, none, 0, drawing.Corners(-margin, -margin, float64(size+margin), float64(size+margin))...)}
	for y := range size {
		for x := 0; x < size; x++ {
			first := x
			for x < size && dark(x, y) {
				x++
			}
			if x > first {
				// One rectangle for the run of dark modules. It is a little taller, so that no hairline shows between rows.
				d = append(d, shape(color.RGBA{A: 0xff}, none, 0, drawing.Corners(float64(first), float64(y)-0.02, float64(x), float64(y+1)+0.02)...))
			}
		}
	}
	return d.Moved(margin, margin).Scaled(side / float64(size+2*margin)), nil
}
