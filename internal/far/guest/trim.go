package guest

import (
	"reflect"
	"slices"

	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// All that the table is told goes into its recording. This file keeps that small.

// movesRepeated is how many of the moves that both tables have are told again. It is more than one take-back undoes.
const movesRepeated = 8

// withoutKnownMoves skips the first moves of a state, as far as they are just those of the table's own game.
func withoutKnownMoves(state *far.State, game *situation.FarGame) *far.State {
	if game == nil || game.Number != state.Number() {
		return state
	}
	same := 0
	for same < min(len(game.Moves), len(state.Moves)) && isSameTurn(game, game.Moves[same], state.Moves[same]) {
		same++
	}
	trimmed := *state
	trimmed.Skipped = max(same-movesRepeated, 0)
	trimmed.Moves = state.Moves[trimmed.Skipped:]
	return &trimmed
}

func isSameTurn(game *situation.FarGame, own situation.Play, hosts far.Turn) bool {
	return own.Move == hosts.Move && (!game.Game.Spins() || own.Spin.String() == hosts.Spin)
}

// onlyTimeHasPassed reports whether two states differ in nothing but a running clock, which the table counts down itself.
func onlyTimeHasPassed(earlier, later *far.State) bool {
	timeless := func(s far.State) far.State {
		s.Tag, s.Clocks = "", slices.Clone(s.Clocks)
		for i, c := range s.Clocks {
			if c.Running {
				s.Clocks[i].Left, s.Clocks[i].Delay = 0, 0
			}
		}
		return s
	}
	sameRevision := earlier.Revision == later.Revision // the quick test first, since the loop waits for this
	return sameRevision && reflect.DeepEqual(timeless(*earlier), timeless(*later))
}
