package words

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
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
	unspoken Detail = iota // the line is only for the pages
	Terse                  // any voice says it
	Full                   // only a voice that is set to say everything does
)

// The usual manners.
var (
	pageOnly  = manner{}
	essential = manner{Detail: Terse}
	helpful   = manner{Detail: Full}
	reply     = manner{Detail: Terse, Again: true} // it answers something that somebody has just done
	remedy    = manner{Detail: Full, Again: true}  // it says how to put that right
	majorNews = manner{Detail: Terse, News: true}
	minorNews = manner{Detail: Full, News: true}
)

// The waits. Hands that know the game do most things before they need be told.
const (
	shortWait  = 250 * time.Millisecond // longer than a magnet's flicker
	mediumWait = 1500 * time.Millisecond
	longWait   = 4 * time.Second
	spinWait   = leds.SpinTime - shortWait // until the arrows have all but stopped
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

// writer collects the lines for one situation.
type writer struct {
	Game
	*situation.Situation
	lines []Line
}

// Lines is all that there is to say of a situation. A game may be played from either end.
// On a screen the mat turns round with it, but a printed mat does not, so places are named differently.
func (l *Language) Lines(s *situation.Situation, onScreen bool) []Line {
	w := writer{Game: Game{Language: l, Game: s.Mat.Game, Turned: s.Mat.Turned && !onScreen}, Situation: s}
	return w.write()
}

// PageLines is like Lines on a screen, but calls the players by their names.
func (l *Language) PageLines(s *situation.Situation) []Line {
	w := writer{Game: l.In(s.Mat.Game).WithPlayers(s.Names), Situation: s}
	return w.write()
}

func (w *writer) write() []Line {
	s := w.Situation
	if s.Code == situation.Starting {
		w.say(pageOnly, "starting")
		return w.lines
	}
	w.news()
	if s.Request != nil {
		w.request()
		return w.lines
	}
	if s.Code == situation.JoinsHost {
		w.joining()
		return w.lines
	}
	w.lesson()
	w.outcome()
	w.lobby()
	w.matchAndRules()
	w.turn()
	w.farGame()
	w.trouble()
	w.otherGames()
	w.clocks()
	return w.lines
}

// say adds a line, unless the catalogue has no text for its code. Values are pairs, as for Text. It
// fills in {game}, and the {side}, {whose} and {piece} of the side to move, if they are not given.
func (w *writer) say(m manner, code string, values ...string) { w.sayAs(m, code, code, values...) }

// sayAs is say for a line that has another wording under the same code.
func (w *writer) sayAs(m manner, code, wording string, values ...string) {
	pattern := w.text(wording)
	text := fill(pattern, values...)
	if g := w.Mat.Game; g != nil && strings.Contains(text, "{") {
		usual := []string{"game", g.Title, "side", w.Side(w.Turn), "whose", w.Whose(w.Turn), "piece", w.Own(w.Turn)}
		text = fill(pattern, slices.Concat(values, usual)...)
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

func either[T any](test bool, yes, no T) T {
	if test {
		return yes
	}
	return no
}
