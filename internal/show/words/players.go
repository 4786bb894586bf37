package words

import (
	"slices"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/internal/play/stored"
)

// This file puts the players' own names in place of their sides'. It is for the pages only. The voice keeps to the
// sides, so that a phone cannot make the table say what it likes.

// WithPlayers returns the names of a game in which each side that has a player's name goes by that.
func (n Game) WithPlayers(names map[engine.Side]string) Game {
	n.players = names
	return n
}

// player is the name that stands for a side, or "". A name that could be taken for another side is not used.
func (n Game) player(s engine.Side) string {
	name := n.players[s]
	if name == "" {
		return ""
	}
	for other := range engine.Side(len(n.Game.Sides)) {
		couldMeanOther := strings.EqualFold(name, n.players[other]) || strings.EqualFold(name, n.ownName(other))
		if other != s && couldMeanOther {
			return ""
		}
	}
	return name
}

// Players says who played a stored game, as in "Ann (White) and Black". It is empty if nobody has a name, and all
// were people at the table.
func (n Game) Players(d stored.Details) string {
	if len(d.Names) == 0 && d.Opponent.Level == 0 && !d.Far.Exists() {
		return ""
	}
	var players []string
	for _, side := range d.Seated {
		name := d.Names[side]
		code := either(name != "" && d.Far.Plays(side), "far-player-as", "player-as")
		if name == "" && slices.Contains(d.Opponent.Sides, side) {
			name = n.text("the-computer", "level", strconv.Itoa(d.Opponent.Level))
		}
		if name == "" && d.Far.Plays(side) {
			name = n.text("a-far-player")
		}
		if name == "" {
			players = append(players, n.ownName(side))
		} else {
			players = append(players, n.text(code, "player", name, "side", n.ownName(side)))
		}
	}
	return Capital(n.list("and", players))
}

// Outcome says who won a stored game, and how.
func (n Game) Outcome(d stored.Details) string {
	how := d.Reason
	if d.Ending.Side != "" {
		how = n.how(d.Ending)
	}
	return n.Result(d.Winner) + ": " + how
}

// Worth says what a game of a match was won for. It is empty for any other game.
func (n Game) Worth(d stored.Details) string {
	switch {
	case d.Points == 0 || d.Number == 0:
		return ""
	case d.Cube > 1:
		return n.text("worth-with-cube", "points", n.points(d.Points), "cube", strconv.Itoa(d.Cube))
	}
	return n.points(d.Points)
}

// Standing is like Score, and also says who has won the match, if anybody has.
func (n Game) Standing(m engine.Match) string {
	if winner, won := m.Winner(); won {
		return n.Score(m) + " " + n.Sentence(n.Game, "match-won", "side", n.Side(winner))
	}
	return n.Score(m)
}
