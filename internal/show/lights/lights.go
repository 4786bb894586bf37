// Package lights shows a situation on the cells and the ring.
package lights

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/leds"
)

const (
	landingTime = 600 * time.Millisecond  // how long each landing of a Touché jump shows its colour
	winTime     = 2400 * time.Millisecond // how long a win shows before the field is revealed
)

var (
	white  = leds.Colour{R: 255, G: 255, B: 255}
	violet = leds.Colour{R: 190, G: 90, B: 255}
)

// Glow is the colour under a side's pieces.
type Glow func(*engine.Game, engine.Side) leds.Colour

type painter struct {
	*situation.Situation
	scene *leds.Scene
	glow  Glow
}

// Draw replaces a scene with that of a situation. Its faults are left to Codes.
func Draw(scene *leds.Scene, s *situation.Situation, glow Glow) {
	ring := &scene.Ring
	scene.Lights = scene.Lights[:0]
	*ring = leds.Ring{Arcs: ring.Arcs[:0], Faults: ring.Faults[:0], PressOK: s.AwaitsOK()}
	p := painter{s, scene, glow}
	if s.Code == situation.Starting {
		ring.PressOK = false
		return
	}

	shownAt := p.boards()
	p.ring(shownAt)
}

// boards lights the cells. A later light covers an earlier one. It returns when the last move's
// final colour appears.
func (p painter) boards() (shownAt time.Duration) {
	for _, piece := range p.Demonstration.Pieces {
		p.light(leds.Light{Cell: piece.Sensor, Look: leds.Look{Colour: p.glow(p.Demonstration.Game, piece.Side), Rhythm: leds.Faint}})
	}
	p.cube()
	p.pieces(p.Pieces, 0)
	for _, piece := range p.Frozen {
		p.light(leds.Light{Cell: piece.Sensor, Look: p.look(piece.Side, leds.Breath)})
	}
	shownAt = p.landings()
	p.cells(p.Unfelt, leds.Look{Colour: white, Rhythm: leds.Pulse})
	p.cells(p.OtherGamesPieces, leds.Look{Colour: white, Rhythm: leds.Breath})
	p.laterCarries()
	p.cells(p.MayLand, leds.MayLand)
	p.cells(p.Costly, leds.Costly)
	p.cells(p.MayMove, leds.MayMove)
	p.cells(p.Place(), leds.PlaceHere)
	p.cells(p.Lift(), leds.LiftThis)

	return shownAt
}

// ring lights the ring, and the cells that belong with a result or the sensor test.
func (p painter) ring(shownAt time.Duration) {
	ring := &p.scene.Ring
	if piece, wanted := p.WantedPiece(); wanted { // a cyan blink cannot also say what to put there
		p.arc(0, leds.RingSize, p.pieceLook(piece))
	} else {
		p.seats()
	}
	ring.Arrows, ring.SpunAt = p.Spin, p.SpunAt
	ring.Played = [2]bool{p.Left[0] == 0, p.Left[1] == 0}
	switch p.Code {
	case situation.Idle, situation.ClearBoard:
		ring.Idle = true
	case situation.Preview, situation.Incomplete:
		look := leds.Look{Colour: white}
		if p.Continues {
			look.Rhythm = leds.Pulse
		}
		for n := p.Number; n > 0; n -= 6 { // the dial ends at 6, so 7 is 6 and 1
			ring.Arcs = append(ring.Arcs, leds.Number(min(n, 6), look))
		}
	case situation.Result, situation.LessonDone:
		p.ending(max(shownAt, p.Ending.At))
	case situation.GiveUp, situation.Offered:
		p.choice()
	case situation.LeaveMatch:
		ring.Arcs = ring.Arcs[:0]
	case situation.SensorTest:
		p.sensorTest()
	case situation.JoinsHost:
		p.arc(0, leds.RingSize, leds.Look{Colour: violet, Rhythm: leds.Breath})
	}
	p.score()
	p.farSeats()
	if p.Request != nil {
		p.arc(0, leds.RingSize, leds.Look{Colour: violet, Rhythm: leds.Pulse})
	}
	for i := range p.Level { // one light for each of the computer's levels, spaced evenly about north
		p.arc(2*i-p.Level+1, 1, leds.Look{Colour: violet})
	}
}

