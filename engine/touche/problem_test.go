package touche

import (
	"math/rand/v2"
	"strings"
	"testing"

	"parlour/engine"
)

func TestAProblemWithNoFieldGetsOneThatFits(t *testing.T) {
	const twoRows = "turn=white round=a1,b1,c1,d1,e1 square=a5,b5,c5,d5,e5 last="
	p, err := ParseProblem(twoRows)
	if err != nil || p != engine.Public(p) || strings.Contains(p.String(), "field") {
		t.Fatal(p, err)
	}
	r, fields := rand.New(rand.NewPCG(1, 1)), map[engine.Position]bool{}
	for range 50 {
		hidden := Strips{}.Hide(p, r)
		if _, over := hidden.Result(); over || engine.Public(hidden).String() != p.String() {
			t.Fatal("it became", hidden)
		}
		fields[hidden] = true
	}
	if len(fields) < 45 {
		t.Errorf("50 games had %d fields", len(fields))
	}
}

func TestAProblemKeepsAFieldThatItNames(t *testing.T) {
	const text = "turn=white round=a1,c3 square=b5 last=b5 field=10111/10000/01101/00101/00011"
	if p, err := ParseProblem(text); err != nil || p.String() != text {
		t.Error(p, err)
	}
}
