package table

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// shortOfTime is a game in which the side to move has about three seconds left.
func shortOfTime(t *testing.T, name string) (p *parlour, mover engine.Side) {
	p = played(t, name, "clock=1m"+map[string]string{"tousel": "&seats=south,north"}[name], 4)
	p.wait(2 * time.Second)
	for p.running().Left > 3*time.Second {
		p.wait(100 * time.Millisecond)
	}
	return p, p.running().Side
}

func (p *parlour) running() situation.Clock {
	for _, c := range p.shown.Clocks {
		if c.Running {
			return c
		}
	}
	p.fail("no clock runs")
	return situation.Clock{}
}

func TestNobodyLosesOnTimeToAKnockOrADeadSensor(t *testing.T) {
	mishaps := map[string]func(p *parlour) []placement.Standing{
		"a knock": func(p *parlour) []placement.Standing { return p.shown.Pieces[1:] },
		"a hidden landing": func(p *parlour) []placement.Standing {
			g := p.game()
			for _, move := range g.Position().Moves(g.Spin(len(g.Moves))) {
				for _, piece := range p.shown.Pieces {
					if piece.Spot == move.Steps[0].From {
						return []placement.Standing{piece}
					}
				}
			}
			return nil
		},
	}
	for _, game := range playables {
		for name, mishap := range mishaps {
			t.Run(game.Game.Name+"/"+name, func(t *testing.T) {
				p, mover := shortOfTime(t, game.Game.Name)
				lost := mishap(p)
				for _, piece := range lost {
					p.set(piece.Sensor, hw.None)
				}
				p.wait(50 * time.Second)
				for _, piece := range lost {
					p.set(piece.Sensor, piece.Magnet())
				}
				if p.wait(200 * time.Millisecond); p.game().Over() || p.running().Side != mover || p.running().Left < 2*time.Second {
					p.fail("the clocks are %v", p.shown.Clocks)
				}
				p.wait(5 * time.Second)
				if p.game().Ending.Code != stored.OutOfTime {
					p.fail("his own time should still run out")
				}
			})
		}
	}
}

func TestTheOtherSidesMistakeIsNotCharged(t *testing.T) {
	p := ruled(t, clockOf("1m"), "checkers", men)
	p.turn()
	p.wait(57 * time.Second)
	p.set(cell("reed:j7"), hw.None) // Black again
	p.wait(400 * time.Millisecond)
	p.set(cell("reed:i6"), hw.Round)
	p.wait(2 * time.Minute)
	p.ended("", "", 0)
	p.hasLeft(1, 3*time.Second, time.Second)
}

func TestHisOwnWrongMoveIsCharged(t *testing.T) {
	p := ruled(t, clockOf("1m"), "checkers", men)
	p.turn()
	p.set(cell("reed:c4"), hw.None)
	p.wait(400 * time.Millisecond)
	p.set(cell("reed:c6"), hw.Round)
	p.wait(2 * time.Minute)
	p.ended("black", "white ran out of time", 0)
}

func TestAMoveCountsAsOfItsLanding(t *testing.T) {
	for late, winner := range map[time.Duration]string{-200 * time.Millisecond: "", 300 * time.Millisecond: "black"} {
		p := ruled(t, clockOf("1m"), "checkers", men)
		p.turn()
		p.wait(58 * time.Second)
		p.set(cell("reed:c4"), hw.None)
		p.wait(2*time.Second + late)
		p.set(cell("reed:d5"), hw.Round)
		if p.wait(time.Second); p.game().Winner != winner {
			p.fail("a landing %v after the flag gave %q", late, p.game().Winner)
		}
	}
}

func TestPausingStopsTheClocks(t *testing.T) {
	p := ruled(t, clockOf("1m"), "checkers", men)
	p.turn()
	p.wait(10 * time.Second)
	p.hold(hw.Next)
	p.wait(5 * time.Minute)
	p.boot()
	p.wait(4 * time.Minute)
	p.hasLeft(1, 50*time.Second, 100*time.Millisecond)
	p.push(hw.OK)
	p.wait(10 * time.Second)
	p.hasLeft(1, 40*time.Second, 100*time.Millisecond)

	p.hold(hw.Next)
	p.make(p.game().Mat.Placement, p.game().Position(), engine.Spin{}, p.game().Position().Moves(engine.Spin{})[0])
	if p.wait(time.Second); p.running().Side != 0 || p.count("unpause") != 2 {
		p.fail("a move should end the pause")
	}
}

