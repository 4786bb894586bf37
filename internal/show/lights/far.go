package lights

import (
	"slices"

	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/leds"
)

// farMark is how many LEDs at a far player's edge say whether he is there.
const farMark = 3

// farSeats marks each far player's edge: violet while he is there, breathing while he thinks, and blinking orange
// while he is away or the two tables disagree. The whole ring pulses for an offer that waits for the table.
func (p painter) farSeats() {
	if p.Far == nil && p.AgainstFar { // the game has yet to begin or go on, so this is where the computer's level would be
		p.arc(0, 1, leds.Look{Colour: violet, Rhythm: leds.Breath})
	}
	if p.Far == nil || !p.InPlay {
		return
	}
	for _, side := range p.Far.Sides {
		look, count := leds.Look{Colour: violet, Rhythm: leds.Faint}, 1
		isDeciding := side == p.Turn && slices.Contains([]situation.Code{situation.FarTurn, situation.SpinDue, situation.Doubled}, p.Code)
		switch presence := p.Far.Presence[side]; {
		case presence == far.Away, presence == far.Disagrees, p.Far.Doubt != "":
			look = leds.LiftThis
		case isDeciding:
			look.Rhythm, count = leds.Breath, farMark
		}
		p.towards(p.Mat.Seat(side), count, look)
	}
	if p.Far.AsksTable {
		p.arc(0, leds.RingSize, leds.Look{Colour: violet, Rhythm: leds.Pulse})
	}
}
