package export

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlour/engine"
	"parlour/internal/archive/journal"
	"parlour/internal/play/stored"
)

var (
	// matPoints turns a move's notation into the numbers of a .mat file.
	matPoints = strings.NewReplacer("bar", "25", "off", "0", "pass", "")

	// matName keeps a name from reading as a score or a comment.
	matName = strings.NewReplacer(":", " ", ";", ",", "#", " ")
)

// Match returns all the games of the match that a game in a folder belongs to, in order, or
// else the game alone. A problem that the match began with is left out. Read gives the game
// with a number, or nil.
func Match(dir string, id int, m *stored.Game, read func(id int) *stored.Game) []*stored.Game {
	match := []*stored.Game{m}
	for first := id; match[0].Number > 1; {
		earlier := journal.Before(dir, first)
		i := slices.IndexFunc(earlier, func(id int) bool { return follows(read(id), match[0]) })
		if i < 0 {
			break
		}
		first = earlier[i]
		game := read(first)
		if game == nil || !fromTheStart(game) {
			break
		}
		match = slices.Insert(match, 0, game)
	}
	for last := id; m.MatchGoesOn(); {
		last = journal.After(dir, last)
		later := read(last)
		if !follows(m, later) {
			break
		}
		match, m = append(match, later), later
	}
	return match
}

// follows reports whether one game is the next of another's match. Either may be nil.
func follows(before, after *stored.Game) bool {
	if before == nil || after == nil {
		return false
	}
	return before.Number > 0 && after.Number == before.Number+1 && after.Opening == before.Outcome()
}

func fromTheStart(m *stored.Game) bool {
	return m.Start == m.Game.Starts[0].(engine.Spinner).Lead(m.Start.Turn()) && m.Opening.Cube <= 1
}

// encodeMat writes a Jellyfish match file, which gives each side a column. A single game
// is a match to one point, because there the cube and gammons do not count.
func encodeMat(id int, _ *stored.Game, match []*stored.Game) ([]byte, error) {
	first := match[0]
	if !fromTheStart(first) {
		return nil, errors.New("a .mat file cannot hold a game that began from a position of its own: choose json")
	}
	text := fmt.Appendf(nil, "; [Event \"Parlour game %d\"]\n; [EventDate %q]\n\n %d point match\n", id, first.Date.Format("2006.01.02"), max(first.Opening.Length, 1))
	for n, m := range match {
		text = append(fmt.Appendf(text, "\n Game %d\n", n+1), matGame(m, first)...)
	}
	return text, nil
}

func matSpin(s engine.Spin) string { return fmt.Sprintf("%d%d:", max(s[0], s[1]), min(s[0], s[1])) }

// matGame names the players as the first game does, since a .mat file has one pair of them.
func matGame(m, first *stored.Game) (text []byte) {
	row := func(number string, columns ...string) {
		columns = append(columns, "")
		line := fmt.Sprintf("%4s %-32s %s", number, columns[0], columns[1])
		text = append(text, strings.TrimRight(line, " ")+"\n"...)
	}
	score := func(s engine.Side) string {
		return fmt.Sprint(matName.Replace(player(first, s)), " : ", m.Opening.Score[s])
	}
	text = fmt.Appendf(text, " %-36s %s\n", score(0), score(1))

	turns := make([]string, m.Start.Turn()) // the left is empty if the right begins
	for n := range len(m.Moves) + 1 {
		for _, d := range m.Doubles {
			switch cube := m.MatchAt(n).Cube; {
			case d.Before != n:
			case d.Taken:
				turns = append(turns, fmt.Sprint(" Doubles => ", cube), " Takes")
			case m.Points == cube && winner(m) == m.At(n).Turn(): // else it was never answered
				turns = append(turns, fmt.Sprint(" Doubles => ", 2*cube), " Drops")
			}
		}
		switch {
		case n < len(m.Moves):
			turns = append(turns, matSpin(m.Spin(n))+" "+matPoints.Replace(m.Notate(n)))
		case n == 0 && winner(m) != engine.Nobody && len(m.Doubles) == 0:
			// GNU Backgammon drops a game that has no spin, and its points with it. One that was
			// resigned before any is given the smallest.
			turns = append(turns, matSpin(cmp.Or(m.Spin(0), engine.Spin{2, 1})))
		}
	}
	side, wins := winner(m), " Wins 1 point"
	if m.Points > 1 {
		wins = fmt.Sprintf(" Wins %d points", m.Points)
	}
	if side == 1 && len(turns)%2 == 1 { // on a line of its own, GNU Backgammon would count a drop twice
		turns, side = append(turns, wins), engine.Nobody
	}
	number := 0
	for pair := range slices.Chunk(turns, 2) {
		number++
		row(fmt.Sprint(number, ")"), pair...)
	}
	if side != engine.Nobody {
		row("", append(make([]string, side), wins)...)
	}
	return text
}
