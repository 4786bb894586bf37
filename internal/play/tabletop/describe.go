package tabletop

import (
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
)

var needCodes = [...]situation.Code{
	referee.NeedMove: situation.Move, referee.NeedLanding: situation.Land, referee.NeedChores: situation.Chores,
	referee.NeedJump: situation.JumpOn, referee.NeedOtherPiece: situation.WrongPiece,
	referee.NeedOK: situation.EndTurn, referee.NeedStop: situation.StopOrJump, referee.NeedChoice: situation.Question,
	referee.NeedArrows: situation.ArrowLeft, referee.NeedRepair: situation.Mismatch, referee.NeedReturn: situation.Return,
}

// Describe fills in what the referee has to say. A suggested move, if any, is pointed out.
func (m *Mat) Describe(s *situation.Situation, suggested *engine.Move) {
	guide := m.Referee.Guide(suggested)
	s.Code, s.Reason = needCodes[guide.Need], guide.Reason
	s.Mat, s.Left = m.Placement, guide.Left
	s.Play.Move = guide.Name
	if guide.Move != nil {
		s.Play = situation.PlayOf(guide.From, engine.Spin{}, *guide.Move)
	}
	s.Turn, s.Seats = guide.Turn, []engine.Seat{m.Seat(guide.Turn)}
	s.Cells = situation.Cells{
		MayLand: m.Sensors(guide.MayLand), Costly: m.Sensors(guide.Costly), MayMove: m.Sensors(guide.MayMove),
		Carries: situation.CarriesOn(m.Placement, guide.Carries), Unfelt: m.Sensors(guide.Unfelt.Played),
	}
	for _, piece := range guide.Pieces {
		standing := placement.Standing{Piece: piece.Piece, Sensor: m.Sensor(piece.Cell)}
		s.Pieces = append(s.Pieces, standing)
		if piece.Frozen {
			s.Frozen = append(s.Frozen, standing)
		}
	}
}

// AwaitsMove reports whether, after Describe, a move that is lit is still the thing to ask for.
func (m *Mat) AwaitsMove(s *situation.Situation) bool {
	onlySeemsPlayed := s.Code == situation.EndTurn && !m.Status().Moved // as a play from stack to stack does
	return s.Code == situation.Move || onlySeemsPlayed
}

// CarriesFor leads the pieces on the board to a position.
func (b *Board) CarriesFor(mat placement.Placement, position engine.Position) []situation.Carry {
	return situation.CarriesOn(mat, referee.CarriesFor(mat.AsFelt(), position, b.Felt.FeltThrough(mat)))
}

// Standing lists those of a position's pieces that are on the board already.
func (b *Board) Standing(mat placement.Placement, position engine.Position) []placement.Standing {
	return slices.DeleteFunc(b.Lay(mat, position), func(p placement.Standing) bool { return b.Felt[p.Sensor.Rank][p.Sensor.File] == hw.None })
}

// Highlight adds to an ending the pieces that decided the game, and any secret.
func (m *Mat) Highlight(e *situation.Ending, last engine.Position) {
	if h, ok := last.(engine.Highlighter); ok {
		e.Winning = m.OnSensors(slices.DeleteFunc(h.Pieces(), func(p engine.Piece) bool { return !slices.Contains(h.Winning(), p.Spot) }))
	}
	if secret, ok := last.(engine.Secret); ok {
		_, field := secret.Reveal()
		e.Field = m.OnSensors(field)
	}
}

// OnSensors puts pieces on the first cells of their spots.
func (m *Mat) OnSensors(pieces []engine.Piece) (standing []placement.Standing) {
	for _, piece := range pieces {
		standing = append(standing, placement.Standing{Piece: piece, Sensor: m.Sensor(m.Game.Board.Spots[piece.Spot][0])})
	}
	return standing
}
