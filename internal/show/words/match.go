package words

import (
	"strconv"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/houserules"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// warnings are the times left at which a clock is remarked on, least first.
var warnings = []time.Duration{10 * time.Second, 30 * time.Second, time.Minute}

// counted is the text of code-one or code-many.
func (n Game) counted(code string, count int) string {
	return n.text(code+either(count == 1, "-one", "-many"), "n", strconv.Itoa(count))
}

func (n Game) points(count int) string { return n.counted("points", count) }

func (n Game) time(d time.Duration) string {
	if d%time.Minute == 0 {
		return n.counted("minutes", int(d/time.Minute))
	}
	return n.counted("seconds", int(d/time.Second))
}

func (n Game) scoreValues(m engine.Match) []string {
	return []string{
		"first", n.Side(0), "first-score", strconv.Itoa(m.Score[0]),
		"second", n.Side(1), "second-score", strconv.Itoa(m.Score[1]),
		"length", strconv.Itoa(m.Length),
	}
}

// Score says how a match stands.
func (n Game) Score(m engine.Match) string { return n.text("score", n.scoreValues(m)...) }

// Cube says where the cube is.
func (n Game) Cube(m engine.Match) string {
	switch {
	case m.Crawford:
		return n.text("crawford")
	case m.Owner == engine.Nobody:
		return n.text("cube-middle")
	}
	return n.text("cube-held", "side", n.Side(m.Owner), "cube", strconv.Itoa(m.Cube))
}

// outcome tells what a game has done to its match.
func (w *writer) outcome() {
	leftWithItsGame := w.Ending.Winner == stored.Unfinished && w.Match.Length > 0
	if w.LeftMatch || leftWithItsGame {
		w.say(majorNews, "match-left")
	}
	if w.Ending.Points == 0 {
		return
	}
	w.say(essential, "worth", "points", w.points(w.Ending.Points))
	w.say(essential, "score", w.scoreValues(w.Match)...)
	if winner, won := w.Match.Winner(); won {
		w.say(essential, "match-won", "side", w.Side(winner))
	}
}

// matchAndRules tells the score and the house rules of the next game.
func (w *writer) matchAndRules() {
	if w.Code == situation.Parked && w.Match.Length > 0 {
		w.say(pageOnly, "score", w.scoreValues(w.Match)...)
	}
	if w.Code == situation.Ready || w.Code == situation.Preview {
		if w.Match.Length > 0 {
			w.say(essential.after(shortWait), "score", w.scoreValues(w.Match)...)
		}
		if w.Match.Crawford {
			w.say(essential.after(shortWait), "crawford")
		}
		w.rules(w.Game, w.Start, w.Situation.Rules)
	}
	if m := w.WaitingMatch; m.Game != nil && (w.Code == situation.Result || w.Code == situation.Idle) {
		if w.Code == situation.Idle {
			w.say(pageOnly, "score", w.In(m.Game).WithPlayers(m.Names).scoreValues(m.Match)...)
		}
		w.say(helpful.after(mediumWait), "match-waits", "game", m.Game.Title)
	}
}

// rules tells of any clocks, and of a strict game.
func (w *writer) rules(names Game, start engine.Position, r houserules.Rules) {
	if c := r.Clock; c.Time > 0 {
		times := w.text("times-equal", "time", w.time(c.Time))
		if sides := houserules.Seated(names.Game, start); c.SecondTime > 0 {
			times = w.text("times-unequal", "first", names.Side(sides[0]), "time", w.time(c.Time), "second", names.Side(sides[1]), "other", w.time(c.SecondTime))
		}
		if c.PerPoint {
			times = w.text("times-per-point", "times", times)
		}
		code := either(c.Increment > 0, "with-increment", either(c.Delay > 0, "with-delay", "with-clock"))
		w.say(essential.after(shortWait), code, "times", times, "extra", w.time(c.Increment+c.Delay))
	}
	if r.Strict {
		w.say(essential.after(shortWait), "with-strict")
	}
}

// request tells what a phone asks for. It leaves the names out, so that a phone cannot make the table say what it likes.
func (w *writer) request() {
	c := w.Request
	if c.Join {
		w.say(reply, "proposed-join")
	} else {
		w.requestedGame(c)
	}
	if w.InPlay && !c.ShowLinks {
		w.say(reply, "proposed-parks")
		w.givesWay(reply)
	}
	if !w.ButtonsRest {
		w.say(reply, "accept-or-refuse")
	}
}

func (w *writer) requestedGame(c *command.Choices) {
	code := "proposed"
	switch {
	case c.Lesson:
		code = "proposed-lesson"
	case c.ShowLinks:
		code = "proposed-links"
	case c.Resume && c.Invitation != "":
		code = "proposed-by-far"
	case c.Resume:
		code = "proposed-parked"
	case c.Position != nil:
		code = "proposed-problem"
	}
	w.say(reply, code, "game", c.Game.Title)
	if c.Rules.Match > 0 {
		w.say(pageOnly, "proposed-match", "length", strconv.Itoa(c.Rules.Match))
	}
	if c.Level > 0 {
		w.say(pageOnly, "opponent", "level", strconv.Itoa(c.Level))
	}
	if c.Far {
		w.say(reply, "proposed-far")
	}
	w.rules(w.In(c.Game), c.Start(), c.Rules)
}

// choice tells of the way to end the game that is showing, or has been offered.
func (w *writer) choice() {
	worth := ""
	if w.Match.Length > 0 {
		worth = w.text("worth-" + strconv.Itoa(w.Choice.Worth))
	}
	switch verb := string(w.Choice.Verb); {
	case w.Code == situation.Offered:
		sides := houserules.Seated(w.Mat.Game, w.Start)
		offerer := either(w.Turn == sides[0], sides[1], sides[0])
		w.say(reply, "offered-"+verb, "worth", worth, "other", w.Side(offerer))
	case w.Choice.Verb == command.OfferDraw:
		w.say(reply, "choose-draw")
	case w.Choice.Verb != command.GiveUp:
		w.say(reply, "choose-"+verb, "worth", worth)
	default:
		code := either(w.Buttons[hw.Next].Press == command.NextEnding, "give-up-or-other", "give-up")
		w.sayAs(reply, code, code+either(w.Match.Length > 0, "-match", ""))
	}
}

// clocks warns whoever is short of time. A warning holds only briefly, so that it is
// not said again in every turn.
func (w *writer) clocks() {
	for _, c := range w.Clocks {
		for _, limit := range warnings {
			hasJustPassed := limit-3*time.Second < c.Left && c.Left <= limit
			if c.Running && limit < c.Of && hasJustPassed {
				w.say(majorNews, "time-short", "side", w.Side(c.Side), "time", w.time(limit))
			}
		}
	}
}
