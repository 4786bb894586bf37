package words

import (
	"cmp"
	"strconv"
	"strings"

	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// This file has the parts of the table's lines that a far player's page also tells. It has no Situation to go by.

// Points counts a match's points, as in "2 points".
func (n Game) Points(count int) string { return n.points(count) }

// Numbers lists some numbers, as in "3, 3 and 3".
func (n Game) Numbers(numbers []int) string {
	var texts []string
	for _, number := range numbers {
		texts = append(texts, strconv.Itoa(number))
	}
	return n.list("and", texts)
}

// Played tells of a move that has been made and, in Touché, of the colour on each of its landings.
func (n Game) Played(p situation.Play) string {
	if len(p.Legs) == 0 {
		return n.Sentence(n.Game, "passed", "side", n.Side(p.Side))
	}
	moved := n.Sentence(n.Game, "moved", "side", n.Side(p.Side), "move", n.Move(p))
	var colours []string
	for _, pawn := range p.Shown {
		colours = append(colours, strings.ToLower(n.ownName(pawn.Side)))
	}
	if colours == nil {
		return moved
	}
	return moved + " " + n.Sentence(n.Game, "shows", "side", n.list("then", colours))
}

// Ended tells who won a game and how and, in a match, for how many points.
func (n Game) Ended(winner string, how stored.Ending, points int) string {
	code := map[string]string{stored.Draw: "drawn", stored.Unfinished: "unfinished"}[winner]
	text := n.Sentence(n.Game, cmp.Or(code, "won"), "side", n.sideNamed(winner), "how", n.how(how))
	if points == 0 {
		return text
	}
	return text + " " + n.Sentence(n.Game, "worth", "points", n.points(points))
}
