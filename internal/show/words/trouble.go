package words

import (
	"slices"

	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
)

// This file has the lines for a wrong move, a wrong piece or a doubtful sensor.

// trouble names the rule that is broken, the chores, and what is taken on trust.
func (w *writer) trouble() {
	switch w.Code {
	case situation.WrongPiece:
		w.say(reply.after(shortWait), string(w.Reason))
		w.instead(reply.after(shortWait))
	case situation.Mismatch, situation.ArrowLeft:
		w.lines = append(w.lines, w.refusal())
		w.putRight(either(len(w.Carries) == 1 && w.Reason != situation.Disturbed, remedy, helpful.after(shortWait)))
		w.instead(remedy)
	}
	w.chores()
	if len(w.Unfelt) > 0 {
		w.say(helpful.after(mediumWait), "unfelt")
	}
	w.mayVouch()
}

// mayVouch suggests, after a long wait, that a sensor may be what is wrong. It does not for a piece
// that broke a rule on its way from one cell to another.
func (w *writer) mayVouch() {
	awaitsPieces := slices.Contains([]situation.Code{
		situation.Incomplete, situation.ClearBoard, situation.Return, situation.Restore, situation.Mismatch,
	}, w.Code)
	if w.Buttons[hw.OK].Hold != command.Vouch || !awaitsPieces {
		return
	}
	switch {
	case len(w.Carries) == 1 && len(w.Cells.Place()) == 0:
		w.say(helpful.after(2*longWait), "may-vouch-empty")
	case w.Reason == "" || w.Reason == situation.Disturbed || len(w.Lift()) == 0:
		w.say(helpful.after(2*longWait), "may-vouch")
	}
}

// refusal is the line for a mismatch. If the catalogue has no text for the reason, it has the general
// one, but its code is still the reason.
func (w *writer) refusal() Line {
	line := writer{Game: w.Game, Situation: w.Situation}
	line.say(reply, string(w.Reason))
	line.say(reply, string(situation.Unreachable))
	return Line{string(w.Reason), line.lines[0].Text, reply}
}

// instead says which pieces may move in place of the one that was refused.
func (w *writer) instead(m manner) {
	w.count(m, "may-move", len(w.MayMove))
	if len(w.MayLand) > 0 && len(w.Carries) == 0 {
		w.say(m, "may-enter")
	}
}
