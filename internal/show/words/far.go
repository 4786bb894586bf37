package words

import (
	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// This file has the lines for a game with a far seat.

// farGame says how things stand with the other end.
func (w *writer) farGame() {
	g := w.Far
	if g == nil || !w.InPlay {
		return
	}
	if g.Doubt != "" {
		w.say(reply, "doubt-"+string(g.Doubt))
		return
	}
	w.absences()
	w.offers()
	if g.Order.Verb == far.Resign { // a host that answers has ended the game before this is spoken
		w.say(reply.after(mediumWait), "guest-resigns")
	}
	switch w.Code {
	case situation.FarTurn:
		w.farTurn()
	case situation.HostsTurn:
		w.say(helpful.after(2*longWait), either(g.Led && len(w.Moves) > 0, "hosts-turn", "host-to-begin"))
	case situation.HostPutAway:
		w.say(essential, either(w.ok() == command.CallHost, "host-put-away", "host-called"))
	}
	if own := w.guestsSide(); own != engine.Nobody && len(w.Moves) < len(w.Mat.Game.Sides) {
		w.say(essential, "guest-side", "side", w.ownName(own))
	}
}

// guestsSide is the side that a guest table plays, or Nobody.
func (w *writer) guestsSide() engine.Side {
	if !w.Far.Guest {
		return engine.Nobody
	}
	return w.Far.TablesSide()
}

func (w *writer) farTurn() {
	switch w.Far.Presence[w.Turn] {
	case far.Here:
		w.say(helpful.after(2*longWait), "far-thinking")
	case far.Silent:
		w.say(pageOnly, "far-silent")
	case far.Busy:
		w.say(pageOnly, "far-busy")
	}
}

// absences tells who is away. The wait spares the voice the moment after a start, when nobody has called yet.
func (w *writer) absences() {
	m := reply.after(longWait)
	for _, side := range w.Far.Sides {
		switch presence := w.Far.Presence[side]; {
		case presence == far.Away && w.Far.Guest:
			w.say(m, "host-away")
			return
		case presence == far.Away: // on another's turn play goes on, and so does that player's clock
			w.say(m, either(side == w.Turn, "far-away", "far-away-meanwhile"), "side", w.Side(side))
		case presence == far.Disagrees:
			w.say(m, "far-disagrees", "whose", w.Whose(side))
		}
	}
}

// offers tells of the one that stands, and how to answer it if that is for this table.
func (w *writer) offers() {
	offer := w.Far.Offer
	switch {
	case w.Far.AsksTable:
		w.say(reply, "far-offers-"+string(offer.Verb), "side", w.Side(offer.By))
		if w.Buttons[hw.Back].Press == command.Decline {
			w.say(reply, "agree-or-decline")
		}
	case offer.Verb != "" && !w.Far.Plays(offer.By):
		w.say(reply, "asked-for-"+string(offer.Verb))
	case w.Far.Declined.Verb != "" && !w.Far.Plays(w.Far.Declined.By):
		w.say(majorNews, "declined-"+string(w.Far.Declined.Verb))
	case w.Far.Hints && w.Buttons[hw.Next].Press == command.Hint:
		w.say(pageOnly, "hints-agreed")
	}
}

// joining tells how the first call of a host goes. It does not name the host, as that is a phone's text.
func (w *writer) joining() {
	if failure := w.Joining.Failure; failure != "" {
		w.say(reply, "join-"+string(failure))
	} else {
		w.say(reply, "joining")
	}
}
