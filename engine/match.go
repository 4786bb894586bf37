package engine

// Match is what one game of a match between two sides is played for. The zero Match
// is a single game, with no cube and no gammons.
type Match struct {
	Length   int    // the points that win the match
	Score    [2]int // before this game, by Side
	Crawford bool   // this is the game with no cube, after a side has come within a point
	Cube     int    // multiplies this game's points
	Owner    Side   // of the cube, or Nobody while it is in the middle
}

// NewMatch is the first game of a match.
func NewMatch(length int) Match { return Match{Length: length, Cube: 1, Owner: Nobody} }

// MayDouble reports whether a side may offer the cube before its spin. It may not if the cube is already high enough to
// win it the match.
func (m Match) MayDouble(s Side) bool {
	if m.Length <= 0 || m.Crawford { // a single game may have more sides than a Score
		return false
	}
	opponentOwnsCube := m.Owner == 1-s
	cubeWinsMatch := m.Score[s]+m.Cube >= m.Length
	return !opponentOwnsCube && !cubeWinsMatch
}

// Doubled is the match once a side's double has been taken.
func (m Match) Doubled(by Side) Match {
	m.Cube, m.Owner = 2*m.Cube, 1-by
	return m
}

// After is the next game, once a side has won some points in this one.
func (m Match) After(winner Side, points int) Match {
	next := NewMatch(m.Length)
	next.Score = m.Score
	next.Score[winner] += points
	// The Crawford game follows the first time that either side comes within a point.
	matchPoint := m.Length - 1
	next.Crawford = next.Score[winner] == matchPoint && max(m.Score[0], m.Score[1]) < matchPoint
	return next
}

// Winner is the side that has won the match, if one has.
func (m Match) Winner() (s Side, won bool) {
	if m.Score[1] > m.Score[0] {
		s = 1
	}
	return s, m.Length > 0 && m.Score[s] >= m.Length
}

// Staked is a position of a game that can be played in matches.
type Staked interface {
	Position

	// Loss is what a side would lose if the game ended now, before the cube counts:
	// 1, or 2 for a gammon, or 3 for a backgammon.
	Loss(Side) int
}

// Resignable is a Staked position that knows what giving it up is worth.
type Resignable interface {
	Staked

	// WorstLoss is the highest Loss that a side could still suffer. The spin is that of the side to move, or zero if it
	// has yet to spin.
	WorstLoss(Side, Spin) int
}

// CubeAction is the right thing to do with the cube, before the side to move spins.
type CubeAction struct {
	Double bool // the side to move should double
	Take   bool // the other side should take, if it is doubled
}
