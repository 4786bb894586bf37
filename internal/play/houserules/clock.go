package houserules

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"parlour/engine"
)

// Clock is the time that two sides have. The zero Clock is none.
type Clock struct {
	Time       time.Duration
	SecondTime time.Duration // of the side that is second in the game's order, if it differs
	Increment  time.Duration // is added after each move
	Delay      time.Duration // passes in each turn before time is taken

	// PerPoint makes it a match clock: the times are for each point of a match, and what
	// is left after one game is carried into the next.
	PerPoint bool
}

// ClockForms says what ParseClock reads.
const ClockForms = `a time from 10s to 10h, as in "10m", "10m+5s" with an increment or "2m/12s" with a delay of up to 5m, ` +
	`"5m vs 10m" for a time for each side, "2m/12s per point" for a whole match, or "none"`

// Times are what the two sides begin with, in the game's order. A match clock gives its time
// for the average of the points that the sides still need.
func (c Clock) Times(m engine.Match) [2]time.Duration {
	times := [2]time.Duration{c.Time, cmp.Or(c.SecondTime, c.Time)}
	if c.PerPoint && m.Length > 0 {
		needed := time.Duration(2*m.Length - m.Score[0] - m.Score[1])
		times = [2]time.Duration{times[0] * needed / 2, times[1] * needed / 2}
	}
	return times
}

var shorthand = strings.NewReplacer("minutes", "m", "mins", "m", "min", "m", "seconds", "s", "secs", "s", "sec", "s", "apoint", "perpoint")

// ParseClock also reads bare numbers as players write them: 5+3 is minutes and seconds.
func ParseClock(text string) (c Clock, err error) {
	plain := shorthand.Replace(strings.Join(strings.Fields(strings.ToLower(text)), ""))
	if plain == "" || plain == "none" {
		return c, nil
	}
	plain, c.PerPoint = strings.CutSuffix(plain, "perpoint")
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
	first, second, two := strings.Cut(plain, "vs")
	c.Time = read(first, "m", 10*time.Second, 10*time.Hour)
	if two {
		c.SecondTime = read(second, "m", 10*time.Second, 10*time.Hour)
	}
	if err != nil {
		return Clock{}, err
	}
	if c.SecondTime == c.Time {
		c.SecondTime = 0
	}
	return c, nil
}

func (c Clock) String() string {
	if c.Time == 0 {
		return "none"
	}
	short := func(d time.Duration) string {
		if d%time.Minute == 0 {
			return fmt.Sprint(int(d.Minutes()), "m")
		}
		return fmt.Sprint(int(d.Seconds()), "s")
	}
	text := short(c.Time)
	if c.SecondTime > 0 {
		text += " vs " + short(c.SecondTime)
	}
	if c.Increment > 0 {
		text += "+" + short(c.Increment)
	} else if c.Delay > 0 {
		text += "/" + short(c.Delay)
	}
	if c.PerPoint {
		text += " per point"
	}
	return text
}
