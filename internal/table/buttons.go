package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/stored"
	"parlour/sensors"
)

// regretTime is how long a result can be taken back, and how long the table
// waits for the ok that gives a game up.
const regretTime = 10 * time.Second

func (t *Table) press(p sensors.Press) {
	givingUp := t.giveUpBy != 0
	t.pressedAt, t.giveUpBy = t.now, 0
	t.changed()
	switch {
	case t.test != nil:
		t.test = nil
	case givingUp && p.Button == hw.OK:
		t.abandon("given up")
	case givingUp && !p.Held: // any other press only calls it off
	case t.playing():
		t.pressPlaying(p)
	default:
		t.pressNotPlaying(p)
	}
}

func (t *Table) pressPlaying(p sensors.Press) {
	g := t.game
	switch {
	case p.Button == hw.Back && p.Held:
		t.giveUpBy = t.now + regretTime
	case p.Button == hw.OK && !p.Held && t.freshSetUp() != nil:
		s := t.freshSetUp()
		t.abandon("another game was set up")
		t.game = nil
		t.makeReady(s, nil)
	case !t.boardOf(g).live:
	case p.Button == hw.OK && p.Held && g.referee.Disputing():
		t.hear(g.referee.Vouch(t.now))
	case p.Button == hw.OK:
		t.confirm()
	case p.Button == hw.Back:
		t.back()
	case !g.referee.Next():
		t.hint()
	}
}

// confirm is ok in play: it takes what has been played, and spins for what is next.
func (t *Table) confirm() {
	g := t.game
	if t.spinning() && !(g.spun && g.referee.Moved()) {
		return // a double press
	}
	if !g.canPlay() {
		t.spin()
		return
	}
	if moved := t.hear(g.referee.OK(t.now)); moved && g.Game.Spins() && !g.Over() {
		t.spin()
	}
}

// back takes the last move back; against the computer, the person's last.
func (t *Table) back() {
	g := t.game
	n := g.lastPlayed(len(g.Moves))
	for n >= 0 && g.computers(n) {
		n = g.lastPlayed(n)
	}
	if g.Game.Final || n < 0 {
		return
	}
	undone := g.Moves[n]
	t.restored()
	t.takeBack(n)
	g.referee.Return(undone)
	t.open(g)
}

func (t *Table) pressNotPlaying(p sensors.Press) {
	g := t.game
	switch {
	case p.Button == hw.OK && p.Held:
		t.vouchSetUp()
	case p.Button == hw.OK:
		t.goAhead()
	case p.Button == hw.Next && p.Held:
		t.test = new(sensorTest)
		t.show(nil)
		t.dropReady(&t.boards[hw.Hall])
		t.dropReady(&t.boards[hw.Reed])
	case p.Button == hw.Next:
		t.showNext()
	case g != nil && g.Over() && g.Winner != stored.Unfinished && t.now-g.endedAt <= regretTime && !g.Game.Final:
		t.back()
	default:
		t.level = (t.level + 1) % (stored.MaxLevel + 1)
	}
}

// goAhead is ok when no game is in play. Pieces that have been set up come before
// a parked game, and that before an empty board.
func (t *Table) goAhead() {
	for _, g := range t.ready {
		if g.referee.Wants() && g.referee.Moved() && t.hearReady(g, g.referee.OK(t.now)) {
			return
		}
	}
	if g := t.standingReady(false); g != nil && (g.Game.Spins() || t.level > 0) {
		t.beginByButton(g)
		return
	}
	if t.level == 0 {
		t.resumeParked()
	} else if g := t.standingReady(true); g != nil {
		t.beginByButton(g)
	}
}

// resumeParked goes on with a parked game, if its position or a move from it stands.
func (t *Table) resumeParked() {
	g := t.game
	if g == nil || !g.parked || !t.boardOf(g).live || !g.referee.Sound() {
		return
	}
	t.wake()
	t.open(g)
	if g.referee.Wants() && g.referee.Moved() || !g.canPlay() {
		t.confirm()
	}
}

func (t *Table) beginByButton(g *game) {
	t.begin(g, true)
	t.advance()
	if g.Game.Spins() {
		t.spin()
	}
}

// showNext shows the set-up of the game after the one now showing or ready.
func (t *Table) showNext() {
	if len(t.Games) == 0 {
		return
	}
	var showing *engine.Game
	if t.preview != nil {
		showing = t.preview.Game
	} else if g := t.standingReady(false); g != nil {
		showing = g.Game
	}
	i := slices.IndexFunc(t.Games, func(o Offer) bool { return o.Game == showing })
	t.show(&t.Games[(i+1)%len(t.Games)])
}
