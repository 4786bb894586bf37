package backgammon

import (
	"strings"
	"testing"
	"unicode"

	"parlour/engine"
)

// FuzzParseProblem wants a pasted ID to give only what a game can come to.
func FuzzParseProblem(f *testing.F) {
	f.Add("XGID=aa--BBBB----dE---d-e----B-:1:-1:-1:43:2:4:0:7:10")
	f.Add("-a-B--E-B-a-dDB--b-bcb----:1:1:1:D:1:3:0:9")
	f.Add("GNUBG ID: 2M3gCSCMz+ANAA:8AngADAAMAAE")
	f.Add("Position ID: 2DbwATDg8+ABUA\n Match ID   : AQHuAEAAEAAE")
	f.Add(earlierBoard + currentBoard)
	f.Add("4HPwATDgc/ABMA")
	f.Add("white:4HPwATDgc/ABMA")
	f.Fuzz(func(t *testing.T, text string) {
		p, m, spin, err := ParseProblem(text)
		if err != nil {
			if p != nil || strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Errorf("%v comes with %q", p, err)
			}
			return
		}
		if again, err := Game.Parse(p.String()); err != nil || again != p {
			t.Errorf("%v is read as %v, %v", p, again, err)
		}
		if again, _ := engine.ParseSpin(spin.String()); (again == engine.Spin{}) != (spin == engine.Spin{}) {
			t.Errorf("the dice show %v", spin)
		}
		if _, won := m.Winner(); m != (engine.Match{}) && (won || m.Length < 1 || m.Cube < 1 || m.Cube&(m.Cube-1) != 0 || m.Crawford && m.Cube > 1) {
			t.Errorf("the match is %+v", m)
		}
	})
}
