package export

import (
	"fmt"
	"strings"

	"parlour/engine"
	"parlour/internal/play/stored"
)

// pdnText has the only two escapes of a tag.
var pdnText = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// encodePDN writes Portable Draughts Notation.
func encodePDN(id int, m *stored.Game, _ []*stored.Game) ([]byte, error) {
	var text []byte
	tag := func(name, value string) { text = fmt.Appendf(text, "[%s \"%s\"]\n", name, pdnText.Replace(value)) }
	black := m.Game.Starts[0].Turn()
	result := pdnResult(m, black)

	tag("Event", fmt.Sprint("Parlour game ", id))
	tag("Date", m.Date.Format("2006.01.02"))
	tag("Black", player(m, black))
	tag("White", player(m, 1-black))
	tag("Result", result)
	tag("GameType", "21")                                                    // English draughts
	if c := m.Rules.Clock; c.Time > 0 && c.Delay == 0 && c.SecondTime == 0 { // the tag has no delay, and one time
		tag("TimeControl", strings.TrimSuffix(fmt.Sprintf("%.0f+%.0f", c.Time.Seconds(), c.Increment.Seconds()), "+0"))
	}
	if m.Start.String() != m.Game.Starts[0].String() {
		tag("SetUp", "1")
		tag("FEN", m.Start.String())
	}

	var words []string
	number := 0
	for n := range m.Moves {
		switch {
		case m.At(n).Turn() == black:
			number++
			words = append(words, fmt.Sprintf("%d. %s", number, m.Notate(n)))
		case n == 0:
			number++
			words = append(words, "1... "+m.Notate(n))
		default:
			words = append(words, m.Notate(n))
		}
	}
	if m.Over() {
		words = append(words, "{"+strings.ReplaceAll(m.Reason(), "}", ")")+"}")
	}
	return fmt.Appendf(text, "\n%s\n\n", wrap(append(words, result), 79)), nil
}

// pdnResult puts Black's score first, as the collections of English draughts do.
func pdnResult(m *stored.Game, black engine.Side) string {
	switch {
	case m.Winner == stored.Draw:
		return "1/2-1/2"
	case winner(m) == engine.Nobody:
		return "*"
	case winner(m) == black:
		return "1-0"
	}
	return "0-1"
}

func wrap(words []string, width int) string {
	lines := []string{words[0]}
	for _, word := range words[1:] {
		if last := &lines[len(lines)-1]; len(*last)+1+len(word) <= width {
			*last += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
