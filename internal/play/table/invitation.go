package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/situation"
)

// An idle table plays a lesson's game in lights. They are steady between moves, so
// it costs one frame for each.
const (
	invitationBeat = 1500 * time.Millisecond
	invitationEnd  = 3 // beats for which the win shows
	invitationRest = 6 // beats of darkness
)

// invitation is a moment of that game, or zero.
type invitation struct {
	offer *Offer
	moves int
}

// invitation is what the table would show now, on the first game's board that is empty.
func (t *Table) invitation() invitation {
	idle := t.untouched(t.boards[hw.Hall].changedAt, t.boards[hw.Reed].changedAt) - forgetTime
	if !t.Invite || idle < 0 || t.inPlay() || t.lobby.lesson != nil {
		return invitation{}
	}
	i := slices.IndexFunc(t.Games, func(o Offer) bool {
		b := &t.boards[o.Corner.Board]
		return b.live && b.felt == magnets{} && len(o.Game.Lesson.Moves) > 0
	})
	if i < 0 {
		return invitation{}
	}
	last := len(t.Games[i].Game.Lesson.Moves)
	if beat := int(idle / invitationBeat % time.Duration(last+invitationEnd+invitationRest)); beat < last+invitationEnd {
		return invitation{&t.Games[i], min(beat, last)}
	}
	return invitation{}
}

func (i invitation) describe(s *situation.Situation) {
	if i.offer != nil {
		game := i.offer.Game
		s.Invitation = situation.Invitation{Game: game, Pieces: i.offer.Lay(engine.Public(game.Lesson.Before(i.moves)))}
	}
}
