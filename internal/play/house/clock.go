package house

import (
	"fmt"
	"strings"
	"time"
)

// Clock is the time that each of two sides has for a game. The zero Clock is none.
type Clock struct {
	Time      time.Duration
	Increment time.Duration // is added after each move
	Delay     time.Duration // passes in each turn before time is taken
}

// ClockForms says what ParseClock reads.
const ClockForms = `a time from 10s to 10h, as in "10m", "10m+5s" with an increment or "2m/12s" with a delay of up to 5m, or "none"`

// ParseClock also reads bare numbers as players write them: 5+3 is minutes and seconds.
func ParseClock(text string) (c Clock, err error) {
	plain := strings.NewReplacer(" ", "", "minutes", "m", "mins", "m", "min", "m", "seconds", "s", "secs", "s", "sec", "s").Replace(strings.ToLower(text))
	if plain == "" || plain == "none" {
		return c, nil
	}
	read := func(s, unit string, least, most time.Duration) time.Duration {
		if strings.Trim(s, "0123456789.") == "" {
			s += unit
		}
		d, bad := time.ParseDuration(s)
		if bad != nil || d < least || d > most || d%time.Second != 0 || strings.ContainsAny(s, "+-") {
			err = fmt.Errorf("%.20q is not a clock: write %s", text, ClockForms)
		}
		return d
	}
	if main, extra, ok := strings.Cut(plain, "+"); ok {
		plain, c.Increment = main, read(extra, "s", 0, 5*time.Minute)
	} else if main, extra, ok := strings.Cut(plain, "/"); ok {
		plain, c.Delay = main, read(extra, "s", 0, 5*time.Minute)
	}
	if c.Time = read(plain, "m", 10*time.Second, 10*time.Hour); err != nil {
		return Clock{}, err
	}
	return c, nil
}

func (c Clock) String() string {
	short := func(d time.Duration) string {
		if d%time.Minute == 0 {
			return fmt.Sprint(int(d.Minutes()), "m")
		}
		return fmt.Sprint(int(d.Seconds()), "s")
	}
	switch {
	case c.Time == 0:
		return "none"
	case c.Increment > 0:
		return short(c.Time) + "+" + short(c.Increment)
	case c.Delay > 0:
		return short(c.Time) + "/" + short(c.Delay)
	}
	return short(c.Time)
}
