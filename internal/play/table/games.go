package table

import (
	"cmp"
	"slices"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/houserules"
	"parlour/internal/play/live"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// This file brings games to the table. Whatever was there before is parked, never ended.

// Saved is a stored game in which, or in whose match, there is more to play.
type Saved struct {
	Game *stored.Game
	Playable
	Fits bool // one of the table's boards can hold it
}

// Restore takes up the stored games, oldest first. The newest that was not parked goes on.
// No game may have been begun. Keys above lastKey are free for new games.
func (t *Table) Restore(games []Saved, lastKey stored.Key) Output {
	if setup := t.shelve(games, lastKey); setup != nil && setup.resumes() {
		t.shelf.remove(setup.continues)
		t.putInPlay(nil, func() *live.Game {
			mat := t.newMat(setup)
			if mat.Board.Live {
				mat.Referee.Wake(t.top.Now)
			}
			return live.Continue(t.surroundings(), setup.continues, mat, referee.Verdict{})
		})
	}
	return t.output()
}

// Start parks the stored games, and begins a game whose pieces already stand, from its
// set-up if position is nil. Call it in place of Restore, before the first Step.
func (t *Table) Start(games []Saved, lastKey stored.Key, p Playable, position engine.Position) Output {
	if setup := t.shelve(games, lastKey); setup != nil {
		t.shelf.park(setup)
	}
	history := engine.History{Game: p.Game, Start: position}
	if position == nil {
		history.Start = t.Chance.Shuffle(p.Game, p.Game.Starts[0], t.Rules)
	}
	lineup := t.houseLineup(p.Game, history.Start, nil)
	lineup.Problem = position != nil
	t.putInPlay(nil, func() *live.Game { return t.beginOn(t.top.NewMat(p.Placement, &history, nil), history, lineup) })
	return t.output()
}

// shelve puts stored games on the shelf, and returns the newest that was not parked, or nil.
func (t *Table) shelve(games []Saved, lastKey stored.Key) (current *setUp) {
	t.shelf.lastKey = lastKey
	var unparked []*setUp
	games = slices.Clone(games)
	slices.SortStableFunc(games, func(a, b Saved) int { return cmp.Compare(a.Game.ParkOrder, b.Game.ParkOrder) })
	for _, saved := range games {
		switch {
		case !saved.Fits:
			t.shelf.unfit = append(t.shelf.unfit, saved.Game.Key)
		case saved.Game.Parked:
			t.shelf.addParked(setUpOf(saved.Playable, saved.Game))
		default:
			unparked = append(unparked, setUpOf(saved.Playable, saved.Game))
		}
	}
	// There is more than one only if a game began while the others could not be read.
	slices.SortFunc(unparked, func(a, b *setUp) int { return cmp.Compare(a.continues.Key, b.continues.Key) })
	for _, setup := range unparked {
		t.shelf.parkWaitingMatch()
		t.shelf.add(setup)
		current = setup
	}
	return current
}

func (t *Table) surroundings() live.Surroundings {
	return live.Surroundings{Top: t.top, Chance: t.Chance, Adviser: &t.computer, OccupantOf: t.occupantOf}
}

func (t *Table) occupantOf(g *stored.Game, side engine.Side) live.Occupant {
	if slices.Contains(g.Computer, side) {
		return &t.computer
	}
	if g.Far.Plays(side) {
		return new(live.FarPlayer)
	}
	if t.OtherOccupant != nil {
		if occupant := t.OtherOccupant(g, side); occupant != nil {
			return occupant
		}
	}
	return live.Hands{}
}

// newMat referees a parked game from its position.
func (t *Table) newMat(setup *setUp) *tabletop.Mat {
	return t.top.NewMat(setup.Placement, &setup.continues.History, setup.continues.Unseen)
}

// putInPlay leaves the present mode, calls bring for a game, and puts that in play. If from is not nil,
// the game takes over its mat.
func (t *Table) putInPlay(from *pendingGame, bring func() *live.Game) {
	if from != nil {
		t.setUps.release(from)
	}
	t.become(func() mode {
		t.shelf.parkWaitingMatch()
		g := bring()
		t.setUps.drop(func(pending *pendingGame) bool { return isNew(pending) || pending.Mat.Board == g.Mat.Board })
		t.computerExpected = t.computerExpected || g.Level > 0
		return newPlaying(t, g)
	})
	if p := t.mode.(*playing); p.game.Over() { // the move that brought it was its last
		p.showResult()
	}
}

// begin makes a pending game the game in play, with any moves that have been made from it.
func (t *Table) begin(pending *pendingGame, lineup live.Lineup) {
	if pending.continues != nil { // the next game of its match
		t.unshelve(pending.setUp)
	}
	t.putInPlay(pending, func() *live.Game { return t.beginOn(pending.Mat, pending.history, lineup) })
}

func (t *Table) beginOn(mat *tabletop.Mat, history engine.History, lineup live.Lineup) *live.Game {
	key, waiting := t.shelf.newKey()
	if lineup.Number <= 1 { // it is a new game, and not the next of a match
		t.computerExpected = false
	}
	return live.Begin(t.surroundings(), live.Beginning{Key: key, Others: waiting, Date: t.Date(), Mat: mat, History: history, Lineup: lineup})
}

// houseLineup is that of a new game under the house rules, or under any that were chosen for it.
func (t *Table) houseLineup(game *engine.Game, start engine.Position, chosen *command.Choices) live.Lineup {
	l := live.Lineup{Rules: t.Rules}
	if chosen != nil && chosen.Game == game {
		l.Rules, l.Names = chosen.Rules, chosen.Names
		l.Far = stored.Far{Invitation: chosen.Invitation, Sides: chosen.FarSides}
		hasAFarSeat := !l.Far.Exists() || slices.ContainsFunc(houserules.Seated(game, start), l.Far.Plays)
		l.AgainstFar = chosen.Far && hasAFarSeat
		l.Rules.Strips = t.Rules.Strips
		if chosen.Position == start {
			l.Match, l.Spin = chosen.Match, chosen.Spin
		}
	}
	l.Rules = l.Rules.For(game, start)
	if l.Rules.Match > 0 {
		l.Match, l.Number = cmp.Or(l.Match, engine.NewMatch(l.Rules.Match)), 1
	}
	return l
}

// resumeKind continues the game that shelf.toResume finds, if any.
func (t *Table) resumeKind(kind *engine.Game, skip int) {
	if setup := t.shelf.toResume(kind, skip); setup != nil {
		t.resume(setup, referee.Verdict{})
	}
}

// resume continues a game from the shelf. The verdict is that of a move by which hands
// have done so, if any. A match that is between two games has its set-up lit.
func (t *Table) resume(setup *setUp, v referee.Verdict) {
	t.shelf.remove(setup.continues) // first, so that it does not give way to the game that it replaces
	if !setup.resumes() {
		l := t.toLobby()
		t.shelf.parkWaitingMatch()
		t.unshelve(setup)
		t.shelf.add(setup)
		l.forgetChoices()
		l.showAfresh(setup)
		return
	}
	pending := t.setUps.of(setup.Placement).pendingGameOf(setup)
	if pending != nil && pending.status().Wrong > 0 && v.Kind == referee.Nothing { // its pieces must be put back first
		pending = nil
	}
	t.putInPlay(pending, func() *live.Game {
		if pending != nil {
			return live.Continue(t.surroundings(), setup.continues, pending.Mat, v)
		}
		g := live.Continue(t.surroundings(), setup.continues, t.newMat(setup), v)
		g.AwaitPieces()
		return g
	})
	if v.Kind == referee.Nothing { // so that a second press of ok does not spin, or take a double
		t.top.PassButtons()
	}
}

// unshelve takes a match off the shelf between two of its games, and tells of that if it was parked.
func (t *Table) unshelve(match *setUp) {
	g := match.continues
	t.shelf.remove(g)
	if g.Parked {
		t.top.Record(g, stored.ResumeRecord)
		t.top.Emit(situation.Event{Event: "resume", Game: g.Game.Name, Position: match.start.String()})
	}
}

// toLobby parks any game in play. If the table is in its lobby already, that stays as it is.
func (t *Table) toLobby() *lobby {
	l, there := t.mode.(*lobby)
	if !there {
		l = &lobby{t: t, attended: true}
		t.become(func() mode { return l })
	}
	return l
}

// lightSetUp lights a game's set-up, or a position of it, if the table has the game.
func (t *Table) lightSetUp(game *engine.Game, position engine.Position) {
	if p, isAvailable := t.playable(game); isAvailable {
		t.toLobby().start(p, position)
	}
}

// choose lights what players have chosen, and keeps the rest for when it begins.
func (t *Table) choose(c *command.Choices) {
	switch p, isAvailable := t.playable(c.Game); {
	case c.ShowLinks: // the page that asked shows them
	case c.Join:
		t.join(c.Invitation)
	case c.Invitation != "" && t.resumeInvitation(c.Invitation): // an invitation is to one game or match
	case c.Resume && c.Invitation != "": // it has ended since it was asked for
	case c.Resume:
		t.resumeKind(c.Game, c.Skip)
	case c.Lesson:
		t.beginLesson(c.Game)
	case isAvailable:
		t.toLobby().choose(p, c)
	}
}

// numbered gives a mat's game its number on the ring. That is 0 if the game can no longer be started.
func (t *Table) numbered(mat placement.Placement) Playable {
	p, _ := t.playable(mat.Game)
	mat.Turned = false
	return Playable{mat, p.Number}
}
