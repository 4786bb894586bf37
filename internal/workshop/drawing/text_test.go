package drawing

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestWidthKnowsTimes(t *testing.T) {
	// In Times Roman an e is 0.444 of the size, with or without an accent.
	if got := Roman.Width("eé", 10); math.Abs(got-8.88) > 0.001 {
		t.Errorf("got %g, want 8.88", got)
	}
}

func TestWrapBreaksOnlyBetweenWords(t *testing.T) {
	got := Roman.Wrap("e  e e eeeeee e", 10, 12)
	if want := []string{"e e", "e", "eeeeee", "e"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALabelMovesGrowsAndTurnsWithItsDrawing(t *testing.T) {
	d := Of(sample[3])
	got := d.Scaled(10).Rotated(90).Moved(30, 0).Group(100)
	if want := "translate(20 90) rotate(-90) scale(0.02)"; !strings.Contains(got, want) {
		t.Errorf("no %s in\n%s", want, got)
	}
	if d[0].Points[0].X != 1 {
		t.Error("the original moved too")
	}
}
