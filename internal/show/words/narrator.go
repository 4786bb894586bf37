package words

import (
	"slices"
	"time"

	"parlour/internal/play/situation"
)

// Narrator chooses what to say aloud as situations follow each other. A line is said
// once it has held for its wait, and not again in the same turn.
type Narrator struct {
	Language *Language
	OnScreen bool // the players see the mat on a screen; see Lines

	waiting []waiting
	said    []Line // in this turn
	turn    turn
	current []Utterance
	count   int

	resultAt      time.Duration // when the last result came up
	resultIsStale bool          // something else has shown since
}

// Utterance is a line that has been said, and still holds.
type Utterance struct {
	Line
	Number int // counts them from 1
}

type waiting struct {
	Line
	due time.Duration
}

// turn is what must change for lines to be said again.
type turn struct {
	moves  int
	spunAt time.Duration
	inPlay bool
	lesson bool
}

// Follow takes note of a situation. Call Due next.
func (n *Narrator) Follow(now time.Duration, s *situation.Situation) {
	lines := slices.DeleteFunc(n.Language.Lines(s, n.OnScreen), func(l Line) bool { return l.Detail == unspoken })
	lines = n.withoutEchoes(lines, s)
	gone := func(l Line) bool { return !slices.Contains(lines, l) }
	if t := (turn{len(s.Moves), s.SpunAt, s.InPlay, s.Lesson != nil}); t != n.turn {
		// A spin can be the same as the one before it.
		respun := func(l Line) bool { return t.spunAt != n.turn.spunAt && l.Wait == spinWait }
		n.said = slices.DeleteFunc(n.said, func(l Line) bool { return gone(l) || respun(l) })
		n.turn = t
	}
	n.said = slices.DeleteFunc(n.said, func(l Line) bool { return l.Again && gone(l) })
	n.current = slices.DeleteFunc(slices.Clone(n.current), func(u Utterance) bool { return gone(u.Line) || !slices.Contains(n.said, u.Line) })

	var next []waiting
	for _, l := range lines {
		if i := slices.IndexFunc(n.waiting, func(w waiting) bool { return w.Line == l }); i >= 0 {
			next = append(next, n.waiting[i])
		} else if !slices.Contains(n.said, l) {
			next = append(next, waiting{l, now + l.Wait})
		}
	}
	n.waiting = next
}

// withoutEchoes leaves out what has been said of a result that comes up again, as it does
// when its pieces are moved and something else shows for a while.
func (n *Narrator) withoutEchoes(lines []Line, s *situation.Situation) []Line {
	if s.Code != situation.Result {
		n.resultIsStale = true
		return lines
	}
	if s.Ending.At != n.resultAt {
		n.resultAt, n.resultIsStale = s.Ending.At, false
	}
	if n.resultIsStale {
		return slices.DeleteFunc(lines, func(l Line) bool { return !l.Again })
	}
	return lines
}

// Due returns the next line to be said now, if there is one.
func (n *Narrator) Due(now time.Duration) (Line, bool) {
	i := slices.IndexFunc(n.waiting, func(w waiting) bool { return w.due <= now })
	if i < 0 {
		return Line{}, false
	}
	l := n.waiting[i].Line
	n.count++
	n.waiting, n.said = slices.Delete(n.waiting, i, i+1), append(n.said, l)
	n.current = append(slices.Clip(n.current), Utterance{l, n.count})
	return l, true
}

// Current lists the lines that have been said and still hold, in that order. A voice
// that has fallen behind need say no others. The list is never changed once made.
func (n *Narrator) Current() []Utterance { return n.current }
