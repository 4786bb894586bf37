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
	Increment  time.Duration // it is added after each move
	Delay      time.Duration // this much of each turn is free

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

// shorthand turns the words that players write into the units that ParseClock knows.
var shorthand = strings.NewReplacer("minutes", "m", "mins", "m", "min", "m", "seconds", "s", "secs", "s", "sec", "s", "apoint", "perpoint")

// The limits of a clock.
const (
	leastTime = 10 * time.Second
	mostTime  = 10 * time.Hour
	mostExtra = 5 * time.Minute // of an increment or a delay
)

// ParseClock reads the ClockForms. It also reads bare numbers as players write them: 5+3 is
// minutes and seconds.
func ParseClock(text string) (c Clock, err error) {
	plain := shorthand.Replace(strings.Join(strings.Fields(strings.ToLower(text)), ""))
	if plain == "" || plain == "none" {
		return c, nil
	}
	plain, c.PerPoint = strings.CutSuffix(plain, "perpoint")
	allValid := true
	read := func(part, usualUnit string, least, most time.Duration) time.Duration {
		d, valid := parseSeconds(part, usualUnit)
		if !valid || d < least || d > most {
			allValid = false
		}
		return d
	}
	if times, increment, found := strings.Cut(plain, "+"); found {
		plain, c.Increment = times, read(increment, "s", 0, mostExtra)
	} else if times, delay, found := strings.Cut(plain, "/"); found {
		plain, c.Delay = times, read(delay, "s", 0, mostExtra)
	}
	first, second, hasTwoTimes := strings.Cut(plain, "vs")
	c.Time = read(first, "m", leastTime, mostTime)
	if hasTwoTimes {
		c.SecondTime = read(second, "m", leastTime, mostTime)
	}
	if !allValid {
		return Clock{}, fmt.Errorf("%.20q is not a clock: write %s", text, ClockForms)
	}
	if c.SecondTime == c.Time {
		c.SecondTime = 0
	}
	return c, nil
}

// parseSeconds reads a duration of whole seconds with no sign. A bare number has the usual unit.
func parseSeconds(text, usualUnit string) (d time.Duration, valid bool) {
	if isBareNumber := strings.Trim(text, "0123456789.") == ""; isBareNumber {
		text += usualUnit
	}
	d, err := time.ParseDuration(text)
	return d, err == nil && d%time.Second == 0 && !strings.ContainsAny(text, "+-")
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
