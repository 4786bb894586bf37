package table

import (
	"slices"
	"time"

	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/show/words"
	"parlour/sensors"
)

// pressed is a press that has been made, with how things stood before it.
type pressed struct {
	*parlour
	before  *situation.Situation
	game    *live.Game // in play or showing its result, or nil
	written int
}

func (p pressed) wrote(kind string) bool { return p.store.wroteSince(p.written, kind) }

// press presses a button, and fails unless it does what its caption says.
func (p *parlour) press(press sensors.Press) {
	p.step(sensors.Report{}) // so that the captions are those of this moment
	was := pressed{p, p.situation, p.game(), len(p.store.all)}
	button := was.before.Buttons[press.Button]
	verb := button.Press
	if press.Held && button.Hold != "" {
		verb = button.Hold
	} else if !press.Held && p.top.ButtonsRestAt(press.At) {
		verb = ""
	}
	if verb == command.Confirm || verb == command.Answer {
		p.audit.confirmedAt = p.at
	}
	p.audit.verbs[verb]++
	p.audit.verb = verb
	p.step(sensors.Report{Presses: []sensors.Press{press}})

	caption := words.Open(words.Default).Caption(verb)
	if !was.didAsItSaid(verb, p.situation) || (caption == "") != (verb == "") {
		p.fail("%v said %q at %s, and led to %s", press, caption, was.before.Code, p.situation.Code)
	}
}

// didAsItSaid lets a move that hands had finished be taken in the same step.
func (p pressed) didAsItSaid(verb command.Verb, after *situation.Situation) bool {
	before, g := p.before, p.game
	if did, isFar := p.didAsAFarGameSaid(verb, after); isFar {
		return did
	}
	switch verb {
	case "", command.PlayOn, command.Refuse:
		unchanged := !p.wrote("end") && !p.wrote("start") && !p.wrote("spin") && !p.wrote("back") && !p.wrote("left")
		closed := after.Request == nil && after.Code != situation.GiveUp && after.Code != situation.Offered && after.Code != situation.LeaveMatch
		return (unchanged || p.wrote("move") || after.Computer > 0 && before.InPlay || p.wrote("lead") && before.InPlay) && (verb == "" || closed || after.Request != before.Request)
	case command.Spin:
		return p.wrote("spin") || p.wrote("lead") || after.SpunAt == p.at
	case command.Confirm:
		if p.wrote("back") && !p.wrote("move") { // that has a caption of its own
			return false
		}
		if before.Lesson == nil && (before.Code == situation.EndTurn || before.Code == situation.StopOrJump) {
			p.wait(2050 * time.Millisecond)
			return p.wrote("move") || p.situation.Code == situation.Question
		}
		return true
	case command.ConfirmBack:
		p.wait(2050 * time.Millisecond)
		return p.wrote("back") || p.situation.Code == situation.Question
	case command.Answer:
		asks := p.count("ask")
		p.wait(2050 * time.Millisecond)
		return !g.Mat.Status().Asking || p.wrote("move") || p.count("ask") > asks // pieces had moved on
	case command.NextChoice:
		return g.Mat.Status().Asking && !p.wrote("move")
	case command.Hint:
		return after.Buttons[hw.Next].Press != command.Hint || p.wrote("move")
	case command.TakeBack:
		return p.wrote("back") && after.InPlay
	case command.Vouch:
		return p.wrote("unseen") || after.Code == situation.Question || !after.InPlay && len(after.Faults) > 0
	case command.Pause:
		return p.wrote("pause") && (!p.parlour.game().ClockRuns() || p.wrote("move"))
	case command.Unpause:
		return p.wrote("unpause") && !p.wrote("spin")
	case command.AskToGiveUp:
		return after.Code == situation.GiveUp || p.wrote("move")
	case command.GiveUp:
		return g.Winner == stored.Unfinished
	case command.NextEnding:
		return after.Choice != before.Choice || p.wrote("move")
	case command.Offer:
		return after.Code == situation.Offered || p.wrote("move")
	case command.Concede, command.Agree:
		return g.Outline().Finished() && g.Ending.Side == before.Choice.Side
	case command.Double:
		return p.wrote("double")
	case command.Take:
		return p.wrote("take")
	case command.Drop:
		return g.Points == g.Match().Cube
	case command.AskToLeave:
		return after.Code == situation.LeaveMatch && !p.wrote("left")
	case command.LeaveMatch:
		return p.wrote("left")
	case command.Accept:
		return p.didAccept(before.Request, after)
	case command.Switch:
		return p.didSwitch(after)
	}
	return p.didAsTheLobbySaid(verb, after)
}

func (p pressed) didAccept(c *command.Choices, after *situation.Situation) bool {
	switch {
	case after.Request != nil:
		return false
	case c.Lesson:
		return after.Lesson != nil && after.Mat.Game == c.Game
	case c.Resume, c.Join, c.ShowLinks:
		return !p.wrote("start")
	}
	if after.Far != nil && after.Far.Invitation == c.Invitation { // an invitation is to one game
		return !p.wrote("start")
	}
	return !after.InPlay && after.Chosen == c && after.Level == c.Level || p.wrote("start") && after.Mat.Game == c.Game
}

func (p pressed) didSwitch(after *situation.Situation) bool {
	if !p.before.InPlay { // to a new game, from a parked one that might be being put back
		p.wait(3 * time.Second)
		return p.wrote("start") || !p.situation.Continues
	}
	if after.InPlay {
		return after.Mat.Game == p.before.Other && p.parlour.game() != p.game
	}
	return p.wrote("park") || p.wrote("end")
}

func (p pressed) didAsTheLobbySaid(verb command.Verb, after *situation.Situation) bool {
	before := p.before
	startedWhatShowed := p.wrote("start") && after.Mat.Game == before.Mat.Game
	switch verb {
	case command.Begin:
		return startedWhatShowed && !p.wrote("lead")
	case command.ComputerBegins:
		return startedWhatShowed && slices.Contains(p.parlour.game().Computer, after.Start.Turn())
	case command.Continue:
		decides := p.wrote("spin") || p.wrote("take") || p.wrote("double")
		return p.wrote("resume") && after.Mat.Game == before.Mat.Game && (!decides || after.Computer > 0)
	case command.NextSetUp:
		return after.Code == situation.Preview || after.Code == situation.Ready || p.wrote("move")
	case command.Opponent:
		l, inLobby := p.mode.(*lobby)
		return !inLobby || l.level == (before.Level+1)%(stored.MaxLevel+1)
	case command.Learn:
		return after.Lesson != nil && !p.wrote("start")
	case command.EndLesson:
		return after.Lesson == nil
	case command.TryLevel1:
		return after.Lesson == nil && after.Level == 1 && after.Mat.Game == before.Mat.Game
	case command.TestSensors:
		return after.Code == situation.SensorTest
	case command.EndTest:
		return after.Code != situation.SensorTest
	}
	return false
}
