package table

import (
	"cmp"
	"slices"

	"parlour/engine"
	"parlour/internal/play/command"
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
	if up := t.shelve(games, lastKey); up != nil && up.resumes() {
		t.shelf.remove(up.continues)
		t.play(nil, func() *live.Game {
			mat := t.newMat(up)
			if mat.Board.Live {
				mat.Referee.Wake(t.top.Now)
			}
			return live.Continue(t.surroundings(), up.continues, mat, referee.Verdict{})
		})
	}
	return t.output()
}

// Start parks the stored games, and begins a game whose pieces already stand, from its
// set-up if position is nil. Call it in place of Restore, before the first Step.
func (t *Table) Start(games []Saved, lastKey stored.Key, p Playable, position engine.Position) Output {
	if up := t.shelve(games, lastKey); up != nil {
		t.shelf.park(up)
	}
	history := engine.History{Game: p.Game, Start: position}
	if position == nil {
		history.Start = t.Chance.Shuffle(p.Game, p.Game.Starts[0], t.Rules)
	}
	lineup := t.houseLineup(p.Game, history.Start, nil)
	lineup.Problem = position != nil
	t.play(nil, func() *live.Game { return t.beginOn(t.top.NewMat(p.Placement, &history, nil), history, lineup) })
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
			t.shelf.add(setUpOf(saved.Playable, saved.Game))
		default:
			unparked = append(unparked, setUpOf(saved.Playable, saved.Game))
		}
	}
	// There is more than one only if a game began while the others could not be read.
	slices.SortFunc(unparked, func(a, b *setUp) int { return cmp.Compare(a.continues.Key, b.continues.Key) })
	for _, up := range unparked {
		t.shelf.parkWaitingMatch()
		t.shelf.add(up)
		current = up
	}
	return current
}

func (t *Table) surroundings() live.Surroundings {
	return live.Surroundings{Top: t.top, Chance: t.Chance, Adviser: &t.computer, SeatOf: t.seatOf}
}

func (t *Table) seatOf(g *stored.Game, side engine.Side) live.Seat {
	if slices.Contains(g.Computer, side) {
		return &t.computer
	}
	if t.OtherSeat != nil {
		if seat := t.OtherSeat(g, side); seat != nil {
			return seat
		}
	}
	return live.Hands{}
}

// newMat referees a parked game from its position.
func (t *Table) newMat(up *setUp) *tabletop.Mat {
	return t.top.NewMat(up.Placement, &up.continues.History, up.continues.Unseen)
}

// play becomes the mode of the game that is brought to the table. That takes over the mat
// of an opening, if one is given.
func (t *Table) play(from *opening, bring func() *live.Game) {
	if from != nil {
		t.setUps.release(from)
	}
	t.become(func() mode {
		t.shelf.parkWaitingMatch()
		g := bring()
		t.setUps.drop(func(o *opening) bool { return isNew(o) || o.Mat.Board == g.Mat.Board })
		t.computerExpected = t.computerExpected || g.Level > 0
		return newPlaying(t, g)
	})
}

// begin makes an opening the game in play, with any moves that have been made from it.
func (t *Table) begin(o *opening, lineup live.Lineup) {
	if o.continues != nil { // the next game of its match
		t.unshelve(o.setUp)
	}
	t.play(o, func() *live.Game { return t.beginOn(o.Mat, o.history, lineup) })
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

// resumeKind continues the waiting game of a kind or, with nil, the latest of any.
func (t *Table) resumeKind(kind *engine.Game) {
	if up := t.shelf.latest(kind); up != nil {
		t.resume(up, referee.Verdict{})
	}
}

// resume continues a game from the shelf. The verdict is that of a move by which hands
// have done so, if any. A match that is between two games has its set-up lit.
func (t *Table) resume(up *setUp, v referee.Verdict) {
	t.shelf.remove(up.continues) // first, so that it does not give way to the game that it replaces
	if !up.resumes() {
		l := t.toLobby()
		t.shelf.parkWaitingMatch()
		t.unshelve(up)
		t.shelf.add(up)
		l.forgetChoices()
		l.showAfresh(up)
		return
	}
	o := t.setUps.of(up.Placement).openingOf(up)
	if o != nil && o.status().Wrong > 0 && v.Kind == referee.Nothing {
		o = nil
	}
	t.play(o, func() *live.Game {
		if o != nil {
			return live.Continue(t.surroundings(), up.continues, o.Mat, v)
		}
		g := live.Continue(t.surroundings(), up.continues, t.newMat(up), v)
		g.AwaitPieces()
		return g
	})
	if v.Kind == referee.Nothing { // so that a second press of ok does not spin, or take a double
		t.top.PassButtons()
	}
}

// unshelve takes down a match that is between two of its games.
func (t *Table) unshelve(match *setUp) {
	g := match.continues
	t.shelf.remove(g)
	if g.Parked {
		t.top.Record(g, stored.ResumeRecord)
		t.top.Tell(situation.Event{Event: "resume", Game: g.Game.Name, Position: match.start.String()})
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

// lightSetUp lights a game's set-up, or a position of it, if the table offers the game.
func (t *Table) lightSetUp(game *engine.Game, position engine.Position) {
	if p, offered := t.playable(game); offered {
		t.toLobby().start(p, position)
	}
}

// choose lights what players have chosen, and keeps the rest for when it begins.
func (t *Table) choose(c *command.Choices) {
	switch p, offered := t.playable(c.Game); {
	case c.Resume:
		t.resumeKind(c.Game)
	case c.Lesson:
		t.teach(c.Game)
	case offered:
		t.toLobby().choose(p, c)
	}
}

// numbered is a mat's game with its number on the ring, or 0 if it can no longer be started.
func (t *Table) numbered(mat placement.Placement) Playable {
	p, _ := t.playable(mat.Game)
	mat.Turned = false
	return Playable{mat, p.Number}
}
