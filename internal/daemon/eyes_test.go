package daemon_test

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"time"

	"parlour/hw"
	"parlour/leds"
)

// sight is what a second's look at the LEDs tells somebody who knows the printed key.
type sight struct {
	mayLand, mayMove, lift, place []hw.Cell
	glowing                       []hw.Cell // in no signal's colour

	pressOK bool
	number  int // that the ring shows, or 0
	arrows  bool
	redTurn bool // the ring breathes red
}

// hue names the key's colours, and returns "" for any other.
func hue(c color.RGBA) string {
	r, g, b := int(c.R), int(c.G), int(c.B)
	switch {
	case g > 4*max(r, b):
		return "green"
	case b == 0 && 3*g < r && r < 6*g:
		return "orange"
	case r == 0 && g < b && b < 2*g:
		return "cyan"
	case r == g && g == b && r > 100:
		return "white"
	case r > 8*max(g, b):
		return "red"
	}
	return ""
}

// look watches the LEDs for a second.
func (r *room) look() (s sight) {
	const glances = 10
	seen, lit := map[string]map[string]int{}, map[string]int{}
	for range glances {
		if err := r.Run(r.Now() + time.Second/glances); err != nil {
			r.fail("%v", err)
		}
		for name, c := range r.Table.Lit() {
			if lit[name]++; seen[name] == nil {
				seen[name] = map[string]int{}
			}
			seen[name][hue(c)]++
		}
	}
	for _, name := range slices.Sorted(maps.Keys(seen)) {
		cell, err := hw.ParseCell(name)
		switch hues := seen[name]; {
		case err != nil:
		case hues["orange"] > 2:
			s.lift = append(s.lift, cell)
		case hues["cyan"] > 2:
			s.place = append(s.place, cell)
		case hues["green"] > 2 && lit[name] < glances-2:
			s.mayMove = append(s.mayMove, cell)
		case hues["green"] > 2:
			s.mayLand = append(s.mayLand, cell)
		case lit[name] == glances:
			s.glowing = append(s.glowing, cell)
		}
	}
	passed, white := 0, []int{}
	for i := range leds.RingSize {
		switch hues := seen[fmt.Sprint("ring:", i)]; {
		case hues["white"] == 1:
			passed++
		case hues["white"] == glances:
			white = append(white, i)
		case hues["red"] > glances/2:
			s.redTurn = true
		case hues["orange"]+hues["cyan"] > 0:
			s.arrows = true
		}
	}
	beyond := 0
	if sixth := slices.IndexFunc(white, func(i int) bool { return i/4 == 5 }); sixth > 0 && len(white)-sixth >= 3 { // 7 shows as 6 and 1
		white, beyond = white[:sixth], 6
	}
	if s.pressOK = passed > 4; len(white) >= 3 && white[0]/4 == white[len(white)-1]/4 { // the opponent's level may cover one
		s.number = beyond + white[0]/4 + 1
	}
	return s
}
