package table

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/house"
	"parlour/internal/play/stored"
)

const (
	// proposalTime is how long a phone's choices wait for ok.
	proposalTime = time.Minute

	// matchBreak is how long a match waits for its next game at a table that nobody touches.
	matchBreak = 2 * time.Hour
)

// terms are what a game is played under, and by whom.
type terms struct {
	rules           house.Rules
	names           map[engine.Side]string
	stored.Opponent // its sides are nil until the first game has chosen them

	match  engine.Match
	number int         // of the game in it
	spin   engine.Spin // that a problem begins with
}

// termsOf are those of a game from this start: the next of a match, or what was chosen
// for it, or else the house's.
func (t *Table) termsOf(game *engine.Game, start engine.Position, usual bool) terms {
	l := &t.lobby
	if last := t.match; last != nil && last.Game == game && usual && l.chosen == nil {
		return terms{rules: last.Rules, names: last.Names, Opponent: last.Opponent, match: last.Outcome(), number: last.Number + 1}
	}
	tm := terms{rules: t.Rules, Opponent: stored.Opponent{Level: l.level}}
	if c := l.chosen; c != nil && c.Game == game {
		tm.rules, tm.names = c.Rules, c.Names
		if tm.rules.Strips = t.Rules.Strips; c.Position == start {
			tm.match, tm.spin = c.Match, c.Spin
		}
	}
	if tm.rules = tm.rules.For(game, start); tm.rules.Match > 0 {
		tm.match, tm.number = cmp.Or(tm.match, engine.NewMatch(tm.rules.Match)), 1
	}
	return tm
}

// agreeTerms stores those of a game that has just begun, and its lead if that is given.
func (t *Table) agreeTerms(tm terms, given, computerFirst bool) {
	g := t.game
	if tm.rules != (house.Rules{}) {
		t.record(stored.RulesRecord(tm.rules))
	}
	if tm.number > 0 {
		t.record(stored.MatchRecord(tm.number, tm.match))
	}
	if (given || tm.spin != engine.Spin{}) && !g.Led {
		t.record(g.LeadsRecord(g.Start.Turn()))
	}
	if tm.Sides == nil {
		tm.Sides = g.computerSides(computerFirst)
	}
	if tm.Level > 0 {
		t.record(g.ComputerRecord(tm.Level, tm.Sides))
	}
	for _, side := range slices.Sorted(maps.Keys(tm.names)) {
		if g.seatOf(side).byHand() {
			t.record(g.PlayerRecord(side, tm.names[side]))
		}
	}
	g.told.match, g.clock = g.Match(), g.storedClock()
}

// choose lights what players have chosen, and keeps the rest for when it begins.
func (t *Table) choose(c *command.Choices) {
	t.proposal = nil
	switch _, offered := t.offerOf(c.Game); {
	case !offered:
	case c.Lesson:
		t.teach(c.Game)
	default:
		t.startFrom(c.Game, c.Position)
		t.lobby.chosen, t.lobby.level = c, c.Level
	}
}

// proposal is choices that wait for somebody at the table to accept them.
type proposal struct {
	*command.Choices
	at time.Duration
}

// proposed is what ok would accept. It never takes ok from people who are playing: it
// waits until they have left the game alone with no clock running and no play half made,
// and lapses if they go on.
func (t *Table) proposed() *command.Choices {
	if t.proposal == nil {
		return nil
	}
	if g := t.game; t.inPlay() {
		leftAlone, halfMade := t.untouched(g.board.changedAt, g.since) >= leftTime, g.referee.Wants() && g.referee.Moved()
		if !leftAlone || halfMade || g.clock.running {
			return nil
		}
	}
	return t.proposal.Choices
}

// stepTerms ends a proposal or a match that nobody has gone on with.
func (t *Table) stepTerms(untouched time.Duration) {
	if p := t.proposal; p != nil && (t.now-p.at >= proposalTime || t.inPlay() && t.game.board.changedAt > p.at) {
		update(t, &t.proposal, nil)
	}
	if update(t, &t.asking, t.proposed()); t.match != nil && untouched >= matchBreak {
		t.leaveMatch()
	}
}

// leaveMatch adds to the match's last game, which is the store's newest.
func (t *Table) leaveMatch() {
	t.match.Apply(stored.LeftRecord)
	t.Store.Append(stored.LeftRecord)
	t.lobby.leftMatch = true
	update(t, &t.match, nil)
}
