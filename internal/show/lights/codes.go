package lights

import (
	"time"

	"parlour/hw"
	"parlour/internal/play/situation"
	"parlour/leds"
)

const (
	codeBeat = 600 * time.Millisecond // one blink on the ring
	codeGap  = 2                      // beats of darkness that end a code

	// A fault in an area that has not been shown for this long is news.
	newsTime = time.Minute
)

// Codes blinks the faults on the ring, one area at a time. A code that has begun is
// finished whatever happens, since a part of one is the code of another area.
type Codes struct {
	showing     hw.Area // now or last
	from, until time.Duration
	owed        [hw.SettingsArea + 1]bool          // is news, however brief the fault was
	newsFrom    [hw.SettingsArea + 1]time.Duration // when it would next be
}

// Draw puts any code that is showing on a ring. Call it for every frame.
func (c *Codes) Draw(now time.Duration, s *situation.Situation, ring *leds.Ring) {
	var standing [len(c.owed)]bool
	for _, f := range s.Faults {
		standing[f.Area] = true
		c.owed[f.Area] = c.owed[f.Area] || now >= c.newsFrom[f.Area]
	}
	if now >= c.until && !c.begin(now, c.owed) && now >= c.until+rest(s) {
		c.begin(now, standing)
	}
	if ring.Faults = ring.Faults[:0]; now < c.until {
		ring.Faults, ring.FaultsAt = append(ring.Faults, c.showing), c.from
	}
}

// Showing reports whether a code has begun and not ended.
func (c *Codes) Showing(now time.Duration) bool { return now < c.until }

// begin shows the next of some areas in turn, and reports whether there is one.
func (c *Codes) begin(now time.Duration, areas [hw.SettingsArea + 1]bool) bool {
	for i := range hw.SettingsArea {
		if area := (c.showing+i)%hw.SettingsArea + 1; areas[area] {
			c.showing, c.from, c.until = area, now, now+time.Duration(area+codeGap)*codeBeat
			c.owed[area], c.newsFrom[area] = false, now+newsTime
			return true
		}
	}
	return false
}

// rest is the time between codes. Players need the ring for more than a fault that
// does not stop them.
func rest(s *situation.Situation) time.Duration {
	switch {
	case s.Code == situation.BoardSilent:
		return 0
	case s.InPlay:
		return 15 * time.Second
	}
	return 3 * time.Second
}