func TestEachSideHasItsOwnTime(t *testing.T) {
	p := ruled(t, clockOf("5m vs 1m"), "checkers", men)
	p.turn()
	if c := p.shown.Clocks; c[0].Of != 5*time.Minute || c[1].Of != time.Minute || c[0].Left != 5*time.Minute {
		p.fail("the clocks are %v", c)
	}
	p.wait(time.Minute)
	p.ended("black", "white ran out of time", 0)
}

func TestAMatchClockRunsForTheWholeMatch(t *testing.T) {
	p := played(t, "backgammon", "match=5&clock=2m/12s+per+point", 1)
	p.wait(time.Second)
	slow := p.running().Side
	p.hasLeft(slow, 10*time.Minute, 0)
	p.wait(4*time.Minute + 10*time.Second) // the delay's first two seconds have gone
	p.give("resign white")
	p.wait(time.Hour)
	p.boot()
	p.setUp("backgammon")
	p.push(hw.OK)
	p.hasLeft(slow, 6*time.Minute, time.Second)
	p.hasLeft(1-slow, 10*time.Minute, 0)

	p.turn()
	p.wait(11 * time.Minute)
	if _, won := p.game().Outcome().Winner(); !won || p.game().Ending.Code != stored.OutOfTime {
		p.fail("a fallen flag should lose the match, and it is at %+v", p.game().Outcome())
	}
}

func TestAFallenFlagCostsNoGammonThatWasSaved(t *testing.T) {
	p := newParlour(t, engine.Spin{2, 1})
	p.give("choose game=backgammon&match=7&clock=20s&position=" + url.QueryEscape("XGID=-CCCBBB----------------cc-:0:0:-1:00:0:0:0:7:10"))
	p.arrange(matOf("backgammon"), p.shown.Chosen.Position)
	p.pushes(hw.OK, hw.OK)
	loser := 1 - p.game().Position().Turn()
	p.turn()
	if p.wait(time.Minute); p.game().Position().(engine.Staked).Loss(loser) != 2 || p.game().Points != 1 {
		p.fail("a side that was sure to bear a man off lost %d", p.game().Points)
	}
}

func TestAPassIsAskedForOnlyOnceOKWouldTakeIt(t *testing.T) {
	p := begun(t, "backgammon", "white:4AAAAAYAQAAAAA", engine.Spin{6, 6})
	p.push(hw.OK)
	for range 60 {
		asks := strings.Contains(p.View().Prompt, "Press ok") || p.shown.AwaitsOK()
		if asks != (p.shown.Buttons[hw.OK].Press == command.Confirm) {
			p.fail("the words and the button disagree")
		}
		p.wait(50 * time.Millisecond)
	}
	if p.shown.Code != situation.EndTurn {
		p.fail("the pass should be due")
	}
}

func TestAnArrowThatIsPlayedEndsAPause(t *testing.T) {
	p := played(t, "backgammon", "clock=5m", 1)
	p.hold(hw.Next)
	g := p.game()
	p.make(g.Mat.Placement, g.Position(), g.Spin(1), g.Position().Moves(g.Spin(1))[0])
	if p.wait(time.Second); !g.ClockRuns() || p.shown.Buttons[hw.OK].Press != command.Confirm {
		p.fail("the clock should run, and ok should end the turn")
	}
}

func TestNoSensorThatDiesUnderAPieceLosesOnTime(t *testing.T) {
	for _, name := range []string{"military", "tousel", "backgammon"} {
		first, _ := shortOfTime(t, name)
		for _, piece := range first.shown.Pieces {
			p, _ := shortOfTime(t, name)
			p.set(piece.Sensor, hw.None)
			p.wait(30 * time.Second)
			// With no mismatch, it looked just like a man moved on to a stack, and he played no more.
			if looksLikePlay := name == "backgammon" && p.count("mismatch") == 0; p.game().Over() && !looksLikePlay {
				p.fail("%s died in %s", piece.Sensor, name)
			}
		}
	}
}
