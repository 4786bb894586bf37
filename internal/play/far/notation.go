package far

import (
	"maps"
	"slices"
	"strings"

	"parlour/engine"
)

// LongestMove is the most bytes that a move's notation may have.
const LongestMove = 120

// FindMove finds the legal move that a text names, in any letter case and spacing. The plays of a turn with spins may
// come in any order that the rules allow, and by any route.
func FindMove(p engine.Position, spin engine.Spin, text string) (move engine.Move, found bool) {
	if len(text) > LongestMove {
		return move, false
	}
	text = strings.Join(strings.Fields(text), " ")
	moves := p.Moves(spin)
	i := slices.IndexFunc(moves, func(m engine.Move) bool { return strings.EqualFold(p.Notate(m), text) })
	if spinner, hasSpins := p.(engine.Spinner); i < 0 && hasSpins && len(moves) > 0 {
		results := resultsOf(spinner, spin, playsOf(text))
		if len(results) == 1 {
			i = slices.IndexFunc(moves, func(m engine.Move) bool { return m.After == results[0] })
		}
	}
	if i < 0 {
		return move, false
	}
	return moves[i], true
}

// playsOf lists a turn's plays, in alphabetical order. The rules say which of them hit a piece, so the text need not.
func playsOf(text string) []string {
	plays := strings.Fields(hitMarks.Replace(strings.ToLower(text)))
	slices.Sort(plays)
	return plays
}

var hitMarks = strings.NewReplacer("*", "", "x", "-")

// resultsOf lists the positions that a whole turn of just those plays can lead to.
func resultsOf(p engine.Spinner, spin engine.Spin, plays []string) []engine.Position {
	stages := p.Stages(spin)
	results := map[engine.Position]bool{}
	var follow func(stage engine.Stage, steps []engine.Step)
	follow = func(stage engine.Stage, steps []engine.Step) {
		written := playsOf(p.Notate(engine.Move{Steps: steps, After: stage.Position}))
		if len(steps) > 0 && !isPartOf(written, plays) {
			return
		}
		if len(stage.Next) == 0 && slices.Equal(written, plays) {
			results[stage.Position] = true
		}
		for _, branch := range stage.Next {
			follow(stages[branch.Stage], slices.Concat(steps, branch.Steps))
		}
	}
	follow(stages[0], nil)
	return slices.Collect(maps.Keys(results))
}

func isPartOf(some, all []string) bool {
	return !slices.ContainsFunc(some, func(play string) bool { return !slices.Contains(all, play) })
}
