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

	// newsTime is how long an area's code must have been away for its next fault to be shown at
	// once, however brief that is.
	newsTime = time.Minute
)

// Codes blinks the faults on the ring, one area at a time. A code that has begun is
// finished whatever happens, since a part of one is the code of another area.
type Codes struct {
	showing     hw.Area // the code that is showing, or showed last
	from, until time.Duration
	owed        [hw.SettingsArea + 1]bool          // the area's code is to be shown without a rest first
	newsFrom    [hw.SettingsArea + 1]time.Duration // when a fault in the area would next be owed
}

// Draw puts any code that is showing on a ring. Call it for every frame.
func (c *Codes) Draw(now time.Duration, s *situation.Situation, ring *leds.Ring) {
	var standing [len(c.owed)]bool
	for _, f := range s.Faults {
		standing[f.Area] = true
		c.owed[f.Area] = c.owed[f.Area] || now >= c.newsFrom[f.Area]
	}
	if !c.Showing(now) {
		c.begin(now, c.owed)
	}
	if now >= c.until+gapBetweenCodes(s) {
		c.begin(now, standing)
	}
	ring.Faults = ring.Faults[:0]
	if c.Showing(now) {
		ring.Faults, ring.FaultsAt = append(ring.Faults, c.showing), c.from
	}
}

// Showing reports whether a code has begun and not ended.
func (c *Codes) Showing(now time.Duration) bool { return now < c.until }

// begin shows the code of one of some areas, if there are any. It takes them in turn. An area's
// number, from 1, is how many times its code blinks.
func (c *Codes) begin(now time.Duration, areas [hw.SettingsArea + 1]bool) {
	for i := range hw.SettingsArea {
		if area := (c.showing+i)%hw.SettingsArea + 1; areas[area] {
			c.showing = area
			c.from, c.until = now, now+time.Duration(area+codeGap)*codeBeat
			c.owed[area], c.newsFrom[area] = false, now+newsTime
			return
		}
	}
}

// gapBetweenCodes is the time between codes. It is long during a game that can go on, since the players need
// the ring for that.
func gapBetweenCodes(s *situation.Situation) time.Duration {
	switch {
	case s.Code == situation.BoardSilent:
		return 0
	case s.InPlay:
		return 15 * time.Second
	}
	return 3 * time.Second
}