func (p painter) look(side engine.Side, rhythm leds.Rhythm) leds.Look {
	return leds.Look{Colour: p.glow(p.Mat.Game, side), Rhythm: rhythm}
}

func (p painter) light(l leds.Light) { p.scene.Lights = append(p.scene.Lights, l) }

func (p painter) arc(first, count int, look leds.Look) {
	p.scene.Ring.Arcs = append(p.scene.Ring.Arcs, leds.Arc{First: first, Count: count, Look: look})
}

func (p painter) cells(cells []hw.Cell, look leds.Look) {
	for _, c := range cells {
		p.light(leds.Light{Cell: c, Look: look})
	}
}

func (p painter) pieces(pieces []placement.Standing, from time.Duration) {
	for _, piece := range pieces {
		p.light(leds.Light{Cell: piece.Sensor, Look: p.pieceLook(piece.Piece), From: from})
	}
}

func (p painter) pieceLook(piece engine.Piece) leds.Look {
	if piece.Mark != 0 {
		return p.look(piece.Side, leds.Shimmer)
	}
	return p.look(piece.Side, leds.Soft)
}

// laterCarries shows faintly the ends of the carries that must wait for the ones that blink.
func (p painter) laterCarries() {
	for _, c := range p.Carries {
		if c.Later && c.From.OnBoard() {
			p.light(leds.Light{Cell: c.FromSensor, Look: leds.Look{Colour: white, Rhythm: leds.Faint}})
		}
		if c.Later && c.To.OnBoard() {
			p.light(leds.Light{Cell: c.ToSensor, Look: p.look(c.Piece.Side, leds.Faint)})
		}
	}
}

// landings shows the colour on each landing of a Touché jump in turn, and returns
// when the last appears.
func (p painter) landings() time.Duration {
	at, last := p.LandedAt, len(p.Landings)-1
	if last < 1 {
		return at
	}
	for _, piece := range p.Landings[:last] {
		p.light(leds.Light{Cell: piece.Sensor, Look: p.look(piece.Side, leds.Steady), From: at, Until: at + landingTime})
		at += landingTime
	}
	p.light(leds.Light{Cell: p.Landings[last].Sensor, Until: at}) // the pawn stays dark until then
	return at
}

// ending shows the winner on the ring and the spots that won, and then any secret,
// faintly, where no piece stands.
func (p painter) ending(from time.Duration) {
	for _, piece := range p.Ending.Winning {
		p.light(leds.Light{Cell: piece.Sensor, Look: p.look(piece.Side, leds.Pulse), From: from})
	}
	for _, hidden := range p.Ending.Field {
		if !slices.ContainsFunc(p.Pieces, func(piece placement.Standing) bool { return piece.Sensor == hidden.Sensor }) {
			p.light(leds.Light{Cell: hidden.Sensor, Look: p.look(hidden.Side, leds.Faint), From: from + winTime})
		}
	}

	p.scene.Ring.Idle = p.Ending.Winner == stored.Unfinished
	for side, player := range p.Mat.Game.Sides {
		if player.Name == p.Ending.Winner {
			p.arc(0, leds.RingSize, p.look(engine.Side(side), leds.Shimmer))
		}
	}
	if p.Ending.Winner == stored.Draw {
		p.drawn(leds.Shimmer)
	}
}

// sensorTest keeps a cell that has felt the magnet lit, so that a dead one is left
// dark. One that is stuck or known to be faulty blinks.
func (p painter) sensorTest() {
	green := func(r leds.Rhythm) leds.Look { return leds.Look{Colour: leds.MayLand.Colour, Rhythm: r} }
	p.arc(0, leds.RingSize, green(leds.Breath))
	for _, t := range p.Tested {
		look := green([...]leds.Rhythm{hw.None: leds.Faint, hw.Round: leds.Steady, hw.Square: leds.Pulse}[t.Magnet])
		if !t.Touched {
			look = leds.LiftThis
		}
		p.light(leds.Light{Cell: t.Cell, Look: look})
	}
	for _, f := range p.Faults {
		if f.Device == hw.Sensor {
			p.light(leds.Light{Cell: f.Cell, Look: leds.LiftThis})
		}
	}
}
