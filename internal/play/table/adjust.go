package table

import (
	"slices"
	"time"

	"parlour/hw"
	"parlour/internal/play/house"
)

// Settings are the options that may change while the table runs.
type Settings struct {
	Games  []Offer
	Settle time.Duration // of the referee
	Rules  house.Rules   // of games that have yet to begin
	Sound  bool
	Invite bool // an idle table plays a game in lights
}

// PlaysAs reports whether hands are read alike under both.
func (s Settings) PlaysAs(other Settings) bool {
	return s.Settle == other.Settle && s.Rules == other.Rules && slices.Equal(s.Games, other.Games)
}

// Adjust changes the settings. A game or a lesson that has begun goes on, even if
// it is no longer offered.
func (t *Table) Adjust(s Settings) {
	reshuffle := s.Rules.Strips != t.Rules.Strips
	t.Settings = s
	offered := func(up *setUp) bool { return slices.Contains(s.Games, up.Offer) }
	if up := t.lobby.preview; up != nil && !offered(up) {
		t.lobby.preview = nil
	}
	for i := range t.boards {
		b := &t.boards[i]
		if o := b.opening(); o != nil && (reshuffle || !offered(o.setUp)) {
			t.drop(b)
		}
		if b.everLive {
			t.findNearest(b)
		}
	}
	for r := range t.eachRefereed {
		r.referee.SetSettle(s.Settle)
	}
	t.lobby.offer = t.findOffer()
	t.changed()
}

// AtRest reports whether a table that was switched on now, with the same pieces and
// the same stored game, would go on as this one will.
func (t *Table) AtRest() bool {
	l := &t.lobby
	if l.lesson != nil || l.tested != nil || l.preview != nil || l.level != 0 || l.chosen != nil || t.proposal != nil || len(t.outbox.pending) > 0 {
		return false
	}
	if t.game != nil && t.game.menu.until != 0 {
		return false
	}
	for i := range t.boards {
		if b := &t.boards[i]; b.setUpStands() && !(b.nearest.usual() && t.looksFor(b.nearest.Offer)) {
			return false // it is known only because somebody asked for it
		}
	}
	for r := range t.eachRefereed {
		if abandoned := t.game != nil && r == &t.game.refereed && !t.inPlay(); r.referee.Moved() && !abandoned {
			return false
		}
	}
	return t.untouched(t.boards[hw.Hall].changedAt, t.boards[hw.Reed].changedAt) >= time.Second
}

// Reseed takes all luck from now on from a new seed, as a table just switched on would.
func (t *Table) Reseed(seed uint64) {
	*t.Chance = *NewChance(seed, nil)
	for i := range t.boards {
		t.drop(&t.boards[i])
	}
	t.lobby.offer = nil
}

// Felt yields the pieces on the boards.
func (t *Table) Felt(yield func(hw.Cell, hw.Magnet) bool) {
	for i := range t.boards {
		for rank, row := range t.boards[i].felt {
			for file, magnet := range row {
				if magnet != hw.None && !yield(hw.Cell{Board: hw.Board(i), File: file, Rank: rank}, magnet) {
					return
				}
			}
		}
	}
}
