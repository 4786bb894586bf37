package live

import (
	"maps"
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/houserules"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// Lineup is who plays a new game, and under what rules.
type Lineup struct {
	Rules    houserules.Rules
	Names    map[engine.Side]string
	Opponent stored.Opponent // if its sides are nil, the game chooses them
	Far      stored.Far      // likewise, if AgainstFar

	AgainstFar     bool
	OpponentBegins bool

	Match  engine.Match
	Number int              // of the game in its match, or 0
	Times  [2]time.Duration // left on a match clock, or zero

	Problem bool        // the players gave the position, so its side to move begins
	Spin    engine.Spin // the spin that such a position begins with, or zero
}

// NextOfMatch is the lineup of the game that follows one in its match.
func NextOfMatch(last *stored.Game) Lineup {
	next := Lineup{
		Rules: last.Rules, Names: last.Names, Opponent: last.Opponent, Far: last.Far, AgainstFar: last.Far.Exists(),
		Match: last.Outcome(), Number: last.Number + 1,
	}
	if last.Rules.Clock.PerPoint {
		next.Times = last.Times.Left
	}
	return next
}

// Beginning is a game that is about to be stored.
type Beginning struct {
	Key     stored.Key
	Others  []stored.Key // the games that may still go on
	Date    time.Time
	Mat     *tabletop.Mat
	History engine.History // with any moves that have already been made
	Lineup
}

// Begin stores the start of a game, and plays the moves that have been made.
func Begin(s Surroundings, b Beginning) *Game {
	saved := &stored.Game{Key: b.Key}
	s.Chance.BeginGame()
	s.Top.CloseMismatch()
	s.Top.Begin(saved, stored.StartRecord(b.Mat.Game, b.History.Start, b.Date, b.Mat.Turned), b.Others)
	s.Top.Emit(situation.Event{Event: "start", Game: saved.Game.Name, Position: engine.Public(saved.Start).String()})
	b.Lineup.store(s.Top, saved)

	g := putOnMat(s, saved, b.Mat)
	if b.Spin != (engine.Spin{}) {
		g.record(stored.SpinRecord(b.Spin))
		g.Top.Emit(situation.Event{Event: "spin", Side: g.name(g.Start.Turn()), Arrows: b.Spin[:]})
		g.recallSpin()
	}
	for _, move := range b.History.Moves {
		g.play(move, nil, g.Top.Now)
	}
	g.advance()
	return g
}

// store writes the records that follow a game's start record.
func (l Lineup) store(top *tabletop.Top, g *stored.Game) {
	if l.Rules != (houserules.Rules{}) {
		top.Record(g, stored.RulesRecord(l.Rules))
	}
	if l.Number > 0 {
		top.Record(g, stored.MatchRecord(l.Number, l.Match))
	}
	if clock := l.Rules.Clock; clock.PerPoint {
		if l.Number <= 1 {
			l.Times = clock.Times(l.Match)
		}
		top.Record(g, stored.ClockRecord(stored.Times{Left: l.Times, Delay: clock.Delay}))
	}
	if given := l.Problem || l.Spin != (engine.Spin{}); given && !g.Led {
		top.Record(g, g.LeadsRecord(g.Start.Turn()))
	}
	if l.Opponent.Level > 0 {
		if l.Opponent.Sides == nil {
			l.Opponent.Sides = opponentsSides(g, l.OpponentBegins)
		}
		top.Record(g, g.ComputerRecord(l.Opponent.Level, l.Opponent.Sides))
	}
	if l.AgainstFar {
		l.storeFar(top, g)
	}
	for _, side := range slices.Sorted(maps.Keys(l.Names)) {
		if !slices.Contains(g.Computer, side) {
			top.Record(g, g.PlayerRecord(side, l.Names[side]))
		}
	}
}

// storeFar gives far players those of their seats that the pieces have, or if none were named, the opponent's.
func (l Lineup) storeFar(top *tabletop.Top, g *stored.Game) {
	l.Far.Sides = slices.DeleteFunc(houserules.Seated(g.Game, g.Start), func(s engine.Side) bool { return !l.Far.Plays(s) })
	if !l.Far.Exists() {
		l.Far.Sides = opponentsSides(g, l.OpponentBegins)
	}
	top.Record(g, g.FarRecord(l.Far))
	if l.Far.Hints {
		top.Record(g, stored.HintsRecord)
	}
}

// opponentsSides lists the sides that the computer or a far player takes in a new game. In a game with spins,
// the person has the first seat, or the side to move of a given position, and the opponent has the rest.
// In the other games he takes the second side, unless he is to begin.
func opponentsSides(g *stored.Game, begins bool) []engine.Side {
	if spinner, ok := g.Start.(engine.Spinner); ok {
		person := spinner.Seated()[0]
		if g.Led {
			person = g.Start.Turn()
		}
		return slices.DeleteFunc(spinner.Seated(), func(s engine.Side) bool { return s == person })
	}
	if begins {
		return []engine.Side{g.Start.Turn()}
	}
	return []engine.Side{1 - g.Start.Turn()}
}
