package engine

import "fmt"

// Move is one whole turn. A pass has no steps.
type Move struct {
	// Steps are in playing order, each chore after the step that causes it.
	// Without the Indicator the route is one piece's, with a step for each
	// landing.
	Steps []Step

	After Position

	// Progress restarts the count of Game.QuietMoves.
	Progress bool
}

// Step takes one piece from one spot to another. Either may be Off.
type Step struct {
	From, To Spot
	Kind     StepKind
}

// StepKind says why a step is made.
type StepKind uint8

// The kinds of step.
const (
	Play    StepKind = iota // part of the route
	Chore                   // follows from the route
	Forfeit                 // a chore that costs the mover a piece
)

// Spin is the numbers on which the Indicator's two arrows stopped, each 1 to 6.
// The zero Spin is no spin.
type Spin [2]int

func (s Spin) String() string { return fmt.Sprintf("%d-%d", s[0], s[1]) }

// ParseSpin reads a spin such as "3-1" or "31".
func ParseSpin(text string) (Spin, error) {
	isArrow := func(b byte) bool { return '1' <= b && b <= '6' }
	last := len(text) - 1
	wellFormed := len(text) == 2 || len(text) == 3 && text[1] == '-'
	if !wellFormed || !isArrow(text[0]) || !isArrow(text[last]) {
		return Spin{}, fmt.Errorf("%.20q is not a spin: write two numbers from 1 to 6, as in 3-1", text)
	}
	return Spin{int(text[0] - '0'), int(text[last] - '0')}, nil
}

// Stage is a turn with the Indicator that is partly played.
type Stage struct {
	// Position is where the pieces stand so far. In a stage with no Next the turn is complete, and this is the After of
	// one of the legal moves.
	Position Position

	// Left counts the plays left of each arrow of the spin. Backgammon's
	// doublet starts as {2, 2}.
	Left [2]uint8

	Next []Branch
}

// Branch is one way to play an arrow from a Stage.
type Branch struct {
	Steps []Step // one Play, then its chores
	Stage int    // where it leads: a later index of the same list
}
