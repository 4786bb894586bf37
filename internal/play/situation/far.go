package situation

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
	"parlour/internal/play/stored"
)

// FarGame is a game with a far seat, with all that the other end is to know of it. Like the Situation, it holds no
// secret of an unfinished game, and is never changed once made.
type FarGame struct {
	stored.Far
	Status    far.Status
	Revision  int
	TakeBacks int

	Game  *engine.Game
	Rules houserules.Rules
	Names map[engine.Side]string

	Number              int          // of the game in its match, or 0
	MatchAtStart, Match engine.Match // the second has the cube as it stands, and the points of a game that is over

	Start, Position engine.Position
	Leads           []engine.Spin
	Led             bool
	Moves           []Play
	Doubles         []stored.Double
	Spin            engine.Spin // that the side to move is to play, or zero
	Chosen          *Play       // a far player's move that hands have yet to carry out, or nil
	Offer           stored.Offer
	Declined        stored.Offer // as in stored.Game
	Clocks          []Clock

	Winner      string // as in stored.Game
	Ending      stored.Ending
	Points      int
	Field       string         // Touché's, once it is revealed
	FieldPieces []engine.Piece // the same, as a round piece on each spot

	// The rest is set only while the game is on the table.
	CameAt    time.Duration                // a game that comes back knows nothing of who is there
	Presence  map[engine.Side]far.Presence // of each far side. At a guest it is the host's, for them all
	AsksTable bool                         // the Offer waits for the people at this table
	Due       map[engine.Side][]far.Verb   // what each side may order

	// These are for a guest.
	HostsRevision int       // as in stored.Game
	WantsHost     bool      // the host may yet have something to say of it
	Order         far.Order // what the host is to be told, or zero
	ReadyFor      int       // as in far.Query
	Doubt         Doubt
}

// TablesSide is a side that is played at this table. It is Nobody if all are far, or a guest has yet to learn its own.
func (g *FarGame) TablesSide() engine.Side {
	return g.Far.TablesSide(houserules.Seated(g.Game, g.Start))
}

// Doubt is why a guest does not follow its host, or empty.
type Doubt string

// The doubts.
const (
	AgainstTheRules Doubt = "against-the-rules" // the host has sent a move, a spin or an ending that the rules forbid
	AnotherGame     Doubt = "another-game"      // its game is no longer the one that the guest has stored
)

// Joining is a guest's first call of a host.
type Joining struct {
	Invitation string
	Failure    JoinFailure // empty while it goes on
}

// JoinFailure is why a game could not be joined.
type JoinFailure string

// The failures.
const (
	NoAnswer     JoinFailure = "no-answer"
	WrongLink    JoinFailure = "wrong-link"
	AlreadyOver  JoinFailure = "already-over"
	NotOnOffer   JoinFailure = "not-on-offer" // the game does not fit this table, or its settings do not allow it
	MakesNoSense JoinFailure = "makes-no-sense"
)

// FarGames lists those that wait, and then any that is showing. A nil situation has none.
func (s *Situation) FarGames() []*FarGame {
	if s == nil {
		return nil
	}
	if s.Far == nil {
		return s.FarWaiting
	}
	return append(slices.Clip(s.FarWaiting), s.Far)
}

// Invitations lists those of FarGames.
func (s *Situation) Invitations() (invitations []string) {
	for _, g := range s.FarGames() {
		invitations = append(invitations, g.Invitation)
	}
	return invitations
}
