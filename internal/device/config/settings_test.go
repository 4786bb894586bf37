package config

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestSettingsComeBackFromTheirFile(t *testing.T) {
	for _, name := range []string{`Joe’s “Café” <b>&`, `a = TRUE # \ "`, "pitch = 5,5", "👩‍🍳 No\u00a01"} {
		cfg, err := Reference().With(Settings{"table.name": {name}, "table.games": {"Touché", "tousel"}, "table.quiet": {"11pm to 7.30"}, "voice.mute": {"true"}})
		if err != nil || cfg.Table.Name != name || cfg.Table.Quiet != (Hours{23 * 60, 7*60 + 30}) {
			t.Fatalf("%+v, %v", cfg.Table, err)
		}
		changed := cfg.SettingsUnlike(Reference())
		read, err := ParseSettings("s.toml", []byte(changed.TOML()))
		if err != nil || len(read) != 4 || !reflect.DeepEqual(read, changed) {
			t.Errorf("%s gives %q, %v", changed.TOML(), read, err)
		}
		if rewired := cfg; !cfg.SameWiring(Reference()) {
			t.Error("settings count as wiring")
		} else if rewired.Buzzer.Pin = 13; cfg.SameWiring(rewired) {
			t.Error("a pin does not count as wiring")
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"table.sound = false":                       "line 1: it has no version",
		"version = 2":                               "newer Parlour",
		"version = 1\nvoice.program = 'rm'":         `line 2: "voice.program" is not a setting`,
		"version = 1\n\n[table]\nbrightness = 101":  "line 4: table.brightness cannot be",
		"version = 1\ntable.quiet = '7:00-7:00'":    "two different times",
		"version = 1\ntable.name = \"a\\u001b[2J\"": "on one line",
	} {
		if _, err := ParseSettings("s.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestHoursMaySpanMidnight(t *testing.T) {
	for h, want := range map[Hours]string{
		{}:                "........................",
		{2 * 60, 5 * 60}:  "..###...................",
		{22 * 60, 3 * 60}: "###...................##",
		{22 * 60, 0}:      "......................##",
	} {
		got := ""
		for hour := range 24 {
			got += map[bool]string{true: "#", false: "."}[h.Contains(time.Date(2026, 1, 1, hour, 0, 0, 0, time.UTC))]
		}
		if got != want {
			t.Errorf("%v holds %s", h, got)
		}
	}
}
