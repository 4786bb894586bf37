package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/chance"
	"parlour/internal/play/houserules"
	"parlour/internal/play/placement"
)

// Settings are the options that may change while the table runs.
type Settings struct {
	Games  []Playable
	Settle time.Duration    // how long a piece must stand before its move is taken
	Rules  houserules.Rules // for games that have yet to begin
	Sound  bool
	Invite bool // an idle table plays a game in lights
}

// Playable is a game on the board that fits it.
type Playable struct {
	placement.Placement
	Number int // on the ring
}

// PlaysAs reports whether the same touches would give the same games under both settings.
func (s Settings) PlaysAs(other Settings) bool {
	return s.Settle == other.Settle && s.Rules == other.Rules && slices.Equal(s.Games, other.Games)
}

// playable finds a game among those that can be started.
func (s Settings) playable(game *engine.Game) (p Playable, found bool) {
	if i := slices.IndexFunc(s.Games, func(p Playable) bool { return p.Game == game }); i >= 0 {
		return s.Games[i], true
	}
	return p, false
}

// Adjust changes the settings. A game or a lesson that has begun goes on, and a parked
// game can be continued, even if its kind can no longer be started.
func (t *Table) Adjust(s Settings) {
	reshuffle := s.Rules.Strips != t.Rules.Strips
	t.Settings = s
	t.top.SetSettle(s.Settle)
	t.setUps.drop(func(pending *pendingGame) bool {
		return pending.continues == nil && (reshuffle || !slices.Contains(s.Games, pending.Playable))
	})
	t.setUps.lookAgain()
	t.top.Changed()
}

// AtRest reports whether a table that was switched on now, with the same pieces and
// the same stored games, would go on as this one will.
func (t *Table) AtRest() bool {
	awaitsAnAnswer := t.dialog != nil || t.requests.closed
	if awaitsAnAnswer || !t.mode.activity().replayable || !t.setUps.replayable() {
		return false
	}
	return t.top.Untouched(t.top.Boards[hw.Hall].ChangedAt, t.top.Boards[hw.Reed].ChangedAt) >= time.Second
}

// Reseed takes all luck from now on from a new seed, as a table just switched on would.
func (t *Table) Reseed(seed uint64) {
	*t.Chance = *chance.New(seed, nil)
	t.setUps.drop(isNew)
}
