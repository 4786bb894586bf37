package table

import (
	"fmt"
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/placement"
	"parlour/internal/referee"
	"parlour/internal/stored"
	"parlour/leds"
)

const (
	landingTime = 600 * time.Millisecond // each landing of a secret move shows its colour
	winTime     = 2400 * time.Millisecond
)

var (
	plain    = leds.Colour{R: 255, G: 255, B: 255}
	opponent = leds.Colour{R: 190, G: 90, B: 255}
)

// Scene is what the lights should show. It is good until the next Step.
func (t *Table) Scene() *leds.Scene {
	if t.drawn != t.revision {
		t.drawn = t.revision
		t.draw()
	}
	return &t.scene
}

func (t *Table) draw() {
	ring := &t.scene.Ring
	t.scene.Lights, t.left = t.scene.Lights[:0], [2]uint8{}
	*ring = leds.Ring{Arcs: ring.Arcs[:0], Faults: ring.Faults[:0]}
	state, g := t.State(), t.shownGame()
	t.drawFaults(state)
	switch {
	case t.starting():
		t.prompt = "The table is starting."
	case state == Testing:
		t.drawTest()
	case t.previewing():
		t.drawPreview(*t.preview)
	case g == nil:
		t.drawIdle()
	case state == Over:
		t.drawResult(g)
	default:
		t.drawPlay(g, state)
	}
	if !t.playing() && state != Testing {
		for i := range t.level { // one light at north for each level
			ring.Arcs = append(ring.Arcs, leds.Arc{First: 2*i - t.level + 1, Count: 1, Look: leds.Look{Colour: opponent}})
		}
	}
}

// starting reports whether the boards have yet to be read. The table stays dark
// until then, so that a piece put down at its first light counts as a landing.
func (t *Table) starting() bool {
	unread := func(o Offer) bool { return !t.boards[o.Corner.Board].everLive }
	return len(t.faults.standing) == 0 && slices.ContainsFunc(t.Games, unread)
}

// previewing reports whether the set-up that next asked for is showing. A move in
// a game that is ready comes before it.
func (t *Table) previewing() bool {
	g := t.shownGame()
	return t.preview != nil && (g == nil || g == t.game || !g.referee.Begun())
}

func (t *Table) drawFaults(state State) {
	ring := &t.scene.Ring
	for _, f := range t.faults.standing {
		if !slices.Contains(ring.Faults, f.Area) {
			ring.Faults = append(ring.Faults, f.Area)
		}
	}
	// Players need the ring for more than a fault that does not stop them.
	ring.FaultsAt, ring.FaultRest = t.faults.since, 15*time.Second
	switch {
	case state == Faulty:
		ring.FaultRest = 0
	case !t.playing():
		ring.FaultRest = 3 * time.Second
	}
}

// drawIdle also asks, for a minute, for pieces to be lifted that keep a game from
// beginning on an empty board.
func (t *Table) drawIdle() {
	t.scene.Ring.Idle, t.prompt = true, t.idlePrompt()
	for _, offer := range t.Games {
		b, start := &t.boards[offer.Corner.Board], offer.Game.Starts[0]
		if !offer.bare() || !t.recognises(offer) || t.game != nil && t.boardOf(t.game) == b {
			continue
		}
		lift, _ := referee.Compare(&offer.Game.Board, start, b.through(offer.Placement))
		for _, c := range lift {
			t.scene.Lights = append(t.scene.Lights, leds.Light{Cell: offer.Sensor(c), Look: leds.LiftThis, Until: b.changedAt + time.Minute})
			t.prompt = fmt.Sprintf("To begin %s, clear its board and wait three seconds.", offer.Game.Title)
		}
	}
}

func (t *Table) drawPreview(offer Offer) {
	game, start := offer.Game, offer.Game.Starts[0]
	t.prompt = previewPrompt(offer)
	for n := offer.Number; n > 0; n -= 6 { // the dial ends at 6, so 7 is 6 and 1
		t.scene.Ring.Arcs = append(t.scene.Ring.Arcs, leds.Number(min(n, 6), leds.Look{Colour: plain}))
	}
	for _, piece := range offer.Lay(start) {
		t.light(piece.Sensor, t.glow(game, piece.Piece))
	}
	if offer.bare() { // then show where it begins
		for _, move := range start.Moves(engine.Spin{}) {
			t.light(offer.Sensor(game.Board.Spots[move.Steps[0].To][0]), leds.MayLand)
		}
	}
	lift, _ := referee.Compare(&game.Board, start, t.boards[offer.Corner.Board].through(offer.Placement))
	t.lights(offer.Placement, lift, leds.LiftThis)
}

