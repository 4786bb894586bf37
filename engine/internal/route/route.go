// Package route lets one move generator serve both the search, which wants only
// the positions that moves lead to, and the referee, which wants their steps too.
package route

import "parlour/engine"

// Log records the steps of each move as a generator walks its tree of jumps. A nil Log keeps nothing, and costs next to
// nothing.
type Log struct {
	path  []engine.Step // the move being built
	steps []engine.Step // all finished moves, end to end
	ends  []int         // where each finished move ends in steps
}

// Push adds a step to the move being built.
func (l *Log) Push(from, to engine.Spot, kind engine.StepKind) {
	if l != nil {
		l.path = append(l.path, engine.Step{From: from, To: to, Kind: kind})
	}
}

// Pop takes the last n steps back.
func (l *Log) Pop(n int) {
	if l != nil {
		l.path = l.path[:len(l.path)-n]
	}
}

// Keep finishes a move with the steps so far.
func (l *Log) Keep() {
	if l != nil {
		l.steps = append(l.steps, l.path...)
		l.ends = append(l.ends, len(l.steps))
	}
}

// Moves lists the moves that a generator makes, with their steps. The generator must call Keep once for each position
// that it appends.
func Moves[P engine.Position](p P, generate func(P, []P, *Log) []P) []engine.Move {
	var log Log
	children := generate(p, make([]P, 0, 32), &log)
	moves := make([]engine.Move, len(children))
	start := 0
	for i, end := range log.ends {
		moves[i] = engine.Move{Steps: log.steps[start:end:end], After: children[i]}
		start = end
	}
	return moves
}
