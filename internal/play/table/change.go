package table

import (
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
)

// changeOfGame is the dialog that offers to park the game in play, for one that has been set up.
type changeOfGame struct{ *playing }

func (d changeOfGame) stands() bool { return d.offered }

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
	o := d.beside
	s.Code = situation.Switch
	if d.isCoveredBy(o) && o.Mat.Board == d.game.Mat.Board {
		s.Cells, s.Pieces, s.Frozen = situation.Cells{}, nil, nil
	}
	if o.continues != nil && o.Game == d.game.Game { // the two only change places
		s.GivesWay = situation.Nothing
	}
	guide := o.referee().Guide(nil)
	s.MayLand = append(s.MayLand, o.Mat.Sensors(guide.MayLand)...)
	for _, piece := range guide.Pieces {
		s.Offered = append(s.Offered, o.Mat.Sensor(piece.Cell))
	}
}
