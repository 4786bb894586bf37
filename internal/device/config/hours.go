package config

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Hours is a part of every day, in minutes from midnight. It may span midnight. The zero Hours is empty.
type Hours struct{ From, Until int }

// Contains reports whether a time, in its own zone, is within the hours.
func (h Hours) Contains(t time.Time) bool {
	const day = 24 * 60
	sinceStart := (t.Hour()*60 + t.Minute() - h.From + day) % day
	length := (h.Until - h.From + day) % day
	return sinceStart < length
}

func (h Hours) String() string {
	if h == (Hours{}) {
		return "none"
	}
	return fmt.Sprintf("%02d:%02d-%02d:%02d", h.From/60, h.From%60, h.Until/60, h.Until%60)
}

var hours = valueType[Hours]{`two different times of day, as in "23:00-07:00", or "none"`, func(s string) (Hours, bool) {
	if s == "none" || s == "" {
		return Hours{}, true
	}
	first, second, _ := strings.Cut(strings.NewReplacer("–", "-", "to", "-", ".", ":", " ", "").Replace(s), "-")
	from, fromOK := timeOfDay(first)
	until, untilOK := timeOfDay(second)
	return Hours{from, until}, fromOK && untilOK && from != until
}, func(h Hours) string { return strconv.Quote(h.String()) }}

// timeOfDay parses a time such as "23:00" or "11pm" as minutes from midnight.
func timeOfDay(s string) (minutes int, ok bool) {
	for _, layout := range []string{"15:04", "15", "3:04pm", "3pm"} {
		if t, err := time.Parse(layout, s); err == nil {
			return t.Hour()*60 + t.Minute(), true
		}
	}
	return 0, s == "24:00" || s == "24"
}
