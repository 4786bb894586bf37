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

// Match returns all the games of the match that game id in dir belongs to, in order, or else the game alone. An
// earlier game that began from a position of its own is left out. Read returns the game with a number, or nil.
func Match(dir string, id int, g *stored.Game, read func(id int) *stored.Game) []*stored.Game {
	return slices.Concat(earlierGames(dir, id, g, read), []*stored.Game{g}, laterGames(dir, id, g, read))
}

// earlierGames follows a match back from game g, whose number is id. It returns the games before g, in order.
func earlierGames(dir string, id int, g *stored.Game, read func(id int) *stored.Game) (games []*stored.Game) {
	for g.Number > 1 {
		candidates := journal.Before(dir, id)
		i := slices.IndexFunc(candidates, func(id int) bool { return follows(read(id), g) })
		if i < 0 {
			break
		}
		id = candidates[i]
		g = read(id)
		if g == nil || !beganAsUsual(g) {
			break
		}
		games = slices.Insert(games, 0, g)
	}
	return games
}

// laterGames follows a match on from game g, whose number is id. It returns the games after g, in order.
func laterGames(dir string, id int, g *stored.Game, read func(id int) *stored.Game) (games []*stored.Game) {
	for g.MatchGoesOn() {
		id = journal.After(dir, id)
		next := read(id)
		if !follows(g, next) {
			break
		}
		games = append(games, next)
		g = next
	}
	return games
}

// follows reports whether one game is the next of another's match. Either may be nil.
func follows(before, after *stored.Game) bool {
	if before == nil || after == nil {
		return false
	}
	return before.Number > 0 && after.Number == before.Number+1 && after.MatchAtStart == before.Outcome()
}

// beganAsUsual reports whether a game of Backgammon began from the usual position, with the cube not yet doubled.
func beganAsUsual(g *stored.Game) bool {
	return g.Start == g.Game.Starts[0].(engine.Spinner).Lead(g.Start.Turn()) && g.MatchAtStart.Cube <= 1
}

// encodeMat writes a Jellyfish match file, which gives each side a column. A single game
// is a match to one point, because there the cube and gammons do not count.
func encodeMat(id int, _ *stored.Game, match []*stored.Game) ([]byte, error) {
	first := match[0]
	if !beganAsUsual(first) {
		return nil, errors.New("a .mat file cannot hold a game that began from a position of its own: choose json")
	}
	text := fmt.Appendf(nil, "; [Event \"Parlour game %d\"]\n; [EventDate %q]\n\n %d point match\n",
		id, first.Date.Format("2006.01.02"), max(first.MatchAtStart.Length, 1))
	for n, g := range match {
		text = append(fmt.Appendf(text, "\n Game %d\n", n+1), matGame(g, first)...)
	}
	return text, nil
}

// matSpin writes a spin with its higher number first, as in "31:".
func matSpin(s engine.Spin) string { return fmt.Sprintf("%d%d:", max(s[0], s[1]), min(s[0], s[1])) }

// matGame writes one game: the players and their scores, and then numbered rows with a column for each side. It names
// the players as the match's first game does, since a .mat file has only one pair of them.
func matGame(g, first *stored.Game) (text []byte) {
	row := func(number string, columns ...string) {
		columns = append(columns, "") // the right may be missing
		line := fmt.Sprintf("%4s %-32s %s", number, columns[0], columns[1])
		text = append(text, strings.TrimRight(line, " ")+"\n"...)
	}
	score := func(s engine.Side) string {
		return fmt.Sprint(matName.Replace(player(first, s)), " : ", g.MatchAtStart.Score[s])
	}
	text = fmt.Appendf(text, " %-36s %s\n", score(0), score(1))

	const left, right = engine.Side(0), engine.Side(1)
	wins := " Wins 1 point"
	if g.Points > 1 {
		wins = fmt.Sprintf(" Wins %d points", g.Points)
	}
	entries := matEntries(g)
	// The win shares the last row if its column is free there. Otherwise GNU Backgammon would count a drop twice.
	sharesRow := winner(g) == right && len(entries)%2 == 1
	if sharesRow {
		entries = append(entries, wins)
	}
	number := 0
	for pair := range slices.Chunk(entries, 2) {
		number++
		row(fmt.Sprint(number, ")"), pair...)
	}
	switch {
	case winner(g) == left:
		row("", wins)
	case winner(g) == right && !sharesRow:
		row("", "", wins)
	}
	return text
}

// matEntries lists a game's plays, doubles and answers. They belong to the left and the right column by turns.
func matEntries(g *stored.Game) []string {
	entries := make([]string, g.Start.Turn()) // if side 1 begins, the left column's first entry is empty
	for n := range g.Moves {
		entries = append(entries, matDoubles(g, n)...)
		entries = append(entries, matSpin(g.Spin(n))+" "+matPoints.Replace(g.Notate(n)))
	}
	entries = append(entries, matDoubles(g, len(g.Moves))...)

	// GNU Backgammon drops a game that has no spin, and its points with it. So a game that was won before its first
	// move shows its opening spin, or the smallest if it had none.
	if len(g.Moves) == 0 && len(g.Doubles) == 0 && winner(g) != engine.Nobody {
		entries = append(entries, matSpin(cmp.Or(g.Spin(0), engine.Spin{2, 1})))
	}
	return entries
}

// matDoubles lists any double that came before the move with index n, with its answer. A double that was never
// answered, because the game ended in some other way, is left out.
func matDoubles(g *stored.Game, n int) (entries []string) {
	for _, d := range g.Doubles {
		if d.Before != n {
			continue
		}
		cube := g.MatchAt(n).Cube // already doubled, if it was taken
		dropped := g.Points == cube && winner(g) == g.At(n).Turn()
		switch {
		case d.Taken:
			entries = append(entries, fmt.Sprint(" Doubles => ", cube), " Takes")
		case dropped:
			entries = append(entries, fmt.Sprint(" Doubles => ", 2*cube), " Drops")
		}
	}
	return entries
}
