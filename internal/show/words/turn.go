package words

import (
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
)

// This file has the lines that ask for the next thing in a game or a lesson.

// lesson keeps the topic up for as long as its move is being made.
func (w *writer) lesson() {
	switch l := w.Lesson; {
	case l == nil:
	case w.Code == situation.LessonSetUp:
		w.say(essential, "lesson-begins")
		w.putRight(essential.after(shortWait))
	case w.Code == situation.LessonDone:
		w.say(essential, "lesson-done")
	case w.Reason == "":
		w.say(essential, "lesson-"+l.Topic)
	}
}

// turn says what the game in play is waiting for.
func (w *writer) turn() {
	switch w.Code {
	case situation.BoardSilent, situation.LetGo:
		w.say(reply, string(w.Code))
	case situation.GiveUp, situation.Offered:
		w.choice()
	case situation.Doubled:
		w.say(essential, "doubled", "other", w.Side(1-w.Turn), "cube", strconv.Itoa(2*w.Match.Cube))
		if w.ok() == command.Take {
			w.say(essential, "take-or-drop", "points", w.points(w.Match.Cube))
		}
	case situation.Lead:
		w.say(pageOnly, either(w.Match.Length > 0, "opening-spin", "lead"), "first", w.Whose(0), "second", w.Whose(1))
		if w.ok() == command.Spin {
			w.say(pageOnly, "press-to-spin")
		}
	case situation.SpinDue:
		w.spinDue()
	case situation.Paused:
		w.say(reply, either(len(w.Clocks) > 0, "paused-clocks", "paused"))
	case situation.Restore:
		hasJustJoined := w.Far != nil && w.Far.Guest && len(w.Moves) == 0
		w.sayAs(essential.after(shortWait), "restore", either(hasJustJoined, "guest-sets-up", "restore"))
		w.putRight(helpful.after(mediumWait))
	case situation.Thinking:
		w.say(helpful.after(longWait), "thinking")
	case situation.ComputerMove, situation.FarMove, situation.LessonMove:
		w.litMove()
	case situation.Hint:
		w.say(essential, either(w.playIsAPass(), "must-pass", "hint"), "move", w.Move(w.Play))
		if w.PlayStands && !w.playIsAPass() {
			w.say(pageOnly, "then-ok")
		}
	case situation.Move:
		if w.Mat.Game.Spins() {
			w.say(pageOnly, "to-play", "arrows", w.list("and", w.arrowsLeft()))
		} else {
			w.toMove(helpful.after(longWait))
		}
	case situation.Land:
		w.land()
	case situation.JumpOn:
		w.say(essential.after(mediumWait), "jump-goes-on")
	case situation.StopOrJump:
		w.say(essential.after(mediumWait), "stop-or-jump")
		if len(w.Costly) > 0 {
			w.say(essential.after(mediumWait), "stop-costs")
		}
	case situation.EndTurn:
		w.endTurn()
	case situation.Question:
		w.question()
	case situation.Return:
		w.putRight(helpful.after(mediumWait))
	case situation.Chores:
		w.putRight(essential.after(mediumWait))
	}
}

func (w *writer) playIsAPass() bool { return len(w.Play.Legs) == 0 }

// litMove asks for the computer's move, a far player's or a lesson's.
func (w *writer) litMove() {
	switch {
	case w.playIsAPass():
		w.say(pageOnly, either(w.AgainstFar, "far-passes", "computer-passes"))
		return
	case w.Lesson != nil:
		w.say(helpful.after(longWait), "lesson-play", "move", w.Move(w.Play))
	default:
		w.say(essential, either(w.AgainstFar, "far-move", "computer-move"), "move", w.Move(w.Play))
	}
	winsTheLesson := w.Lesson != nil && w.Lesson.Step >= w.Lesson.Steps // a winning play needs no ok
	if w.Mat.Game.Spins() && !winsTheLesson {
		w.say(pageOnly, "then-ok")
	}
}

// endTurn asks for ok, unless a press would be ignored. The voice asks for any chores first.
func (w *writer) endTurn() {
	if w.ButtonsRest {
		return
	}
	switch {
	case w.Play.Move == situation.TakeBack:
		w.say(essential.after(mediumWait), "question-back")
		w.say(essential.after(mediumWait), "end-turn")
	case w.playIsAPass():
		w.say(essential.after(shortWait), "must-pass")
	default:
		w.say(pageOnly, "end-turn-with", "move", w.Move(w.Play))
		isSureChore := func(c situation.Carry) bool { return c.Why != situation.PlayIt && c.Why != situation.MaySendBack }
		w.say(either(slices.ContainsFunc(w.CarriesNow(), isSureChore), pageOnly, helpful.after(mediumWait)), "end-turn")
	}
}

func (w *writer) question() {
	if w.Play.Move == situation.NoMove || w.Play.Move == situation.TakeBack {
		w.say(reply, "question-"+w.Play.Move)
	} else {
		w.say(reply, "question", "move", w.Move(w.Play))
	}
	w.say(essential, "answer")
}

// land says where the piece in the hand may go. A hint's blink covers the green light on its cell.
func (w *writer) land() {
	switch {
	case len(w.MayLand)+len(w.Costly) > 0:
		w.say(helpful.after(longWait), "land")
	case len(w.Cells.Place()) > 0 && w.Carries[0].Why == situation.PlayIt:
		w.sayAs(helpful.after(longWait), "land", "place-one", w.valuesOf(w.Carries[0])...)
	}
	if len(w.Costly) > 0 {
		w.say(helpful.after(shortWait), "land-costly")
	}
}

// toMove does not ask a side to enter a piece if it has none left.
func (w *writer) toMove(m manner) {
	isInReserve := func(p engine.Piece) bool { return p.Spot == engine.Off && p.Side == w.Turn }
	hasReserve := w.Position == nil || slices.ContainsFunc(w.Position.Pieces(), isInReserve)
	w.sayAs(m, "to-move", either(hasReserve || w.text("to-move-all-in") == "", "to-move", "to-move-all-in"))
}

func (w *writer) spinDue() {
	switch m := helpful.after(mediumWait); {
	case w.ButtonsRest: // a press would be ignored
	case w.Far != nil && w.Far.Plays(w.Turn) && w.Match.MayDouble(w.Turn):
		w.say(pageOnly, "far-spins-or-doubles")
	case w.ok() != command.Spin:
		w.say(m, "spin-coming")
	default:
		w.say(m, either(w.Buttons[hw.Next].Press == command.Double, "spin-or-double", "spin-due"))
	}
}

func (w *writer) arrowsLeft() (arrows []string) {
	for i, n := range w.Left {
		arrows = append(arrows, slices.Repeat([]string{strconv.Itoa(w.Spin[i])}, int(n))...)
	}
	return arrows
}
