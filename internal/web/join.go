package web

import (
	"slices"

	"parlour/internal/play/situation"
)

// joinProgress is how far a table has got with a link that it has accepted.
type joinProgress struct {
	Calling bool
	Game    string                // the title of the game that it has joined
	Failure situation.JoinFailure // the table gives this only for a moment
}

// isCalling reports whether the table waits for a host's first answer.
func isCalling(current *situation.Situation) bool {
	return current.Joining.Invitation != "" && current.Joining.Failure == ""
}

func joinProgressOf(current *situation.Situation, invitation string) joinProgress {
	if call := current.Joining; call.Invitation == invitation {
		return joinProgress{Calling: isCalling(current), Failure: call.Failure}
	}
	games := current.FarGames()
	if i := slices.IndexFunc(games, func(g *situation.FarGame) bool { return g.Invitation == invitation }); i >= 0 {
		return joinProgress{Game: games[i].Game.Title}
	}
	return joinProgress{}
}
