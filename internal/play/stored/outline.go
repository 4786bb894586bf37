package stored

import (
	"errors"
	"strings"
	"time"

	"parlour/engine"
)

// Outline is what a list of games says about one of them. It holds no position, so it cannot give away a secret.
type Outline struct {
	Game     *engine.Game
	Date     time.Time
	Computer bool // whether the computer plays a side
	Moves    int
	Parked   bool

	Winner, Reason string // as in Game

	// These are zero unless the game was won as part of a match.
	Points int
	Match  engine.Match // with those points counted
}

// Outline returns the outline of the game as it stands.
func (g *Game) Outline() Outline {
	o := Outline{
		Game: g.Game, Date: g.Date, Computer: g.Level > 0, Moves: len(g.Moves), Parked: g.Parked,
		Winner: g.Winner, Reason: g.Reason(), Points: g.Points,
	}
	if g.Points > 0 {
		o.Match = g.Outcome()
	}
	return o
}

// Finished reports whether the game was won or drawn.
func (o Outline) Finished() bool { return o.Winner != "" && o.Winner != Unfinished }

// Skim is LoadOutline for a caller that only asks whether the records begin as a game that this release knows.
func Skim(records []string) (Outline, bool) {
	o, good := LoadOutline(records)
	return o, good > 0
}

// LoadOutline outlines a game, and says how many of its records make sense. Like Load, it stops at a record that is
// out of place. It is many times faster, because it counts the moves without reading or playing them.
func LoadOutline(records []string) (o Outline, good int) {
	g, good := skim(records)
	if good == 0 {
		return Outline{}, 0
	}
	return g.Outline(), good
}

// skim returns a skimmer's game, and how many of the records make sense.
func skim(records []string) (g *Game, good int) {
	var s skimmer
	if len(records) == 0 || s.game.Apply(records[0]) != nil {
		return nil, 0
	}
	for good = 1; good < len(records); good++ {
		if err := s.apply(records[good]); err != nil && !errors.Is(err, errUnknown) {
			break
		}
	}
	return &s.game, good
}

// skimmer follows a game's records with a placeholder for each move, so its game is good only for an outline.
type skimmer struct {
	game     Game
	lastMove string // the record of the latest move
}

func (s *skimmer) apply(record string) error {
	g := &s.game
	if g.Over() {
		return g.Apply(record) // no record that may follow the end needs a position
	}
	switch kind, _, _ := strings.Cut(record, "\t"); kind {
	case "chosen", UnchosenRecord, "clock", "field", "offer", "agree", DeclineRecord: // they do not affect an outline, and some need a position
		return nil
	case "move":
		if g.Game.Spins() && len(g.Spins) <= len(g.Moves) {
			return errors.New("a move comes before its spin")
		}
		g.play(engine.Move{After: g.Start})
		s.lastMove = record
		return nil
	case DoubleRecord: // whether a double is allowed depends on whose turn it is
		if err := s.readLastPosition(); err != nil {
			return err
		}
	}
	return g.Apply(record)
}

// readLastPosition replaces the latest move's placeholder with the position that its record gives.
func (s *skimmer) readLastPosition() error {
	g := &s.game
	if len(g.Moves) == 0 {
		return nil
	}
	fields := strings.Split(s.lastMove, "\t") // "move", the notation and the position
	if len(fields) < 3 {
		return errors.New("a move lacks its position")
	}
	position, err := g.Game.Parse(fields[2])
	if err == nil {
		g.Moves[len(g.Moves)-1].After = position
	}
	return err
}
