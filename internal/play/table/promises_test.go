package table

import (
	"slices"
	"strings"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/sensors"
)

// This file holds every table under test to its promises, at every step.

// audit is what the checks remember.
type audit struct {
	touched     map[hw.Cell]time.Duration
	confirmedAt time.Duration
	movedAt     []time.Duration // when each move of the game was stored
	mismatch    bool

	writes int
	phase  phase

	verbs  map[command.Verb]int // that buttons have given
	phases map[phase]int        // at which the power was cut
}

// checkStored fails a move that no touch or confirmation accounts for. Its route
// must have been touched since the move that was two whole readings earlier.
func (p *parlour) checkStored(record string) {
	g, a := p.game, &p.audit
	if !strings.HasPrefix(record, "move\t") {
		return
	}
	n, since := len(g.Moves)-1, time.Duration(-1)
	for a.movedAt = a.movedAt[:min(n, len(a.movedAt))]; len(a.movedAt) <= n; {
		a.movedAt = append(a.movedAt, p.at)
	}
	if before := n - 2*referee.Depth; before >= 0 && a.movedAt[before] < p.at {
		since = a.movedAt[before]
	}
	touched := func(at engine.Spot) bool {
		return at != engine.Off && slices.ContainsFunc(g.Game.Board.Spots[at], func(c engine.Cell) bool {
			when, ever := a.touched[g.mat.Sensor(c)]
			return ever && when >= since
		})
	}
	steps := g.Moves[n].Steps
	felt := slices.ContainsFunc(steps, func(s engine.Step) bool { return touched(s.From) || touched(s.To) })
	confirmed := p.at-a.confirmedAt <= 2100*time.Millisecond
	if len(steps) > 0 && !felt && !confirmed && !g.repliedToUnseen(steps) {
		p.fail("%s was stored, and nobody made it", g.Notate(n))
	}
}

// repliedToUnseen reports whether the last move landed on an unseen cell, and a piece has
// landed since. That reply is all that the sensors can tell of it.
func (g *game) repliedToUnseen(steps []engine.Step) bool {
	unseen := func(c engine.Cell) bool { return slices.Contains(g.Unseen, c) }
	landsUnseen := func(s engine.Step) bool {
		return s.To != engine.Off && slices.ContainsFunc(g.Game.Board.Spots[s.To], unseen)
	}
	landed, _ := referee.Compare(&g.mat.Felt().Board, g.Position(), g.board.felt.through(g.mat))
	return slices.ContainsFunc(steps, landsUnseen) && len(slices.DeleteFunc(landed, unseen)) > 0
}

// checkEvent fails a mismatch that is left open while the game goes on, and a
// "restored" that closes none.
func (p *parlour) checkEvent(e Event) {
	a := &p.audit
	switch e.Event {
	case "mismatch", "restored":
		if !a.mismatch && e.Event == "restored" {
			p.fail("nothing was open to be restored")
		}
		a.mismatch = e.Event == "mismatch"
	case "start", "move", "takeback", "end":
		if a.mismatch {
			p.fail("%s came with a mismatch open", e.Event)
		}
	}
}

// checkStep fails a mismatch that outlasts its cause, and a phase that a power cut
// would not come back to.
func (p *parlour) checkStep() {
	g, a := p.game, &p.audit
	if a.mismatch && len(p.outbox.pending) == 0 && p.mismatched == nil {
		p.fail("a mismatch has been forgotten")
	}
	if g == nil || g.Over() || a.writes == p.store.writes && a.phase == g.phase {
		return
	}
	a.writes, a.phase = p.store.writes, g.phase
	saved, _, err := stored.Load(p.store.records)
	if err != nil {
		p.fail("%v", err)
	}
	again := New(p.at, Options{Settings: Settings{Games: offers}, Store: &fakeStore{t: p.t}, Thinker: new(hasty), Chance: NewChance(0, nil)})
	again.Resume(offer(saved.Game.Name), saved)
	back := again.game.phase
	stopped := g.phase == spinning && (back == moving || back == awaitingSeat) // the arrows do not run twice
	if a.phases[g.phase]++; back != g.phase && !stopped || again.game.Position() != g.Position() || (again.game.Chosen == nil) != (g.Chosen == nil) {
		p.fail("a power cut in phase %d comes back to phase %d", g.phase, back)
	}
}

