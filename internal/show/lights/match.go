package lights

import (
	"math/bits"
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/leds"
)

// longestArc is the most LEDs that one of two sides has on the ring, with a gap between them.
const longestArc = leds.RingSize/2 - 1

// towards lights an arc that faces a seat. The ring's first LED is at north, and the seats go
// clockwise from south.
func (p painter) towards(seat engine.Seat, count int, look leds.Look) {
	p.arc(leds.RingSize/2+leds.RingSize/4*int(seat)-count/2, count, look)
}

// seats shows whose turn it is. With clocks, each side's arc shrinks with its time.
func (p painter) seats() {
	if len(p.Clocks) == 0 || p.Code == situation.Result {
		for _, seat := range p.Seats {
			p.towards(seat, leds.RingSize/4, p.look(p.Turn, leds.Breath))
		}
		return
	}
	for _, c := range p.Clocks {
		rhythm := leds.Faint
		if c.Running && c.Left <= 10*time.Second {
			rhythm = leds.Pulse
		} else if c.Side == p.Turn && p.Code != situation.Paused {
			rhythm = leds.Breath
		}
		length := int((c.Left*longestArc + c.Of - 1) / c.Of) // rounded up, so that any time left shows
		p.towards(p.Mat.Seat(c.Side), min(length, longestArc), p.look(c.Side, rhythm))
	}
}

// score shows a light for each point, towards the side that has it, while a double is
// on offer and between the games of a match.
func (p painter) score() {
	shown := slices.Contains([]situation.Code{situation.Doubled, situation.Ready, situation.Parked, situation.Result}, p.Code)
	if _, won := p.Match.Winner(); !shown || won || p.Match.Score == [2]int{} {
		return
	}
	p.scene.Ring.Arcs = p.scene.Ring.Arcs[:0]
	for side, points := range p.Match.Score {
		p.towards(p.Mat.Seat(engine.Side(side)), min(points, longestArc), p.look(engine.Side(side), leds.Steady))
	}
}

// cube lights the middle file from its owner's end: one cell for 2, two for 4 and so on.
// A double that is on offer pulses there.
func (p painter) cube() {
	m, look := p.Match, leds.Look{Colour: violet}
	if p.Code == situation.Doubled {
		m, look.Rhythm = m.Doubled(1-p.Turn), leds.Pulse
	}
	if !p.InPlay || m.Length == 0 || m.Owner == engine.Nobody {
		return
	}
	board := &p.Mat.Game.Board
	doublings := bits.Len(uint(m.Cube)) - 1
	for n := range min(doublings, board.Ranks/2) {
		cell := engine.Cell{File: board.Files / 2, Rank: n}
		if p.Mat.Game.Sides[m.Owner].Seat == engine.North {
			cell.Rank = board.Ranks - 1 - n
		}
		p.light(leds.Light{Cell: p.Mat.Sensor(cell), Look: look})
	}
}

// choice shows a resignation as one, two or three quarters of the ring in the loser's
// colour, and a draw as it will look when agreed.
func (p painter) choice() {
	ring := &p.scene.Ring
	switch p.Choice.Verb {
	case command.Resign:
		ring.Arcs, ring.Arrows = ring.Arcs[:0], [2]int{}
		for side, player := range p.Mat.Game.Sides {
			if player.Name == p.Choice.Side {
				p.towards(p.Mat.Seat(engine.Side(side)), p.Choice.Worth*leds.RingSize/4, p.look(engine.Side(side), leds.Pulse))
			}
		}
	case command.Draw, command.OfferDraw:
		p.drawn(leds.Pulse)
	}
}

// drawn shares the ring among the sides.
func (p painter) drawn(rhythm leds.Rhythm) {
	sides := len(p.Mat.Game.Sides)
	for first := 0; first < leds.RingSize; first += 2 {
		p.arc(first, 2, p.look(engine.Side(first/2%sides), rhythm))
	}
}
