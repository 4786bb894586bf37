package table

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/situation"
	"parlour/internal/play/tabletop"
)

// An idle table plays a lesson's game in lights. They are steady between moves, so
// it costs one frame for each.
const (
	invitationBeat = 1500 * time.Millisecond
	invitationEnd  = 3 // beats for which the win shows
	invitationRest = 6 // beats of darkness
)

// invitation is a moment of that game. The zero invitation shows nothing.
type invitation struct {
	game  *Playable
	moves int
}

// invitation is what the table would show now, on the first game's board that is empty.
func (t *Table) invitation() invitation {
	idle := t.top.Untouched(t.top.Boards[hw.Hall].ChangedAt, t.top.Boards[hw.Reed].ChangedAt) - forgetTime
	if !t.Invite || idle < 0 {
		return invitation{}
	}
	i := slices.IndexFunc(t.Games, func(p Playable) bool {
		b := t.top.BoardOf(p.Placement)
		return b.Live && b.Felt == tabletop.Magnets{} && len(p.Game.Lesson.Moves) > 0
	})
	if i < 0 {
		return invitation{}
	}
	last := len(t.Games[i].Game.Lesson.Moves)
	beatsInARound := last + invitationEnd + invitationRest
	beat := int(idle/invitationBeat) % beatsInARound
	if beat < last+invitationEnd {
		return invitation{&t.Games[i], min(beat, last)}
	}
	return invitation{}
}

func (i invitation) describe(s *situation.Situation) {
	if i.game != nil {
		game := i.game.Game
		s.Invitation = situation.Invitation{Game: game, Pieces: i.game.Lay(engine.Public(game.Lesson.Before(i.moves)))}
	}
}