// press presses a button, and fails unless it does what its caption says.
func (p *parlour) press(press sensors.Press) {
	before, verb := p.Situation(), p.commandOf(press).Verb
	g, level, preview, first := p.game, p.lobby.level, p.lobby.preview, len(p.store.all)
	if verb == command.Confirm || verb == command.Answer || verb == command.Resume {
		p.audit.confirmedAt = p.at
	}
	moved := g != nil && g.referee.Moved()
	p.audit.verbs[verb]++
	p.step(sensors.Report{Presses: []sensors.Press{press}})
	wrote := func(kind string) bool {
		return slices.ContainsFunc(p.store.all[first:], func(r string) bool { return strings.HasPrefix(r+"\t", kind+"\t") })
	}

	var done bool
	switch after := p.Situation(); verb {
	case "", command.PlayOn:
		done = p.game == g && (!wrote("end") || wrote("clock")) && !wrote("back") && p.lobby.level == level && after.Code != situation.GiveUp
	case command.Spin:
		done = p.game.phase == spinning || wrote("lead")
	case command.Confirm: // it takes what stands, and otherwise leaves the game alone
		putBack := moved && g.referee.Wrong() == 0
		done = !wrote("back") || putBack || wrote("move") || before.Code != situation.Move
		if before.Lesson == nil && (before.Code == situation.EndTurn || before.Code == situation.StopOrJump) {
			p.wait(2050 * time.Millisecond)
			done = wrote("move") || before.Play.Move == referee.TakeBack && wrote("back") || p.game.referee.Asking()
		}
	case command.Answer:
		asks := p.count("ask")
		p.wait(2050 * time.Millisecond)
		done = !g.referee.Asking() || wrote("move") || p.count("ask") > asks // pieces had moved on
	case command.NextChoice:
		done = g.referee.Asking() && !wrote("move")
	case command.Hint:
		done = g.thinking.asked || g.hint != nil || wrote("move")
	case command.TakeBack:
		done = wrote("back") && p.inPlay()
	case command.Vouch:
		done = wrote("unseen") || p.inPlay() && g.referee.Asking() || !p.inPlay() && len(after.Faults) > 0
	case command.AskToGiveUp:
		done = after.Code == situation.GiveUp || wrote("move")
	case command.GiveUp:
		done = g.Winner == stored.Unfinished
	case command.Begin:
		done = wrote("start")
	case command.NextEnding:
		done = after.Choice != before.Choice || wrote("move")
	case command.Offer:
		done = after.Code == situation.Offered || wrote("move")
	case command.Concede, command.Agree:
		done = g.Outline().Finished()
	case command.Double:
		done = wrote("double")
	case command.Take:
		done = wrote("take")
	case command.Drop:
		done = g.Points == g.Match().Cube
	case command.LeaveMatch:
		done = wrote("left") && p.match == nil
	case command.Accept, command.Refuse:
		done = after.Proposal == nil && (verb == command.Refuse || !p.inPlay())
	case command.Switch:
		done = p.game != g || !p.inPlay() && wrote("start")
	case command.NextSetUp:
		done = p.lobby.preview != preview || p.shownOpening() != nil
	case command.Opponent:
		done = p.lobby.level == (level+1)%(stored.MaxLevel+1)
	case command.ComputerBegins:
		done = wrote("start") && !p.game.seat(0).byHand()
	case command.Resume:
		done = wrote("resume") && p.game == g
	case command.Learn:
		done = after.Lesson != nil && !wrote("start")
	case command.EndLesson:
		done = after.Lesson == nil
	case command.TryLevel1:
		done = after.Lesson == nil && p.lobby.level == 1 && after.Mat.Game == before.Mat.Game
	case command.TestSensors:
		done = after.Code == situation.SensorTest
	case command.EndTest:
		done = after.Code != situation.SensorTest
	}
	if caption := p.Words.Caption(verb); !done || (caption == "") != (verb == "") {
		p.fail("%v said %q at %s, and led to %s", press, caption, before.Code, p.Situation().Code)
	}
}
