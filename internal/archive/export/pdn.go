package export

import (
	"fmt"
	"strings"

	"parlour/engine"
	"parlour/internal/play/stored"
)

// pdnEscaper escapes a tag's value. PDN has only these two escapes.
var pdnEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// encodePDN writes Portable Draughts Notation.
func encodePDN(id int, g *stored.Game, _ []*stored.Game) ([]byte, error) {
	var text []byte
	tag := func(name, value string) { text = fmt.Appendf(text, "[%s \"%s\"]\n", name, pdnEscaper.Replace(value)) }
	black := g.Game.Starts[0].Turn()
	result := pdnResult(g, black)

	tag("Event", fmt.Sprint("Parlour game ", id))
	tag("Date", g.Date.Format("2006.01.02"))
	tag("Black", player(g, black))
	tag("White", player(g, 1-black))
	tag("Result", result)
	tag("GameType", "21") // English draughts
	// The tag cannot express a delay, or a different time for each side.
	if c := g.Rules.Clock; c.Time > 0 && c.Delay == 0 && c.SecondTime == 0 {
		tag("TimeControl", strings.TrimSuffix(fmt.Sprintf("%.0f+%.0f", c.Time.Seconds(), c.Increment.Seconds()), "+0"))
	}
	if g.Start.String() != g.Game.Starts[0].String() {
		tag("SetUp", "1")
		tag("FEN", g.Start.String())
	}
	const lineWidth = 79
	return fmt.Appendf(text, "\n%s\n\n", wrap(append(pdnMoves(g, black), result), lineWidth)), nil
}

// pdnMoves lists the moves, numbered in pairs, and then any ending as a comment. No line may break within an item.
func pdnMoves(g *stored.Game, black engine.Side) []string {
	var words []string
	number := 0
	for n := range g.Moves {
		switch {
		case g.At(n).Turn() == black:
			number++
			words = append(words, fmt.Sprintf("%d. %s", number, g.Notate(n)))
		case n == 0: // White begins
			number++
			words = append(words, "1... "+g.Notate(n))
		default:
			words = append(words, g.Notate(n))
		}
	}
	if g.Over() {
		words = append(words, "{"+strings.ReplaceAll(g.Reason(), "}", ")")+"}")
	}
	return words
}

// pdnResult puts Black's score first, as the collections of English draughts do.
func pdnResult(g *stored.Game, black engine.Side) string {
	switch {
	case g.Winner == stored.Draw:
		return "1/2-1/2"
	case winner(g) == engine.Nobody:
		return "*"
	case winner(g) == black:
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
