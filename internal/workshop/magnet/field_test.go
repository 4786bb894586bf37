package magnet

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

// The file's values come from other code, which agrees with Magpylib to eight digits.
func TestTheField(t *testing.T) {
	text, err := os.ReadFile("testdata/fields.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		var v [6]float64
		for i, word := range strings.Fields(line) {
			v[i], _ = strconv.ParseFloat(word, 64)
		}
		radial, axial := Disc{v[0], v[1]}.Field(v[2], v[3])
		for i, got := range []float64{radial, axial} {
			if want := v[4+i]; !(math.Abs(got-want) <= 0.0001*math.Abs(want)+0.00001) {
				t.Errorf("%s: got %.5f", line, got)
			}
		}
	}
}

// From afar two discs are dipoles. Near, their edges push harder than that.
func TestNeighboursPull(t *testing.T) {
	for d, dipoles := range map[Disc]float64{{10, 3}: 6.96, {15, 2}: 15.7, {20, 3}: 111} { // 3μ₀m²/4πr⁴ at 40 mm
		if far, near := d.Pull(400)*1e4, d.Pull(40); math.Abs(far-dipoles) > dipoles/50 || near < dipoles || near > 1.4*dipoles {
			t.Errorf("%v: %.1f mN, and %.1f as from afar", d, near, far)
		}
	}
}

func TestAFlatReedIsBlindAcrossItsMiddle(t *testing.T) {
	c := Cell{Sensor: Flat, Pitch: 40, Magnet: Disc{10, 3}, Gap: 5.5, Offset: 10, Angle: 90}
	standing := c.Standing()
	if over, centred := c.Felt(Place{X: 3, Y: 10}), c.Felt(Place{}); math.Abs(over) > 1e-9 || centred < 2 || math.Abs(standing(0, 0)-centred) > centred/500 {
		t.Errorf("%g mT beside the contact, and %g or %g at the cell's middle", over, centred, standing(0, 0))
	}
}
