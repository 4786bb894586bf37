// Package stages builds whole turns with the Indicator from a game's rule for a
// single arrow.
package stages

import (
	"math"
	"slices"
	"sync"

	"parlour/engine"
)

// Position is a game's own type of position.
type Position interface {
	comparable
	engine.Position
}

// Play is one way to play one arrow.
type Play[P Position] struct {
	After P     // the turn has not yet passed to the next side
	Memo  uint8 // anything else that limits the next arrow, such as a direction that may not be reversed
	Steps Steps
}

// Steps is a step of kind engine.Play, and the chore that follows from it. The second is zero if there is no chore.
type Steps [2]engine.Step

func (s *Steps) list() []engine.Step {
	if s[1].Kind == engine.Play {
		return s[:1:1]
	}
	return s[:]
}

// AlwaysLegal is the Priority of a turn that is legal whatever else could be played, such as one that wins.
const AlwaysLegal = math.MaxInt

// Rules is what a game says about a turn.
type Rules[P Position] struct {
	// DoubletPlays is how often each arrow of a doublet is played.
	DoubletPlays uint8

	// Plays appends the ways to play an arrow; none if the game is over. The
	// turn's first arrow has memo 0.
	Plays func(p P, memo uint8, arrow int, plays []Play[P]) []Play[P]

	// Priority ranks, from 0 up, a turn that is stuck with arrows left. Such a turn is legal only if no turn plays
	// every arrow and no other stuck turn ranks higher, or if it ranks AlwaysLegal.
	Priority func(p P, spin engine.Spin, left [2]uint8) int

	// End hands the turn to the next side.
	End func(P) P

	graphs sync.Pool // holds *turnGraph[P], so that a search makes no garbage
}

// Moves implements engine.Position.Moves. Turns that lead to the same position are one move.
func (r *Rules[P]) Moves(p P, spin engine.Spin) []engine.Move {
	if !playable(p, spin) {
		return nil
	}
	t := r.explore(p, spin)
	defer r.release(t)
	moves := make([]engine.Move, len(t.results))
	steps := make([]engine.Step, 0, 4*len(moves))
	for i, n := range t.results {
		start := len(steps)
		steps = t.appendRoute(steps, n)
		moves[i] = engine.Move{Steps: slices.Clip(steps[start:]), After: r.End(t.nodes[n].position)}
	}
	return moves
}

// Results appends the position after each of Moves, without the cost of its steps. The game must not be over.
func (r *Rules[P]) Results(p P, spin engine.Spin, results []P) []P {
	t := r.explore(p, spin)
	defer r.release(t)
	for _, n := range t.results {
		results = append(results, r.End(t.nodes[n].position))
	}
	return results
}

// Stages implements engine.Spinner.Stages.
func (r *Rules[P]) Stages(p P, spin engine.Spin) []engine.Stage {
	if !playable(p, spin) {
		return nil
	}
	t := r.explore(p, spin)
	defer r.release(t)
	numbers, count := t.numberLegal()
	stages := make([]engine.Stage, 0, count)
	// All the stages share these two arrays, to save allocations. The steps are copied because the graph is reused.
	branches := make([]engine.Branch, 0, len(t.edges))
	steps := make([]Steps, len(t.edges))
	for i := range t.nodes {
		n := &t.nodes[i]
		if !n.legal {
			continue
		}
		if n.isLeaf() {
			stages = append(stages, engine.Stage{Position: r.End(n.position), Left: n.left})
			continue
		}
		start := len(branches)
		for e := n.firstEdge; e < n.endEdge; e++ {
			if to := t.edges[e].to; t.nodes[to].legal {
				steps[e] = t.edges[e].steps
				branches = append(branches, engine.Branch{Steps: steps[e].list(), Stage: numbers[to]})
			}
		}
		stages = append(stages, engine.Stage{Position: n.position, Left: n.left, Next: slices.Clip(branches[start:])})
	}
	return stages
}

func playable(p engine.Position, spin engine.Spin) bool {
	_, over := p.Result()
	validSpin := min(spin[0], spin[1]) >= 1 && max(spin[0], spin[1]) <= 6
	return !over && validSpin
}
