package touche

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"parlour/engine"
)

func TestParseStrips(t *testing.T) {
	for _, usual := range []string{"", "00001 00010 00011 00101 01001"} {
		if s, err := ParseStrips(strings.Fields(usual)); s != (Strips{}) || err != nil {
			t.Errorf("%q reads as %v, %v; want the zero value", usual, s.Patterns(), err)
		}
	}
	other := strings.Fields("11111 00000 10101 00100 00100")
	if s, err := ParseStrips(other); !slices.Equal(s.Patterns(), other) || err != nil {
		t.Errorf("%q reads as %q, %v", other, s.Patterns(), err)
	}
	for text, want := range map[string]string{
		"00001 00010":                    "five strips, not 2",
		"00001 0010 00011 00101 01001":   `strip 2 is "0010"`,
		"00001 00010 00011 00101 0100N":  "strip 5",
		"000001 00010 00011 00101 01001": "strip 1",
	} {
		if _, err := ParseStrips(strings.Fields(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
}

// With plain strips, three white pawns in a rank give the fourth cell away.
func TestTheComputerKnowsTheStrips(t *testing.T) {
	plain := slices.Repeat([]string{"00000"}, size)
	strips, _ := ParseStrips(plain)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		text, _ := strips.Shuffle(position{}, random).(position).Reveal()
		ranks := strings.Split(text, "/")
		if len(slices.Compact(slices.Clone(ranks))) > 1 && strings.Contains(text, "01") {
			t.Errorf("plain strips cannot make %s", text)
		}
	}
	p, err := parse("turn=white round=a1,b1,c1 square=a5 last=a5 field=11111/00000/00000/00000/00000")
	if err != nil {
		t.Fatal(err)
	}
	for _, patterns := range [][]string{plain, nil} {
		ratings, err := rate(t.Context(), engine.Question{Position: engine.Public(p), Strips: patterns})
		if sure := slices.Contains(ratings, 1000); err != nil || sure != (patterns != nil) {
			t.Errorf("with strips %q the ratings are %v, %v", patterns, ratings, err)
		}
	}
}
