package far_test

import (
	"net/url"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/daemon/trace"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/testing/hands"
	"parlour/sensors"
)

// This file has what people can do in a room. Each of these only plans it: time must then pass.

func (r *room) plan(a trace.Action) {
	a.At = max(a.At, r.now)
	if n := len(r.actions); n > 0 {
		a.At = max(a.At, r.actions[n-1].At+tick)
	}
	r.actions = append(r.actions, a)
}

func (r *room) press(b hw.Button) { r.plan(trace.Action{Verb: trace.Press, Button: b, For: tick}) }
func (r *room) hold(b hw.Button) {
	r.plan(trace.Action{Verb: trace.Press, Button: b, For: sensors.HoldTime})
}

// lay clears a board and sets a position up on it, unless that stands. It reports whether it stood.
func (r *room) lay(mat placement.Placement, position engine.Position) (stood bool) {
	wanted := map[hw.Cell]hw.Magnet{}
	for _, piece := range mat.Lay(position) {
		wanted[piece.Sensor] = piece.Magnet()
	}
	var cells []hw.Cell
	stood = true
	for i := range 13 * 10 {
		c := hw.Cell{Board: mat.Corner.Board, File: i % 13, Rank: i / 13}
		cells, stood = append(cells, c), stood && r.pieces[c] == wanted[c]
	}
	if stood {
		return true
	}
	for _, c := range cells {
		if r.pieces[c] != hw.None {
			r.plan(trace.Action{Verb: trace.Lift, Cell: c})
		}
	}
	for _, c := range cells {
		if wanted[c] != hw.None {
			r.plan(trace.Action{Verb: trace.Place, Cell: c, Magnet: wanted[c]})
		}
	}
	return false
}

// carry does as the first blink asks.
func (r *room) carry(c situation.Carry) {
	if c.From.OnBoard() && !c.From.Unfelt {
		r.plan(trace.Action{Verb: trace.Lift, Cell: c.FromSensor})
	}
	if c.To.OnBoard() && !c.To.Unfelt {
		magnet := placement.Standing{Piece: c.Piece}.Magnet()
		r.plan(trace.Action{At: r.now + 400*time.Millisecond, Verb: trace.Place, Cell: c.ToSensor, Magnet: magnet})
	}
}

// play makes a move with tidy hands, and presses ok if the game has spins.
func (r *room) play(mat placement.Placement, position engine.Position, spin engine.Spin, move engine.Move) {
	h := hands.New(mat, position, hands.Tidy, r.luck.Uint64(), r.plan)
	h.Now = r.now
	h.Play(position, spin, move, nil)
	if mat.Game.Spins() {
		h.Press(hw.OK)
	}
}

// invite chooses a far game at the host, and returns the choices. Its links are then the world's.
func (w *world) invite(query string) *command.Choices {
	form, _ := url.ParseQuery(query)
	form.Set("invitation", links.NewID())
	c, err := command.ParseChoices(form)
	if err == nil {
		w.links, err = w.near.host.Invite(c)
	}
	if err != nil {
		w.fail("%v", err)
	}
	w.near.given = append(w.near.given, command.Command{Verb: command.Choose, Choices: c})
	return c
}

// paste proposes a link at the guest, as its players' page does.
func (w *world) paste(secret string) {
	c, _, err := w.far.guest.Prepare(links.Address("http://host.example:8156", secret))
	if err != nil {
		w.fail("%v", err)
	}
	w.note("guest: the link is pasted")
	w.far.given = append(w.far.given, command.Command{Verb: command.Propose, Choices: c})
}
