package mat

import (
	"image/color"

	"parlour/engine"
	"parlour/internal/workshop/drawing"
)

// phrase is an entry of a legend: an optional icon, a lead in bold, and then plain text.
type phrase struct {
	icon       drawing.Drawing // within one unit of the origin
	lead, text string
}

var (
	green  = color.RGBA{0x3a, 0xa8, 0x4a, 0xff}
	orange = color.RGBA{0xf0, 0x78, 0x18, 0xff}
	cyan   = color.RGBA{0x2c, 0xb8, 0xd0, 0xff}
	amber  = color.RGBA{0xf0, 0xb0, 0x20, 0xff}
)

// The key to the lights, which is the same in every game.
var (
	mayLand   = phrase{cellIcon(green, 0), "May land", "steady green; pulsing if it costs a piece"}
	mayMove   = phrase{cellIcon(green, 4), "May move", "slow green blink under a piece"}
	liftThis  = phrase{cellIcon(orange, 12), "Lift this", "quick orange blink; with no cyan, take it off"}
	placeHere = phrase{cellIcon(cyan, 4), "Place here", "slow cyan blink; the ring shows whose"}
	yourTurn  = phrase{ringIcon(claret, 5, 7), "Your turn", "the ring breathes towards you, in your colour"}
	pressOK   = phrase{ringIcon(white, 1, 1), "Press ok", "one white light circles the ring"}
	fault     = phrase{ringIcon(amber, 0, 11), "Fault", "the ring blinks amber; the count names the part"}
)

// keyFor is the key to the lights, including those that only some games have.
func keyFor(g *engine.Game) []phrase {
	key := []phrase{mayLand, mayMove, liftThis, placeHere, yourTurn, pressOK}
	if _, secret := g.Starts[0].(engine.Secret); secret {
		key = append(key, phrase{cellIcon(claret, 0), "Frozen", "the pawn played last fades slowly, in its own colour"},
			phrase{cellIcon(orange, 12), "Wrong shape", "orange under a pawn, and cyan once it is lifted"})
	}
	if g.Spins() {
		arrows := append(ringIcon(orange, 0, 1), ringIcon(cyan, 6, 7)[6:8]...) // only the second ring's two lit hours
		key = append(key,
			phrase{arrows, "The arrows", "orange and cyan on the ring; faint once played"},
			phrase{cellIcon(white, 0), "On trust", "pulsing white: a stack, which no sensor can count"})
	}
	return append(key, fault)
}

// cellIcon is a lit cell. The more rays, the quicker it blinks.
func cellIcon(c color.RGBA, rays int) drawing.Drawing {
	if rays == 0 {
		return drawing.Drawing{disc(c, ink, 0.05, at(0, 0), 0.75)}
	}
	d := drawing.Drawing{disc(c, ink, 0.05, at(0, 0), 0.52)}
	for i := range rays {
		degrees := 45 + 360*float64(i)/float64(rays)
		d = append(d, line(c, 0.16, bearing(0.66, degrees), bearing(1, degrees)))
	}
	return d
}

// ringIcon is the ring as a clock face, lit from one hour to another.
func ringIcon(c color.RGBA, first, last int) drawing.Drawing {
	var d drawing.Drawing
	for hour := range 12 {
		p := bearing(0.78, 30*float64(hour))
		if first <= hour && hour <= last {
			d = append(d, disc(c, ink, 0.05, p, 0.21))
		} else {
			d = append(d, disc(gold, none, 0, p, 0.08))
		}
	}
	return d
}
