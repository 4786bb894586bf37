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
	demonstrationBeat = 1500 * time.Millisecond
	demonstrationEnd  = 3 // beats for which the win shows
	demonstrationRest = 6 // beats of darkness
)

// demonstration is a moment of that game. The zero demonstration shows nothing.
type demonstration struct {
	game  *Playable
	moves int
}

// demonstration is what the table would show now, on the first game's board that is empty.
func (t *Table) demonstration() demonstration {
	idle := t.top.Untouched(t.top.Boards[hw.Hall].ChangedAt, t.top.Boards[hw.Reed].ChangedAt) - forgetTime
	if !t.Invite || idle < 0 {
		return demonstration{}
	}
	i := slices.IndexFunc(t.Games, func(p Playable) bool {
		b := t.top.BoardOf(p.Placement)
		return b.Live && b.Felt == tabletop.Magnets{} && len(p.Game.Lesson.Moves) > 0
	})
	if i < 0 {
		return demonstration{}
	}
	last := len(t.Games[i].Game.Lesson.Moves)
	beatsInARound := last + demonstrationEnd + demonstrationRest
	beat := int(idle/demonstrationBeat) % beatsInARound
	if beat < last+demonstrationEnd {
		return demonstration{&t.Games[i], min(beat, last)}
	}
	return demonstration{}
}

func (i demonstration) describe(s *situation.Situation) {
	if i.game != nil {
		game := i.game.Game
		s.Demonstration = situation.Demonstration{Game: game, Pieces: i.game.Lay(engine.Public(game.Lesson.Before(i.moves)))}
	}
}
