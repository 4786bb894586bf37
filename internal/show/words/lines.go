package words

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/leds"
)

// Line is one sentence about a situation.
type Line struct {
	Code, Text string
	manner
}

// manner is where and when a line is given.
type manner struct {
	Detail Detail
	News   bool          // it tells what has happened, and asks for nothing
	Again  bool          // it is spoken each time that it comes up, not once in a turn
	Wait   time.Duration // it is spoken only if it has held for so long

	serial int // tells one piece of news from another in the same words
}

// Detail is how much a voice must say to include a line.
type Detail uint8

// The details.
const (
	unspoken Detail = iota
	Terse
	Full
)

var (
	shown    = manner{}
	needed   = manner{Detail: Terse}
	helpful  = manner{Detail: Full}
	reply    = manner{Detail: Terse, Again: true} // to something that somebody has just done
	mending  = manner{Detail: Full, Again: true}
	headline = manner{Detail: Terse, News: true}
	comment  = manner{Detail: Full, News: true}
)

// The waits. Hands that know the game do most things before they need be told.
const (
	glance   = 250 * time.Millisecond // longer than a magnet's flicker
	pause    = 1500 * time.Millisecond
	hesitate = 4 * time.Second
	arrows   = leds.SpinTime - glance // not before they have all but stopped
)

func (m manner) after(d time.Duration) manner {
	m.Wait = d
	return m
}

// Page joins lines for a page.
func Page(lines []Line) (prompt, news string) {
	for _, l := range lines {
		if l.News {
			news += " " + l.Text
		} else {
			prompt += " " + l.Text
		}
	}
	return strings.TrimSpace(prompt), strings.TrimSpace(news)
}

type writer struct {
	Game
	*situation.Situation
	lines []Line
}

// Lines is all that there is to say of a situation. A mat that is drawn turns with
// the game, and a printed one does not.
func (l *Language) Lines(s *situation.Situation, drawn bool) []Line {
	w := writer{Game: Game{l, s.Mat.Game, s.Mat.Turned && !drawn}, Situation: s}
	if s.Code == situation.Starting {
		w.say(shown, "starting")
		return w.lines
	}
	w.news()
	if s.Request != nil {
		w.request()
		return w.lines
	}
	w.lesson()
	w.outcome()
	w.lobby()
	w.terms()
	w.turn()
	w.trouble()
	w.otherGames()
	w.clocks()
	return w.lines
}

// say adds a line. The game and the side to move need not be among its values.
func (w *writer) say(m manner, code string, values ...string) { w.sayAs(m, code, code, values...) }

// sayAs is say for a line that has another wording under the same code.
func (w *writer) sayAs(m manner, code, wording string, values ...string) {
	text := w.text(wording, values...)
	if g := w.Mat.Game; g != nil && strings.Contains(text, "{") {
		text = fill(text, "game", g.Title, "side", w.Side(w.Turn), "whose", w.Whose(w.Turn), "piece", w.Own(w.Turn))
	}
	if text != "" {
		w.lines = append(w.lines, Line{code, Capital(text), m})
	}
}

// count adds the line code-one or code-many, unless n is 0.
func (w *writer) count(m manner, code string, n int, values ...string) {
	if n == 1 {
		w.say(m, code+"-one", values...)
	} else if n > 1 {
		w.say(m, code+"-many", append(values, "n", strconv.Itoa(n))...)
	}
}

func (w *writer) ok() command.Verb { return w.Buttons[hw.OK].Press }

