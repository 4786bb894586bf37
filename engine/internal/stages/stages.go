// Package stages builds whole turns with the Indicator from a game's rule for a
// single arrow.
package stages

import (
	"math"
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
	After P     // with the mover still to move
	Memo  uint8 // whatever else the next arrow depends on
	Steps Steps
}

// Steps is a Play step, and the chore that follows it unless that is zero.
type Steps [2]engine.Step

func (s *Steps) list() []engine.Step {
	if s[1].Kind == engine.Play {
		return s[:1:1]
	}
	return s[:]
}

// Always is the worth of a turn that is legal whatever else could be played.
const Always = math.MaxInt

// Rules is what a game says about a turn.
type Rules[P Position] struct {
	// Doublet is how often each arrow of a doublet is played.
	Doublet uint8

	// Plays appends the ways to play an arrow; none if the game is over. The
	// turn's first arrow has memo 0.
	Plays func(p P, memo uint8, arrow int, plays []Play[P]) []Play[P]

	// Worth ranks, from 0 up, a turn that can go no further with arrows left. If
	// no turn plays them all, the results of the worthiest are legal.
	Worth func(p P, spin engine.Spin, left [2]uint8) int

	// End hands the turn to the next side.
	End func(P) P

	spare sync.Pool // of *turn[P], so that a search makes no garbage
}

// Moves is engine.Position's: one move for each result.
func (r *Rules[P]) Moves(p P, spin engine.Spin) []engine.Move {
	if !playable(p, spin) {
		return nil
	}
	t := r.grow(p, spin)
	defer r.release(t)
	moves := make([]engine.Move, len(t.results))
	steps := make([]engine.Step, 0, 4*len(moves))
	for i, n := range t.results {
		start := len(steps)
		steps = t.appendRoute(steps, n)
		moves[i] = engine.Move{Steps: steps[start:len(steps):len(steps)], After: r.End(t.nodes[n].position)}
	}
	return moves
}

// Results appends the After of each of Moves. The game must not be over.
func (r *Rules[P]) Results(p P, spin engine.Spin, results []P) []P {
	t := r.grow(p, spin)
	defer r.release(t)
	for _, n := range t.results {
		results = append(results, r.End(t.nodes[n].position))
	}
	return results
}

// Stages is engine.Spinner's.
func (r *Rules[P]) Stages(p P, spin engine.Spin) []engine.Stage {
	if !playable(p, spin) {
		return nil
	}
	t := r.grow(p, spin)
	defer r.release(t)
	numbers, count := t.numberLegal()
	stages := make([]engine.Stage, 0, count)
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
		stages = append(stages, engine.Stage{Position: n.position, Left: n.left, Next: branches[start:len(branches):len(branches)]})
	}
	return stages
}

func playable(p engine.Position, spin engine.Spin) bool {
	_, over := p.Result()
	return !over && min(spin[0], spin[1]) >= 1 && max(spin[0], spin[1]) <= 6
}
