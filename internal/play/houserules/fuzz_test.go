package houserules

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

// FuzzRules covers a clock, a match, Touché's strips and a name.
func FuzzRules(f *testing.F) {
	for _, text := range []string{
		"clock=10m+5s\tstrict\tmatch=7\tstrips=00001/00011/00111/01111/10101", "clock=2 min / 12 secs\tlater=1", "5+3", "1h30m/0.5m", " Zoë\u00a0 O'Neil ",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := Parse(strings.Split(text, "\t")); err == nil {
			if again, err := Parse(r.Fields()); err != nil || again != r || r.Match < 0 || r.Match > MaxMatch {
				t.Errorf("%+v is written as %q, and read as %+v, %v", r, r.Fields(), again, err)
			}
		}
		c, err := ParseClock(text)
		again, _ := ParseClock(c.String())
		switch {
		case err != nil && !strings.Contains(err.Error(), fmt.Sprintf("%.20q", text)):
			t.Errorf("%q does not quote the clock", err)
		case again != c:
			t.Errorf("%#v is read back as %#v", c, again)
		case c != Clock{} && (c.Time < 10*time.Second || c.Time > 10*time.Hour || min(c.Increment, c.Delay) != 0 || c.Increment+c.Delay > 5*time.Minute):
			t.Errorf("%#v is beyond the limits", c)
		}
		name, _ := ParseName(text)
		if again, _ := ParseName(name); again != name || utf8.RuneCountInString(name) > MaxName || strings.ContainsAny(name, "\t\r\n\x1b") {
			t.Errorf("the name is %q, and then %q", name, again)
		}
	})
}
