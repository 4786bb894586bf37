package leds

import (
	"math"
	"slices"
	"time"

	"parlour/hw"
)

// Scene is all that the table shows. Later lights cover earlier ones.
type Scene struct {
	Lights []Light
	Ring   Ring

	BlinksFrom time.Duration // when the cells' blinks began, with their lights on
}

// Light is one cell's part in a scene.
type Light struct {
	Cell hw.Cell
	Look

	// From and Until bound when it shows. A zero Until is for ever.
	From, Until time.Duration
}

// Look is a colour in a rhythm.
type Look struct {
	Colour Colour
	Rhythm Rhythm
}

// Rhythm is how a light varies.
type Rhythm uint8

// The rhythms.
const (
	Steady     Rhythm = iota
	Soft              // steady, and dimmer than any signal: an ordinary piece
	Faint             // steady and barely there
	Shimmer           // between Soft and full: a piece that is set apart
	Breath            // slowly, almost to dark
	Pulse             // quickly, almost to dark
	quickBlink        // on and off 2.5 times a second
	slowBlink         // on and off once a second
)

// The signals on cells, which are the same in every game.
var (
	MayLand   = Look{green, Steady}
	Costly    = Look{green, Pulse}     // may land, at the cost of a piece
	MayMove   = Look{green, slowBlink} // this piece, instead of the one that was lifted
	LiftThis  = Look{orange, quickBlink}
	PlaceHere = Look{cyan, slowBlink}
)

var (
	green     = Colour{40, 255, 70}
	orange    = Colour{255, 130, 0}
	cyan      = Colour{0, 225, 255}
	amber     = Colour{255, 175, 0}
	white     = Colour{255, 255, 255}
	warmWhite = Colour{255, 200, 130}
)

// Render paints the scene as it is at a moment.
func (s *Scene) Render(now time.Duration, f *Frame) {
	*f = Frame{}
	var levels [slowBlink + 1]float64
	for r := range levels {
		levels[r] = Rhythm(r).level(now)
	}
	for _, r := range [...]Rhythm{quickBlink, slowBlink} {
		levels[r] = r.level(now - s.BlinksFrom)
	}
	for i := range s.Lights {
		l := &s.Lights[i]
		expired := l.Until != 0 && now >= l.Until
		if now >= l.From && !expired {
			f.Set(l.Cell, l.Colour.dim(levels[l.Rhythm]))
		}
	}
	s.Ring.render(now, &f.Ring)
}

// Blinks reports whether any cell goes on and off.
func (s *Scene) Blinks() bool {
	return slices.ContainsFunc(s.Lights, func(l Light) bool { return l.Rhythm == quickBlink || l.Rhythm == slowBlink })
}

// level is how bright a rhythm is at a moment, from 0 to 1.
func (r Rhythm) level(now time.Duration) float64 {
	const soft = 0.62
	switch r {
	case Soft:
		return soft
	case Faint:
		return 0.25
	case Shimmer:
		return swell(now, 1500*time.Millisecond, soft)
	case Breath:
		return swell(now, 4*time.Second, 0.3)
	case Pulse:
		return swell(now, 800*time.Millisecond, 0.25)
	case quickBlink:
		return blink(now, 400*time.Millisecond)
	case slowBlink:
		return blink(now, time.Second)
	}
	return 1
}

// swell goes smoothly from full to a floor and back. It is a smoothstep and not
// a cosine, which a Pi Zero is slow at.
func swell(now, period time.Duration, floor float64) float64 {
	x := math.Abs(2*float64(now%period)/float64(period) - 1)
	return floor + (1-floor)*x*x*(3-2*x)
}

// blink is on for the first three fifths of each period.
func blink(now, period time.Duration) float64 {
	if now%period < period*3/5 {
		return 1
	}
	return 0
}

func (c Colour) dim(level float64) Colour {
	return Colour{uint8(float64(c.R) * level), uint8(float64(c.G) * level), uint8(float64(c.B) * level)}
}
