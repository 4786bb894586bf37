package table

import (
	"slices"

	"parlour/engine"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// fewestMoves is how many a game needs to take the place of an older parked one.
const fewestMoves = 4

// shelf holds the games that wait to be continued: one parked game or match of each kind, any extra
// ones that a backup has brought, and any match that is between two of its games and has not been parked.
type shelf struct {
	top     *tabletop.Top
	games   []*setUp     // the latest last
	unfit   []stored.Key // waiting games that this table's boards cannot hold
	lastKey stored.Key
	changes int // counts the changes to games
}

// setUpOf is the set-up from which a game goes on: its position or, between two games
// of a match, the usual one.
func setUpOf(p Playable, g *stored.Game) *setUp {
	position := g.Game.Starts[0]
	if !g.Over() {
		position, p.Turned = g.Position(), g.Turned
	}
	setup := p.setUp(position)
	setup.continues = g
	return setup
}

func (s *shelf) add(setup *setUp) {
	s.games = append(s.games, setup)
	s.changes++
	s.top.Changed()
}

func (s *shelf) remove(g *stored.Game) {
	s.games = slices.DeleteFunc(s.games, func(setup *setUp) bool { return setup.continues == g })
	s.changes++
	s.top.Changed()
}

func (s *shelf) holds(setup *setUp) bool { return slices.Contains(s.games, setup) }

// latest is the last game of a kind to be shelved, or with nil of any kind. It may be nil.
func (s *shelf) latest(kind *engine.Game) *setUp {
	for _, setup := range slices.Backward(s.games) {
		if kind == nil || setup.Game == kind {
			return setup
		}
	}
	return nil
}

// waitingMatch is the match that is between two of its games and not parked, or nil.
func (s *shelf) waitingMatch() *setUp {
	if i := slices.IndexFunc(s.games, func(setup *setUp) bool { return !setup.continues.Parked }); i >= 0 {
		return s.games[i]
	}
	return nil
}

// parked lists the parked games of a kind, the latest first.
func (s *shelf) parked(kind *engine.Game) (games []*setUp) {
	for _, setup := range slices.Backward(s.games) {
		if setup.Game == kind && setup.continues.Parked {
			games = append(games, setup)
		}
	}
	return games
}

// rival is the parked game that holds the one place that a game would need, or nil.
func (s *shelf) rival(g *stored.Game) *setUp {
	if g.Extra {
		return nil
	}
	for _, setup := range s.parked(g.Game) {
		if !setup.continues.Extra {
			return setup
		}
	}
	return nil
}

// toResume is the waiting game of a kind or, with nil, the latest of any. Skip passes over so many of that kind's
// parked games. The result may be nil.
func (s *shelf) toResume(kind *engine.Game, skip int) *setUp {
	if skip == 0 {
		return s.latest(kind)
	}
	if parked := s.parked(kind); skip < len(parked) {
		return parked[skip]
	}
	return nil
}

// addParked shelves a game that was stored as parked. If a merge of two tables' games has given it a rival, both stay.
func (s *shelf) addParked(setup *setUp) {
	if rival := s.rival(setup.continues); rival != nil {
		s.top.Record(rival.continues, stored.ParkExtraRecord())
	}
	s.add(setup)
}

// givesWay is the rule for parked games. A newer game takes the place of the parked one
// of its kind, unless it has hardly begun. A match that has a score has begun.
func (s *shelf) givesWay(newer *stored.Game) situation.GivesWay {
	switch hasScore := newer.Outcome().Score != [2]int{}; {
	case s.rival(newer) == nil:
		return situation.Nothing
	case len(newer.Moves) < fewestMoves && !hasScore:
		return situation.GameInPlay
	}
	return situation.OlderGame
}

// park shelves a game, and reports whether it is kept.
func (s *shelf) park(setup *setUp) (kept bool) {
	g := setup.continues
	s.remove(g)
	if s.givesWay(g) == situation.GameInPlay {
		s.endUnfinished(g, stored.GaveWay)
		return false
	}
	older := s.rival(g)
	order := 1
	for _, other := range s.games {
		order = max(order, other.continues.ParkOrder+1)
	}
	s.top.Record(g, stored.ParkRecord(order))
	s.top.Emit(situation.Event{Event: "park", Game: g.Game.Name})
	if older != nil {
		s.endUnfinished(older.continues, stored.GaveWay)
	}
	s.add(setup)
	return true
}

// parkWaitingMatch makes way for another game.
func (s *shelf) parkWaitingMatch() {
	if match := s.waitingMatch(); match != nil {
		s.park(match)
	}
}

// endUnfinished ends a game that is not in play, or the match that it belongs to.
func (s *shelf) endUnfinished(g *stored.Game, code string) {
	s.remove(g)
	s.top.CloseMismatch()
	if g.Over() {
		s.top.Record(g, stored.LeftRecord)
		s.top.Emit(situation.Event{Event: "left", Game: g.Game.Name, Reason: stored.Ending{Code: code}.Phrase(g.Game)})
		return
	}
	s.top.Record(g, stored.UnfinishedRecord(code))
	s.top.Emit(live.EndEvent(g))
}

// newKey gives a new game its key, with the keys of all the games that wait.
func (s *shelf) newKey() (key stored.Key, waiting []stored.Key) {
	s.lastKey++
	waiting = slices.Clone(s.unfit)
	for _, setup := range s.games {
		waiting = append(waiting, setup.continues.Key)
	}
	return s.lastKey, waiting
}

func (s *shelf) describe() (games []situation.ParkedGame) {
	for _, setup := range slices.Backward(s.games) {
		g, position := setup.continues, engine.Public(setup.start)
		parked := situation.ParkedGame{
			Mat: setup.Placement, Start: position, Position: position,
			Names: g.Names, Computer: g.Opponent.Level, Far: g.Far, Match: g.Outcome(),
			Skip: slices.Index(s.parked(setup.Game), setup),
		}
		if !g.Over() { // it is not a match between two games
			parked.Start, parked.Moves, parked.Computer = engine.Public(g.Start), len(g.Moves), g.Level
		}
		if g.Parked {
			games = append(games, parked)
		}
	}
	return games
}
