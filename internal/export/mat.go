package export

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlour/engine"
	"parlour/internal/stored"
)

// matPoints turns a move's notation into the numbers of a .mat file.
var matPoints = strings.NewReplacer("bar", "25", "off", "0", "pass", "")

// encodeMat writes a Jellyfish match file, which gives each side a column. It is
// a match to one point, because there the cube and gammons do not count.
func encodeMat(id int, m *stored.Game) ([]byte, error) {
	usual := m.Game.Starts[0].(engine.Spinner)
	if m.Start != usual.Lead(m.Start.Turn()) {
		return nil, errors.New("a .mat file cannot hold a game that began from a position of its own: choose json")
	}
	text := fmt.Appendf(nil, "; [Event \"Parlour game %d\"]\n; [EventDate %q]\n\n 1 point match\n\n Game 1\n", id, m.Date.Format("2006.01.02"))
	row := func(number string, columns ...string) {
		columns = append(columns, "")
		line := fmt.Sprintf("%4s %-32s %s", number, columns[0], columns[1])
		text = append(text, strings.TrimRight(line, " ")+"\n"...)
	}
	text = fmt.Appendf(text, " %-36s %s : 0\n", player(m, 0)+" : 0", player(m, 1))

	turns := make([]string, m.Start.Turn()) // the left is empty if the right begins
	for n := range m.Moves {
		spin := m.Spin(n)
		turns = append(turns, fmt.Sprintf("%d%d: %s", max(spin[0], spin[1]), min(spin[0], spin[1]), matPoints.Replace(m.Notate(n))))
	}
	number := 0
	for pair := range slices.Chunk(turns, 2) {
		number++
		row(fmt.Sprint(number, ")"), pair...)
	}
	if side := winner(m); side != engine.Nobody {
		row("", append(make([]string, side), " Wins 1 point")...)
	}
	return text, nil
}
