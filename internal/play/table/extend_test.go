package table

import (
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/houserules"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/sensors"
)

// The mode and the seat in this file are made up. Nothing else in the program knows of them.

// tally is a mode that counts presses of next, until back is pressed.
type tally struct {
	t     *Table
	count int
}

func (*tally) step()              {}
func (*tally) leave()             {}
func (*tally) activity() activity { return activity{atPause: true} }

func (*tally) buttons() (b situation.Buttons) {
	b[hw.Next].Press, b[hw.Back].Press = "count", "stop-counting"
	return b
}

func (m *tally) do(c command.Command) {
	switch c.Verb {
	case "count":
		m.count++
	case "stop-counting":
		m.t.toLobby()
	}
}

func (m *tally) describe(s *situation.Situation) { s.Code, s.Number = "tally", m.count }

func TestAMadeUpMode(t *testing.T) {
	p := played(t, "checkers", "", 4)
	press := func(b hw.Button) {
		p.wait(time.Second)
		p.step(sensors.Report{Presses: []sensors.Press{{Button: b, At: p.at}}})
	}
	p.become(func() mode { return &tally{t: p.Table} })
	press(hw.Next)
	press(hw.Next)
	p.wantParked("checkers")

	p.give("propose game=tousel")
	press(hw.Next) // which refuses it, as a dialog owns the buttons
	if s := p.shown; s.Code != "tally" || s.Number != 2 || s.Request != nil {
		p.fail("the table is at %s %d", s.Code, s.Number)
	}
	press(hw.Back)
	press(hw.OK)
	p.wantInPlay("checkers", 4)
}

// ponderer is a seat that takes five seconds over everything. It first names a move that
// is not legal, doubles whenever it may, and plays the last legal move.
type ponderer struct {
	decision *live.Decision
	askedAt  time.Duration
}

func (*ponderer) Name() string { return "ponderer" }
func (*ponderer) ByHand() bool { return false }
func (s *ponderer) Stop()      { s.decision = nil }

func (s *ponderer) Ask(now time.Duration, d live.Decision) { s.decision, s.askedAt = &d, now }

func (s *ponderer) Answer(now time.Duration) (command.Command, bool) {
	d, q := s.decision, s.decision.Question
	switch {
	case now-s.askedAt < 5*time.Second:
		return command.Command{Verb: command.Move, Move: "z9-z1"}, true
	case d.Game.Spins() && q.Spin == engine.Spin{}:
		return command.Command{Verb: command.Double}, true
	}
	moves := q.Position.Moves(q.Spin)
	return command.Command{Verb: command.Move, Move: q.Position.Notate(moves[len(moves)-1])}, true
}

func seatPonderer(p *parlour, side engine.Side) {
	p.OtherOccupant = func(_ *stored.Game, s engine.Side) live.Occupant {
		if s == side {
			return new(ponderer)
		}
		return nil
	}
}

func TestAMadeUpSeatPlaysEveryGame(t *testing.T) {
	for _, game := range playables {
		t.Run(game.Game.Name, func(t *testing.T) {
			p, seated := newParlour(t), houserules.Seated(game.Game, game.Game.Starts[0])
			seatPonderer(p, seated[1])
			p.playNew(game.Game.Name, "", 2*len(seated))
			p.wait(time.Hour)
			p.boot()
			p.wait(time.Second)
			p.push(hw.OK)
			for range len(seated) {
				p.turn()
			}
			if chosen := p.count("ponderer"); chosen < 3 || p.count("mismatch") > 0 {
				p.fail("the seat chose %d moves", chosen)
			}
		})
	}
}

func TestAMadeUpSeatDoubles(t *testing.T) {
	p := newParlour(t, engine.Spin{3, 1})
	seatPonderer(p, 1)
	p.playNew("backgammon", "match=5", 1)
	if p.give("spin"); p.count("spin") != 1 {
		p.fail("the table spun for a seat that is not at it")
	}
	if p.wait(7 * time.Second); p.shown.Buttons[hw.OK].Press != command.Take {
		p.fail("the seat should have doubled")
	}
}
