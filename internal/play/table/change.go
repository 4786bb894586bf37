package table

import (
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
)

// changeOfGame is the dialog that asks whether to park the game in play, for one that has been set up.
type changeOfGame struct{ *playing }

func (d changeOfGame) stands() bool { return d.asksToChange }

func (changeOfGame) buttons() (b situation.Buttons) {
	b[hw.OK].Press = command.Switch
	b[hw.Back] = situation.Button{Press: command.PlayOn, Hold: command.AskToGiveUp}
	return b
}

func (changeOfGame) answer(verb command.Verb) (command.Command, bool) {
	return command.Command{Verb: verb}, true
}

// describe points at the other game's pieces, so that the light that asks for ok is understood.
func (d changeOfGame) describe(s *situation.Situation) {
	pending := d.wanted
	s.Code = situation.Switch
	if d.isCoveredBy(pending) && pending.Mat.Board == d.game.Mat.Board {
		s.Cells, s.Pieces, s.Frozen = situation.Cells{}, nil, nil
	}
	if pending.continues != nil && pending.Game == d.game.Game { // the two only change places
		s.GivesWay = situation.Nothing
	}
	guide := pending.referee().Guide(nil)
	s.MayLand = append(s.MayLand, pending.Mat.Sensors(guide.MayLand)...)
	for _, piece := range guide.Pieces {
		s.OtherGamesPieces = append(s.OtherGamesPieces, pending.Mat.Sensor(piece.Cell))
	}
}
