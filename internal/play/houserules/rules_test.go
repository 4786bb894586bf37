package houserules

import (
	"strings"
	"testing"
	"time"

	"parlour/engine"
)

func TestClocksAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"": "none", "None": "none", "10m": "10m", " 10 M + 5 S": "10m+5s", "5+3": "5m+3s", "2 min/12 sec": "2m/12s", "1h30m": "90m", "1.5": "90s", "3+0": "3m",
		"5m VS 10m + 5s": "5m vs 10m+5s", "3 vs 3": "3m", "2/12 a point": "2m/12s per point", "1m vs 2m per point": "1m vs 2m per point",
		"5m vs": "", "vs 5m": "", "1 vs 2 vs 3": "", "5m+2s vs 10m": "", "per point": "", "5:30": "",
		"0": "", "5s": "", "-5m": "", "11h": "", "5m+": "", "5m+3s/2s": "", "5m+6m": "", "+5m": "", "soon": "", "10m+0.5s": "", "5m+-1s": "",
	} {
		c, err := ParseClock(text)
		if want == "" && err == nil || want != "" && (err != nil || c.String() != want) {
			t.Errorf("%q gives %v, %v", text, c, err)
		}
	}
}

func TestRulesComeBackFromTheirFields(t *testing.T) {
	const fields = "clock=2m/12s strict match=7 strips=00001/00110/00011/00101/01001"
	r, err := Parse(strings.Fields(fields + " later=1"))
	if got := strings.Join(r.Fields(), " "); err != nil || got != fields {
		t.Error(got, err)
	}
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{" Zoë\t O’Neil\n": "Zoë O’Neil", "نی\u200cما": "نی\u200cما", "a\x1b[2J": "", "a\u202eb": "", "\xff": "", strings.Repeat("é", MaxName+1): ""} {
		if got, err := ParseName(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestAMatchClockCountsThePointsToPlayFor(t *testing.T) {
	c, _ := ParseClock("2m vs 1m/12s per point")
	for m, want := range map[engine.Match][2]time.Duration{
		{}:                               {2 * time.Minute, time.Minute},
		engine.NewMatch(7):               {14 * time.Minute, 7 * time.Minute},
		{Length: 7, Score: [2]int{4, 1}}: {9 * time.Minute, 270 * time.Second},
	} {
		if got := c.Times(m); got != want {
			t.Errorf("%+v gives %v", m, got)
		}
	}
}
