package words

import (
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/internal/play/situation"
)

// This file has every sentence that names an orange or a cyan blink. Each is made from a
// carry that is lit, so none can name a light that is off.

// putRight asks for the first of the pieces that are to be put right. The rest follow as
// that is done.
func (w *writer) putRight(m manner) {
	now := slices.DeleteFunc(w.CarriesNow(), func(c situation.Carry) bool { return c.Why != situation.PutRight })
	if len(now) == 0 {
		return
	}
	c := now[0]
	m.Again, m.serial = true, len(w.Carries) // so that the same words are said again for a second piece
	values := append(w.valuesOf(c), "n", strconv.Itoa(len(now)))
	switch {
	case c.From.OnBoard() && c.To.OnBoard():
		w.say(m, "put-back", values...)
	case c.From.InHand && c.To.Unfelt: // it may well have landed already
		w.sayAs(m, "place-one", "belongs-on", values...)
	case w.Lesson != nil && w.Code == situation.LessonSetUp && c.To.OnBoard():
		w.say(m, either(len(now) == 1, "lesson-place-one", "lesson-place-many"), append(values, "side", w.Side(c.Piece.Side))...)
	case c.To.OnBoard() && len(now) > 1:
		w.say(m, "place-many", values...)
	case c.To.OnBoard():
		mayGoOn := len(w.MayLand) > 0 && len(w.MayMove) == 0 && w.Code == situation.Mismatch
		w.say(m, either(mayGoOn, "put-back-or-on", "place-one"), values...)
	case w.hasWrongShape(c):
		w.say(m, "other-shape", values...)
	case len(now) > 1:
		w.say(m, "lift-many", values...)
	default:
		w.sayAs(m, "lift-one", either(w.goesToReserve(c), "lift-to-reserve", "lift-one"), values...)
	}
	if w.NeedsOKWhenDone() && w.AwaitsOK() {
		w.say(m, "unfelt-then-ok")
	}
}

// hasWrongShape reports whether a pawn is lifted only to make way for one of the other shape.
func (w *writer) hasWrongShape(c situation.Carry) bool {
	return w.Mat.Game.Board.Shapes && slices.ContainsFunc(w.Carries, func(other situation.Carry) bool {
		return other.To.Spot == c.From.Spot && !other.From.OnBoard()
	})
}

// goesToReserve reports whether a piece that leaves the board may enter it again.
func (w *writer) goesToReserve(c situation.Carry) bool {
	if c.Unknown || w.Code != situation.Return {
		return false
	}
	return slices.ContainsFunc(w.Position.Pieces(), func(p engine.Piece) bool { return p.Spot == engine.Off && p.Side == c.Piece.Side })
}

// chores asks for the first of each kind of chore that is undone.
func (w *writer) chores() {
	for _, c := range w.CarriesNow() {
		m, code, wording := essential.after(shortWait), "chore-send-back", ""
		switch c.Why {
		case situation.Capture:
			m, code = essential.after(mediumWait), "chore-capture"
		case situation.BringUp:
			code = "chore-bring-up"
		case situation.Forfeit:
			code = "chore-forfeit"
		case situation.MaySendBack:
			wording = "-if"
		case situation.SendBack:
			wording = sendBackWording(c)
		default:
			continue
		}
		if c.Why == situation.MaySendBack || !slices.ContainsFunc(w.lines, func(l Line) bool { return l.Code == code }) {
			w.sayAs(m, code, code+wording, w.valuesOf(c)...)
		}
	}
}

func sendBackWording(c situation.Carry) string {
	switch {
	case !c.To.OnBoard():
		return "-left"
	case c.From.OnBoard():
		return ""
	case c.To.Unfelt: // it may well have landed already
		return "-belongs"
	}
	return "-held"
}

// valuesOf names a carry's piece and its two ends.
func (w *writer) valuesOf(c situation.Carry) []string {
	piece, pieces, reader := w.text("piece-unknown"), w.text("pieces-unknown"), w.Turn
	if !c.Unknown {
		piece, pieces, reader = w.Owned("piece", c.Piece), w.Owned("pieces", c.Piece), c.Piece.Side
	}
	return []string{"piece", piece, "pieces", pieces, "from", w.PlaceFor(c.From.Spot, reader), "to", w.PlaceFor(c.To.Spot, reader)}
}

// Owned names a piece or, with the code "pieces", several, and says whose they are if their name does not.
func (n Game) Owned(code string, p engine.Piece) string {
	name, other := n.kind(code, p), p
	other.Side, other.Shape = (p.Side+1)%engine.Side(len(n.Game.Sides)), 1-p.Shape
	if name != n.kind(code, other) {
		return name
	}
	return n.text("owned", "piece", name, "whose", n.Whose(p.Side))
}

// PlaceFor names a spot as a side reads it, and says whose numbers those are if the sides' differ.
func (n Game) PlaceFor(at engine.Spot, reader engine.Side) string {
	place := n.Place(at, reader)
	if place == n.Place(at, (reader+1)%engine.Side(len(n.Game.Sides))) {
		return place
	}
	return n.text("place-of", "whose", n.Whose(reader), "place", place)
}
