package stored

import (
	"errors"
	"fmt"
	"strconv"

	"parlour/engine"
	"parlour/internal/play/houserules"
)

// Double is an offer of the cube.
type Double struct {
	Before int // the index of the move whose spin it came before
	Taken  bool
}

// MatchAt is the match as it stood for the move with index n.
func (g *Game) MatchAt(n int) engine.Match {
	m := g.MatchAtStart
	for _, d := range g.Doubles {
		if d.Taken && d.Before <= n {
			m = m.Doubled(g.At(d.Before).Turn())
		}
	}
	return m
}

// Match is the match as it stands, but for this game's points.
func (g *Game) Match() engine.Match { return g.MatchAt(len(g.Moves)) }

// Doubled reports whether a double has been offered and not taken.
func (g *Game) Doubled() bool { return len(g.Doubles) > 0 && !g.Doubles[len(g.Doubles)-1].Taken }

// MayDouble reports whether the side to move may double. He may only before his spin, and whoever
// wins the opening spin has had his.
func (g *Game) MayDouble() bool {
	n := len(g.Moves)
	if !g.Led || g.Over() || g.Doubled() {
		return false
	}
	wonTheOpeningSpin := n == 0 && len(g.Leads) > 0
	hasYetToSpin := len(g.Spins) == n && !wonTheOpeningSpin
	return hasYetToSpin && g.Match().MayDouble(g.Position().Turn())
}

// Outcome is the match once this game's points are counted.
func (g *Game) Outcome() engine.Match {
	if winner, err := g.side(g.Winner); err == nil && g.MatchAtStart.Length > 0 {
		return g.MatchAtStart.After(winner, g.Points)
	}
	return g.Match()
}

// MatchGoesOn reports whether the game is over, and its match waits for another.
func (g *Game) MatchGoesOn() bool {
	_, won := g.Outcome().Winner()
	scoredInAMatch := g.Points > 0 && g.MatchAtStart.Length > 0
	return scoredInAMatch && !won && !g.MatchLeft
}

// Question puts the position before the move with index n to the computer.
func (g *Game) Question(n, level int, seed uint64) engine.Question {
	before := engine.History{Game: g.Game, Start: g.Start, Moves: g.Moves[:n]}
	q := before.Ask(g.Spin(n), level, seed)
	q.Match, q.Strips = g.MatchAt(n), g.Rules.Patterns()
	return q
}

// MatchRecord makes the game part of a match. Its games are numbered from 1.
func MatchRecord(number int, m engine.Match) string {
	fields := []string{"match"}
	for _, n := range []int{number, m.Length, m.Score[0], m.Score[1], m.Cube, int(m.Owner) + 1} {
		fields = append(fields, strconv.Itoa(n))
	}
	if m.Crawford {
		fields = append(fields, "crawford")
	}
	return join(fields...)
}

func (g *Game) match(fields []string) error {
	n, err := numbers(fields[:6], 1<<15)
	if err != nil {
		return err
	}
	number, owner := n[0], n[5] // the owner is one more than his side, so that Nobody is 0
	m := engine.Match{Length: n[1], Score: [2]int{n[2], n[3]}, Cube: n[4], Owner: engine.Side(owner - 1)}
	m.Crawford = len(fields) > 6 && fields[6] == "crawford"

	_, hasMatches := g.Start.(engine.Staked)
	isDue := hasMatches && len(g.Moves) == 0
	scoreIsValid := m.Length <= houserules.MaxMatch && max(m.Score[0], m.Score[1]) < m.Length
	cubeIsValid := m.Cube >= 1 && owner <= 2
	if !isDue || !scoreIsValid || !cubeIsValid {
		return errors.New("there can be no such match")
	}
	g.Number, g.MatchAtStart = number, m
	return nil
}

func numbers(fields []string, most int) ([]int, error) {
	list := make([]int, len(fields))
	for i, field := range fields {
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 || n > most {
			return nil, fmt.Errorf("%.20q is not a number from 0 to %d", field, most)
		}
		list[i] = n
	}
	return list, nil
}

func (g *Game) double([]string) error {
	if !g.MayDouble() {
		return errors.New("nobody may double now")
	}
	g.playOn()
	g.Doubles = append(g.Doubles, Double{Before: len(g.Moves)})
	return nil
}

func (g *Game) take([]string) error {
	if !g.Doubled() {
		return errors.New("no double is on offer")
	}
	g.Doubles[len(g.Doubles)-1].Taken = true
	return nil
}

// FixedMoves counts the moves that a double has put beyond taking back.
func (g *Game) FixedMoves() int {
	if len(g.Doubles) == 0 {
		return 0
	}
	return g.Doubles[len(g.Doubles)-1].Before
}