// news tells of the last move and the spin. A pass that took no button comes with
// the move before it.
func (w *writer) news() {
	if w.TakenBack > 0 || w.Code == situation.Return {
		w.say(manner{Detail: Terse, News: true, serial: w.TakenBack}, "taken-back")
	}
	if w.Mat.Game == nil || w.Code == situation.Return || w.Code == situation.Restore {
		return
	}
	last := max(len(w.Moves)-1, 0)
	if last > 0 && len(w.Moves[last].Legs) == 0 && !w.Mat.Game.Spins() {
		last--
	}
	if w.LastMoveIsOld {
		last = len(w.Moves)
	}
	for _, p := range w.Moves[last:] {
		switch {
		case w.Lesson != nil:
		case len(p.Legs) == 0:
			w.say(headline, "passed", "side", w.Side(p.Side))
		default:
			w.say(comment, "moved", "side", w.Side(p.Side), "move", w.Move(p))
		}
	}
	if n := len(w.Landings); n > 0 {
		w.say(comment, "shows", "side", strings.ToLower(w.Side(w.Landings[n-1].Side)))
	}
	if w.Led && len(w.Moves) == 0 && w.TakenBack == 0 {
		w.say(headline, "leads", "side", w.Side(w.Position.Turn()))
	}
	if w.JustTaken {
		w.say(headline, "taken", "side", w.Side(w.Match.Owner), "cube", strconv.Itoa(w.Match.Cube))
	}
	if ending := w.Code == situation.GiveUp || w.Code == situation.Offered; w.Spin != (engine.Spin{}) && !ending { // then Turn is not who spun
		code := "spun"
		if w.ForLead {
			code = either(w.Match.Length > 0, "spun-equal", "spun-for-lead")
		}
		w.say(headline.after(arrows), code, "first", strconv.Itoa(w.Spin[0]), "second", strconv.Itoa(w.Spin[1]), "total", strconv.Itoa(w.Spin[0]+w.Spin[1]))
	}
	if e := w.Ending; e.Winner != "" {
		code := map[string]string{stored.Draw: "drawn", stored.Unfinished: "unfinished"}[e.Winner]
		w.say(needed, cmp.Or(code, "won"), "side", w.sideNamed(e.Winner), "how", w.how(e.How))
	}
}

// lesson keeps the topic up for as long as its move is being made.
func (w *writer) lesson() {
	switch l := w.Lesson; {
	case l == nil:
	case w.Code == situation.LessonSetUp:
		w.say(needed, "lesson-begins")
		w.putRight(needed.after(glance))
	case w.Code == situation.LessonDone:
		w.say(needed, "lesson-done")
	case w.Reason == "":
		w.say(needed, "lesson-"+l.Topic)
	}
}

func (w *writer) turn() {
	move := func() string { return w.Move(w.Play) }
	switch passes := len(w.Play.Legs) == 0; w.Code {
	case situation.BoardSilent, situation.LetGo:
		w.say(reply, string(w.Code))
	case situation.GiveUp, situation.Offered:
		w.choice()
	case situation.Doubled:
		w.say(needed, "doubled", "other", w.Side(1-w.Turn), "cube", strconv.Itoa(2*w.Match.Cube))
		if w.ok() == command.Take {
			w.say(needed, "take-or-drop", "points", w.points(w.Match.Cube))
		}
	case situation.Lead:
		w.say(shown, either(w.Match.Length > 0, "opening-spin", "lead"))
		if w.ok() == command.Spin {
			w.say(shown, "press-to-spin")
		}
	case situation.SpinDue:
		w.spinDue()
	case situation.Paused:
		w.say(reply, either(len(w.Clocks) > 0, "paused-clocks", "paused"))
	case situation.Restore:
		w.say(needed.after(glance), "restore")
		w.putRight(helpful.after(pause))
	case situation.Thinking:
		w.say(helpful.after(hesitate), "thinking")
	case situation.ComputerMove, situation.LessonMove:
		if passes {
			w.say(shown, "computer-passes")
			break
		}
		if w.Lesson != nil {
			w.say(helpful.after(hesitate), "lesson-play", "move", move())
		} else {
			w.say(needed, "computer-move", "move", move())
		}
		if w.Mat.Game.Spins() && (w.Lesson == nil || w.Lesson.Step < w.Lesson.Steps) { // a win takes none
			w.say(shown, "then-ok")
		}
	case situation.Hint:
		if w.say(needed, either(passes, "must-pass", "hint"), "move", move()); w.Whole && !passes {
			w.say(shown, "then-ok")
		}
	case situation.Move:
		if w.Mat.Game.Spins() {
			w.say(shown, "to-play", "arrows", w.list("and", w.arrowsLeft()))
		} else {
			w.toMove(helpful.after(hesitate))
		}
	case situation.Land:
		w.land()
	case situation.JumpOn:
		w.say(needed.after(pause), "jump-goes-on")
	case situation.StopOrJump:
		if w.say(needed.after(pause), "stop-or-jump"); len(w.Costly) > 0 {
			w.say(needed.after(pause), "stop-costs")
		}
	case situation.EndTurn:
		switch {
		case w.ButtonsRest:
		case w.Play.Move == situation.TakeBack:
			w.say(needed.after(pause), "question-back")
			w.say(needed.after(pause), "end-turn")
		case passes:
			w.say(needed.after(glance), "must-pass")
		default:
			w.say(shown, "end-turn-with", "move", move())
			choresAreDue := slices.ContainsFunc(w.Now(), func(c situation.Carry) bool { return c.Why != situation.PlayIt && c.Why != situation.MaySendBack })
			w.say(either(choresAreDue, shown, helpful.after(pause)), "end-turn")
		}
	case situation.Question:
		if w.Play.Move == situation.NoMove || w.Play.Move == situation.TakeBack {
			w.say(reply, "question-"+w.Play.Move)
		} else {
			w.say(reply, "question", "move", move())
		}
		w.say(needed, "answer")
	case situation.Return:
		w.putRight(helpful.after(pause))
	case situation.Chores:
		w.putRight(needed.after(pause))
	}
}

