package ledstrip_test

import (
	"fmt"
	"image"
	"image/color"

	"periph.io/x/conn/v3/conntest"

	"parlour/hw/ledstrip"
)

var orange = image.NewUniform(color.RGBA{R: 0xff, G: 0x80, A: 0xff})

func ExampleNewAPA102() {
	var wire conntest.Record
	ledstrip.NewAPA102(&wire, 2).Draw(image.Rect(1, 0, 9, 9), orange, image.Point{})
	fmt.Printf("% x\n", wire.Ops[0].W)
	// Output: 00 00 00 00 ff 00 00 00 ff 00 80 ff 00 00 00 00 00
}

func ExampleNewWS2812B() {
	var wire conntest.Record
	strip := ledstrip.NewWS2812B(&wire, 1)
	strip.Draw(strip.Bounds(), orange, image.Point{})
	fmt.Printf("% x, and %d zeros\n", wire.Ops[0].W[:10], strip.FrameSize()-10)
	// Output: 00 d2 49 24 db 6d b6 92 49 24, and 90 zeros
}
