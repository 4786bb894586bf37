package ledstrip

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"periph.io/x/conn/v3/conntest"
)

func TestAFrameStopsAfterTheLastLEDDrawn(t *testing.T) {
	wire := new(conntest.Record)
	strip := NewAPA102(wire, 3)
	start, red, dark, end := make([]byte, 4), []byte{0xff, 0, 0, 9}, []byte{0xff, 0, 0, 0}, make([]byte, 5)
	for i, want := range [][][]byte{
		{start, red, dark, dark, end}, // nobody knows what the others show at first
		{start, red, end},
	} {
		if err := strip.Draw(image.Rect(0, 0, 1, 1), image.NewUniform(color.NRGBA{R: 9, A: 0xff}), image.Point{}); err != nil {
			t.Fatal(err)
		}
		if got := wire.Ops[i].W; !bytes.Equal(got, bytes.Join(want, nil)) {
			t.Errorf("frame %d is % x, want % x", i, got, want)
		}
	}
}