func (t *Table) drawPlay(g *game, state State) {
	guide := g.referee.Guide(g.advice)
	unsaved := len(t.outbox.letters) > 0
	_, secret := g.Start.(engine.Secret)
	for _, piece := range guide.Pieces {
		look := t.glow(g.Game, piece.Piece)
		if secret && unsaved && !slices.Contains(g.told.position.Pieces(), piece.Piece) {
			look = leds.MayLand
		}
		t.light(g.mat.Sensor(piece.Cell), look)
	}
	t.drawLandings(g)
	t.lights(g.mat, guide.MayLand, leds.MayLand)
	t.lights(g.mat, guide.Costly, leds.Costly)
	t.lights(g.mat, guide.Place, leds.PlaceHere)
	t.lights(g.mat, guide.Lift, leds.LiftThis)

	ring := &t.scene.Ring
	switch {
	case state == Ready && g.Game.Spins():
	case state == Ready:
		for _, end := range t.ready {
			if end.setUp == g.setUp && (end == g || !g.referee.Begun()) {
				t.drawTurn(end, g.Start.Turn())
			}
		}
	case unsaved:
		t.drawTurn(g, g.told.position.Turn())
	case !g.Led:
		t.drawTurn(g, g.told.spinner)
	default:
		t.drawTurn(g, guide.Turn)
	}
	ring.Arrows, ring.SpunAt, t.left = g.told.spin, g.told.spunAt, guide.Left
	if !g.spun || g.computers(len(g.Moves)) && g.advice == nil {
		t.left = [2]uint8{1, 1}
	}
	ring.Played = [2]bool{t.left[0] == 0, t.left[1] == 0}
	t.prompt, ring.PressOK = t.playPrompt(g, state, guide)
}

// drawTurn breathes towards a side's seat.
func (t *Table) drawTurn(g *game, side engine.Side) {
	const width = 6
	centre := leds.RingSize/2 + leds.RingSize/4*int(g.mat.Seat(side))
	look := leds.Look{Colour: t.Glow(g.Game, side), Rhythm: leds.Breath}
	t.scene.Ring.Arcs = append(t.scene.Ring.Arcs, leds.Arc{First: centre - width/2, Count: width, Look: look})
}

// drawLandings shows the colour on each landing of a secret move in turn, and
// returns when the last appears.
func (t *Table) drawLandings(g *game) time.Duration {
	at, landings := g.told.landedAt, g.told.landings
	if len(landings) < 2 {
		return at
	}
	for _, piece := range landings[:len(landings)-1] {
		look := leds.Look{Colour: t.Glow(g.Game, piece.Side)}
		t.scene.Lights = append(t.scene.Lights, leds.Light{Cell: g.sensor(piece.Spot), Look: look, From: at, Until: at + landingTime})
		at += landingTime
	}
	t.scene.Lights = append(t.scene.Lights, leds.Light{Cell: g.sensor(landings[len(landings)-1].Spot), Until: at})
	return at
}

// drawResult shows the winner on the ring and the spots that won, and then the
// whole of any secret.
func (t *Table) drawResult(g *game) {
	t.prompt = resultPrompt(g)
	var winning []engine.Spot
	if h, ok := g.Position().(engine.Highlighter); ok {
		winning = h.Winning()
	}
	for _, piece := range g.referee.Guide(nil).Pieces {
		t.light(g.mat.Sensor(piece.Cell), t.glow(g.Game, piece.Piece))
	}
	shownAt := max(t.drawLandings(g), g.endedAt)
	for _, piece := range g.Position().Pieces() {
		if slices.Contains(winning, piece.Spot) {
			look := leds.Look{Colour: t.Glow(g.Game, piece.Side), Rhythm: leds.Pulse}
			t.scene.Lights = append(t.scene.Lights, leds.Light{Cell: g.sensor(piece.Spot), Look: look, From: shownAt})
		}
	}
	if secret, ok := g.Position().(engine.Secret); ok {
		_, field := secret.Reveal()
		for _, piece := range field {
			t.scene.Lights = append(t.scene.Lights, leds.Light{Cell: g.sensor(piece.Spot), Look: t.glow(g.Game, piece), From: shownAt + winTime})
		}
	}

	ring := &t.scene.Ring
	ring.Idle = g.Winner == stored.Unfinished
	for side, player := range g.Game.Sides {
		look := leds.Look{Colour: t.Glow(g.Game, engine.Side(side)), Rhythm: leds.Shimmer}
		switch g.Winner {
		case player.Name:
			ring.Arcs = append(ring.Arcs, leds.Arc{Count: leds.RingSize, Look: look})
		case stored.Draw:
			for first := 2 * side; first < leds.RingSize; first += 2 * len(g.Game.Sides) {
				ring.Arcs = append(ring.Arcs, leds.Arc{First: first, Count: 2, Look: look})
			}
		}
	}
}

func (g *game) sensor(at engine.Spot) hw.Cell { return g.mat.Sensor(g.Game.Board.Spots[at][0]) }

func (t *Table) glow(g *engine.Game, piece engine.Piece) leds.Look {
	if piece.Mark != 0 {
		return leds.Look{Colour: t.Glow(g, piece.Side), Rhythm: leds.Shimmer}
	}
	return leds.Look{Colour: t.Glow(g, piece.Side), Rhythm: leds.Soft}
}

func (t *Table) light(c hw.Cell, look leds.Look) {
	t.scene.Lights = append(t.scene.Lights, leds.Light{Cell: c, Look: look})
}

func (t *Table) lights(mat placement.Placement, cells []engine.Cell, look leds.Look) {
	for _, c := range cells {
		t.light(mat.Sensor(c), look)
	}
}