// land says where the piece in the hand may go. A hint's blink covers the green light on its cell.
func (w *writer) land() {
	switch {
	case len(w.MayLand)+len(w.Costly) > 0:
		w.say(helpful.after(hesitate), "land")
	case len(w.Cells.Place()) > 0 && w.Carries[0].Why == situation.PlayIt:
		w.sayAs(helpful.after(hesitate), "land", "place-one", w.valuesOf(w.Carries[0])...)
	}
	if len(w.Costly) > 0 {
		w.say(helpful.after(glance), "land-costly")
	}
}

// toMove does not ask a side to enter a piece if it has none left.
func (w *writer) toMove(m manner) {
	hasReserve := w.Position == nil || slices.ContainsFunc(w.Position.Pieces(), func(p engine.Piece) bool { return p.Spot == engine.Off && p.Side == w.Turn })
	w.sayAs(m, "to-move", either(hasReserve || w.text("to-move-all-in") == "", "to-move", "to-move-all-in"))
}

func (w *writer) spinDue() {
	switch m := helpful.after(pause); {
	case w.ButtonsRest:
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

// trouble names the rule that is broken, the chores, and what is taken on trust.
func (w *writer) trouble() {
	switch w.Code {
	case situation.WrongPiece:
		w.say(reply.after(glance), string(w.Reason))
		w.instead(reply.after(glance))
	case situation.Mismatch, situation.ArrowLeft:
		w.lines = append(w.lines, w.refusal())
		w.putRight(either(len(w.Carries) == 1 && w.Reason != situation.Disturbed, mending, helpful.after(glance)))
		w.instead(mending)
	}
	w.chores()
	if len(w.Unfelt) > 0 {
		w.say(helpful.after(pause), "unfelt")
	}
	// A piece that broke a rule on its way from one cell to another is no sensor's fault.
	doubted := slices.Contains([]situation.Code{situation.Incomplete, situation.ClearBoard, situation.Return, situation.Restore, situation.Mismatch}, w.Code)
	switch {
	case w.Buttons[hw.OK].Hold != command.Vouch || !doubted:
	case len(w.Carries) == 1 && len(w.Cells.Place()) == 0:
		w.say(helpful.after(2*hesitate), "may-vouch-empty")
	case w.Reason == "" || w.Reason == situation.Disturbed || len(w.Lift()) == 0:
		w.say(helpful.after(2*hesitate), "may-vouch")
	}
}

// refusal has its reason as its code, even where the catalogue lacks that.
func (w *writer) refusal() Line {
	line := writer{Game: w.Game, Situation: w.Situation}
	line.say(reply, string(w.Reason))
	line.say(reply, string(situation.Unreachable))
	return Line{string(w.Reason), line.lines[0].Text, reply}
}

func (w *writer) instead(m manner) {
	if w.count(m, "may-move", len(w.MayMove)); len(w.MayLand) > 0 && len(w.Carries) == 0 {
		w.say(m, "may-enter")
	}
}

func either[T any](test bool, yes, no T) T {
	if test {
		return yes
	}
	return no
}
