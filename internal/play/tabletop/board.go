package tabletop

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
	"parlour/internal/play/referee"
	"parlour/sensors"
)

const (
	// restDelay is how long a board must rest for a change to count as a touch,
	// so that a flickering sensor cannot keep a game from parking.
	restDelay = 150 * time.Millisecond

	// outage is the shortest silence of a board in which a move could be made.
	outage = 250 * time.Millisecond
)

// Magnets is what each sensor of a board feels, by rank and then file.
type Magnets [hw.MaxSide][hw.MaxSide]hw.Magnet

// Board is what the table knows of a sensor board, whatever game lies on it.
type Board struct {
	ID hw.Board

	Live       bool          // its sensors can be read now
	EverLive   bool          // they have been read since the table started
	AnsweredAt time.Duration // when they first were, or came back after an outage
	LostAt     time.Duration // when they last stopped answering

	Felt      Magnets
	ChangedAt time.Duration
	Unsettled bool // it has changed within restDelay

	Settled   Magnets       // what was felt when it last rested
	SettledAt time.Duration // when it came to be so
	Rests     int           // counts the changes of Settled
}

// FeltThrough is the magnets as the referee of a game on a mat feels them.
func (m *Magnets) FeltThrough(mat placement.Placement) func(engine.Cell) referee.Feel {
	return func(c engine.Cell) referee.Feel {
		s := mat.Sensor(c)
		return feelOf(m[s.Rank][s.File])
	}
}

func feelOf(m hw.Magnet) referee.Feel {
	return [...]referee.Feel{hw.None: referee.Empty, hw.Round: referee.Round, hw.Square: referee.Square}[m]
}

// BoardOf is the board under a mat.
func (top *Top) BoardOf(mat placement.Placement) *Board { return &top.Boards[mat.Corner.Board] }

// Lay puts a position's pieces on their sensors. On a spot with several cells, it prefers those
// where a piece already stands.
func (b *Board) Lay(mat placement.Placement, position engine.Position) []placement.Standing {
	pieces := mat.Lay(position)
	feels := func(c hw.Cell) bool { return b.Felt[c.Rank][c.File] != hw.None }
	taken := func(c hw.Cell) bool {
		return slices.ContainsFunc(pieces, func(p placement.Standing) bool { return p.Sensor == c })
	}
	for i, piece := range pieces {
		for _, other := range mat.Sensors(mat.Game.Board.Spots[piece.Spot]) {
			if !feels(pieces[i].Sensor) && feels(other) && !taken(other) {
				pieces[i].Sensor = other
			}
		}
	}
	return pieces
}

// Compare lists the cells to lift from and to fill for a position to stand.
func (b *Board) Compare(mat placement.Placement, position engine.Position) (lift, place []engine.Cell) {
	return referee.Compare(&mat.AsFelt().Board, position, b.Felt.FeltThrough(mat))
}

func (top *Top) feel(c sensors.Change) {
	b := &top.Boards[c.Cell.Board]
	b.Felt[c.Cell.Rank][c.Cell.File] = c.Magnet
	b.ChangedAt, b.Unsettled = top.Now, true
	for _, m := range top.mats {
		if cell, on := m.Cell(c.Cell); on {
			m.Referee.Feel(top.Now, cell, feelOf(c.Magnet))
		}
	}
	top.Changed()
}

// watch follows a board's coming and going, and notes when it has rested.
func (top *Top) watch(b *Board, live bool) {
	switch {
	case live && !b.Live:
		top.boardAnswers(b)
	case !live && b.Live:
		b.LostAt = top.Now
	}
	Update(top, &b.Live, live)
	if !live || !b.Unsettled || top.Now-b.ChangedAt < restDelay {
		return
	}
	Update(top, &b.Unsettled, false)
	if b.Felt != b.Settled {
		b.Settled, b.SettledAt = b.Felt, b.ChangedAt
		b.Rests++
	}
}

// boardAnswers tells the referees on a board that pieces may have moved while it was silent.
func (top *Top) boardAnswers(b *Board) {
	first := !b.EverLive
	if !first && top.Now-b.LostAt < outage {
		return
	}
	b.AnsweredAt = top.Now
	if first {
		b.EverLive = true
		b.Settled, b.Unsettled = b.Felt, false
		b.Rests++
	}
	for _, m := range top.mats {
		if m.Board != b {
			continue
		}
		if first { // the pieces found at power-on are no landings
			m.newReferee(m.Referee.Unseen())
		}
		m.Referee.Wake(top.Now)
	}
}
