package tabletop

import (
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
)

// Mat is a game's mat on a board, with the referee that follows the hands on it. It feels
// every touch until it is removed.
type Mat struct {
	placement.Placement
	Board    *Board
	Referee  *referee.Referee
	Finished bool // its game is over, so the sensors that it did without no longer matter

	top      *Top
	history  *engine.History
	allowed  referee.Allowed
	undone   *engine.Move // see GuideHome
	revision int          // the referee's revision when the situation was last described
}

// NewMat begins to referee a history, with nothing yet to be played. The unseen cells are
// those whose sensors the players have said are wrong.
func (top *Top) NewMat(p placement.Placement, h *engine.History, unseen []engine.Cell) *Mat {
	m := &Mat{Placement: p, Board: top.BoardOf(p), top: top, history: h, allowed: referee.Allowed{Nothing: true}}
	m.newReferee(unseen)
	top.mats = append(top.mats, m)
	top.Changed()
	return m
}

func (m *Mat) newReferee(unseen []engine.Cell) {
	top := m.top
	m.Referee = referee.New(top.Now, m.AsFelt(), top.settle, m.Board.Felt.FeltThrough(m.Placement))
	m.Referee.Open(m.history, m.allowed)
	m.Referee.SetUnseen(unseen)
	m.Referee.SetFaulty(m.Cells(top.faulty))
	if m.undone != nil {
		m.Referee.Return(top.Now, m.undone)
	}
}

// Status is the status of the mat's referee.
func (m *Mat) Status() *referee.Status { return m.Referee.Status() }

// Remove stops refereeing, and closes any mismatch on the mat.
func (m *Mat) Remove() {
	m.CloseMismatch()
	m.top.mats = slices.DeleteFunc(m.top.mats, func(other *Mat) bool { return other == m })
	m.top.Changed()
}

// Open says what may be played at the end of a history.
func (m *Mat) Open(h *engine.History, allowed referee.Allowed) {
	m.history, m.allowed, m.undone = h, allowed, nil
	m.Referee.Open(h, allowed)
	m.top.Changed()
}

// GuideHome has the lights lead the pieces to the position, after a move has been undone.
// Call Open first.
func (m *Mat) GuideHome(undone *engine.Move) {
	m.undone = undone
	m.Referee.Return(m.top.Now, undone)
}

// Cleared reports whether no piece stood on the mat when its board last rested.
func (m *Mat) Cleared() bool {
	for _, cells := range m.Game.Board.Spots {
		for _, c := range cells {
			s := m.Sensor(c)
			if m.Board.Settled[s.Rank][s.File] != hw.None && !slices.Contains(m.Referee.Unseen(), c) {
				return false
			}
		}
	}
	return m.Board.EverLive
}

// CallMismatch beeps, and tells what is wrong on the mat.
func (m *Mat) CallMismatch() {
	var lift, place []engine.Cell
	if guide := m.Referee.Guide(nil); guide.Need != referee.NeedArrows { // when ok only came too early, no piece is out of place
		for _, c := range guide.Carries {
			if c.From.OnBoard() && !slices.Contains(lift, c.From.Cell) {
				lift = append(lift, c.From.Cell)
			}
			if c.To.OnBoard() && !slices.Contains(place, c.To.Cell) {
				place = append(place, c.To.Cell)
			}
		}
	}
	m.top.mismatched, m.top.output.Beep = m, true
	m.top.Emit(situation.Event{Event: "mismatch", Reason: string(m.Status().Reason), Lift: m.SensorNames(lift), Place: m.SensorNames(place)})
}

// HasMismatch reports whether a mismatch has been called on the mat, and not closed.
func (m *Mat) HasMismatch() bool { return m.top.mismatched == m }

// CloseMismatch closes a mismatch only if it is on this mat.
func (m *Mat) CloseMismatch() {
	if m.HasMismatch() {
		m.top.CloseMismatch()
	}
}

// CloseMismatch tells that any mismatch is mended, or no longer matters.
func (top *Top) CloseMismatch() {
	if top.mismatched != nil {
		top.mismatched = nil
		top.Emit(situation.Event{Event: "restored"})
	}
}

// SensorNames names the sensors under cells. It is never nil, so that an event has the list.
func (m *Mat) SensorNames(cells []engine.Cell) []string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = m.Sensor(c).String()
	}
	return names
}
