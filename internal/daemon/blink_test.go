package daemon_test

import (
	"fmt"
	"testing"
)

func TestAMoveIsLitAtOnceWheneverItComes(t *testing.T) {
	for tenths := range 20 { // the two blinks are in step again after 2 s
		r := replay(t, fmt.Sprintf(`
1 do choose game=checkers&far=1&position=B:W23:B11
1.2 place reed:h7
1.4 place reed:g4
3 lift reed:h7
3.4 place reed:g6
%.2f do far 23-19
%.2f show
`, 5+float64(tenths)/10, 5.02+float64(tenths)/10))
		shown := r.all("leds")[0]
		if shown.Lit["reed:g4"] == "" || shown.Lit["reed:h5"] == "" {
			t.Errorf("at %.2f s, the lights are %v", shown.T, shown.Lit)
		}
	}
}
