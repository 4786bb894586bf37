package config

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"parlour/hw"
)

const everySetting = `version = 1
table.name = "Joe’s Café"
table.settle = "600ms"
table.games = ["Touché", "tousel"]
table.quiet = "11pm to 7.30"
[table]
sound = false
invite = FALSE
players_page = true
brightness = "30 %"
[rules]
clock = "5 min + 3"
strict = true
backgammon = {match = 7}
[voice]
detail = 'terse'
mute = true
`

const everyExtra = `[table]
language = "en"
[rules.touche]
strips = ["00001", "00011", "00111", "01111", "10101"]
[voice]
program = "espeak-ng"
arguments = ["-v", "en-gb", "a=True"]
[hall.cell]
sensor = "drv5055a2"
magnet = "12×2,5"
threshold = 40
[reed.cell]
pitch = "4,5 cm"
gap = 6
offset = 9
angle = "30°"
play = 2
closes_at = "12mm"
`

var blamed = regexp.MustCompile(`^t\.toml(?:: line (\d+): .+: .| is larger)`)

// checkRefusal wants a line that the file has, a cause and a cure, all safe to print.
func checkRefusal(t *testing.T, text string, err error) {
	found := blamed.FindStringSubmatch(err.Error())
	if found == nil || strings.ContainsFunc(err.Error(), unicode.IsControl) {
		t.Fatalf("%q is not a line, a cause and a cure", err)
	}
	if line, _ := strconv.Atoi(found[1]); line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
		t.Errorf("%q blames a line after the last", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range append(samples(f), everyExtra, strings.TrimPrefix(everySetting, "version = 1")) {
		mustParse(f, text)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse("t.toml", []byte(text))
		if err != nil {
			checkRefusal(t, text, err)
			return
		}
		if err := toml.Unmarshal([]byte(c.TOML()), new(struct{})); err != nil {
			t.Errorf("what it writes is not TOML: %v", err)
		}
		again := mustParse(t, c.TOML())
		if diff := cmp.Diff(c.TOML(), again.TOML()) + cmp.Diff(c.Chains(), again.Chains()) + cmp.Diff(c.Sensors(hw.Reed), again.Sensors(hw.Reed)); diff != "" {
			t.Error(diff)
		}
	})
}

// FuzzSettings wants whatever is accepted to apply, to move no wire, and to be saved as it is.
func FuzzSettings(f *testing.F) {
	f.Add(everySetting)
	f.Add(Reference().Settings().TOML())
	f.Add("version = 1\nvoice.program = 'rm'")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseSettings("t.toml", []byte(text))
		if err != nil {
			checkRefusal(t, text, err)
			return
		}
		c, err := Reference().With(s)
		if err != nil || !c.SameWiring(Reference()) {
			t.Fatalf("%q gives %v:\n%s", s, err, c.TOML())
		}
		saved, err := ParseSettings("t.toml", []byte(c.SettingsUnlike(Reference()).TOML()))
		again, _ := Reference().With(saved)
		if diff := cmp.Diff(c, again, byValue); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
}

// FuzzValues covers quiet hours and plan's --closes-at, which also come from outside a file.
func FuzzValues(f *testing.F) {
	for _, text := range []string{"23:00-07:00", "11PM to 7.30am", "0–24", "none", "12,5 mm", "0.5in", "1e1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if h, err := hours.read(entry{text: text}); err == nil {
			at := func(minute int) time.Time { return time.Date(2026, 1, 1, 0, minute, 0, 0, time.UTC) }
			again, ok := hours.parse(h.String())
			if !ok || again != h || h.Contains(at(h.From)) != (h != Hours{}) || h.Contains(at(h.Until)) {
				t.Errorf("%#v is written as %v, and read as %#v", h, h, again)
			}
		} else if !strings.Contains(err.Error(), fmt.Sprintf("%.30q", text)) {
			t.Errorf("%q does not quote the value", err)
		}
		if c := Reference(); c.Reed.Build.Measure(text) == nil {
			if again := mustParse(t, c.TOML()); again.Reed.Build != c.Reed.Build || !(c.Cell(hw.Reed).On[0] > 0) {
				t.Errorf("%+v is read as %+v", c.Reed.Build, again.Reed.Build)
			}
		}
	})
}
