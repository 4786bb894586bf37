package web

import (
	"fmt"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// qrCode is a QR code for an SVG. Its unit is a module, which is one of its small squares.
type qrCode struct {
	Side int    // with the white margin that readers need
	Path string // of the dark modules
}

func qrCodeOf(text string) (qrCode, error) {
	const margin = 4
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return qrCode{}, err
	}
	var path strings.Builder
	size := code.Bounds().Dx()
	for y := range size {
		for x := range size {
			if light, _, _, _ := code.At(x, y).RGBA(); light == 0 {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+margin, y+margin)
			}
		}
	}
	return qrCode{Side: size + 2*margin, Path: path.String()}, nil
}
