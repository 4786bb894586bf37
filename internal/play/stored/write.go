package stored

import (
	"strconv"
	"strings"
	"time"

	"parlour/engine"
)

// The records that have no fields.
const (
	BackRecord      = "back"
	ReturningRecord = "returning"
	ReturnedRecord  = "returned"
	RestoringRecord = "restoring"
	PauseRecord     = "pause"
	UnpauseRecord   = "unpause"
	ResumeRecord    = "resume"
	DoubleRecord    = "double"
	TakeRecord      = "take"
	LeftRecord      = "left"
)

// StartRecord begins a game.
func StartRecord(g *engine.Game, start engine.Position, date time.Time, turned bool) string {
	fields := []string{"start", g.Name, start.String(), date.Format(time.RFC3339)}
	if turned {
		fields = append(fields, "turned")
	}
	return join(fields...)
}

// ComputerRecord hands sides to the computer.
func (g *Game) ComputerRecord(level int, sides []engine.Side) string {
	fields := []string{"computer", strconv.Itoa(level)}
	for _, side := range sides {
		fields = append(fields, g.Game.Sides[side].Name)
	}
	return join(fields...)
}

// ParkRecord parks a game after all those with a lower order.
func ParkRecord(order int) string { return join("park", strconv.Itoa(order)) }

// extraOrder is below that of any game that players have parked.
const extraOrder = 0

// ParkExtraRecord parks a game, and makes it Extra for good.
func ParkExtraRecord() string { return ParkRecord(extraOrder) }

// LeadRecord is a spin for the lead.
func LeadRecord(s engine.Spin) string { return join("lead", s.String()) }

// LeadsRecord settles who begins.
func (g *Game) LeadsRecord(s engine.Side) string { return join("leads", g.Game.Sides[s].Name) }

// SpinRecord is the spin of the side to move.
func SpinRecord(s engine.Spin) string { return join("spin", s.String()) }

// MoveRecord plays a move of the position now.
func (g *Game) MoveRecord(move engine.Move) string {
	return join("move", g.Position().Notate(move), move.After.String())
}

// ChosenRecord is the computer's or a far player's move in the position now, not yet made.
func (g *Game) ChosenRecord(move engine.Move) string {
	return join("chosen", g.Position().Notate(move), move.After.String())
}

// UnseenRecord lists all the cells whose sensors are not believed.
func UnseenRecord(cells []engine.Cell) string {
	fields := []string{"unseen"}
	for _, c := range cells {
		fields = append(fields, c.String())
	}
	return join(fields...)
}

// EndRecord ends the game with the result that its position or its history gives.
func (g *Game) EndRecord(r engine.Result) string {
	ending := EndingOf(r)
	if r.Winner == engine.Nobody {
		return DrawRecord(ending)
	}
	return g.WinRecord(r.Winner, ending, g.WorstLoss(1-r.Winner))
}

// WorstLoss is the most that a side could still lose: see engine.Resignable. Outside a
// match it is 1.
func (g *Game) WorstLoss(s engine.Side) int {
	if p, ok := g.Position().(engine.Resignable); ok && g.MatchAtStart.Length > 0 {
		return p.WorstLoss(s, g.Spin(len(g.Moves)))
	}
	return 1
}

// WinRecord ends the game with a win. In a match it scores worth times the cube.
func (g *Game) WinRecord(winner engine.Side, e Ending, worth int) string {
	fields := []string{"end", g.Game.Sides[winner].Name, e.field()}
	if g.MatchAtStart.Length > 0 {
		fields = append(fields, strconv.Itoa(worth*g.Match().Cube))
	}
	return join(fields...)
}

// DrawRecord ends the game as a draw.
func DrawRecord(e Ending) string { return join("end", Draw, e.field()) }

// UnfinishedRecord ends the game without a result.
func UnfinishedRecord(code string) string { return join("end", Unfinished, code) }

func join(fields ...string) string { return strings.Join(fields, "\t") }
