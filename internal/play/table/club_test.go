package table

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/houserules"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
	"parlour/leds"
	"parlour/sensors"
)

const (
	men     = "B:W21,22,29,30,31,32:B1,2,3,4,11,12"
	contact = "white:sGfwATDgc/ABMA"
)

func (p *parlour) give(text string) {
	p.t.Helper()
	c, err := command.Parse(text)
	if err != nil {
		p.t.Fatalf("%v", err)
	}
	p.audit.verb = c.Verb
	p.audit.verbs[c.Verb]++
	p.step(sensors.Report{}, c)
}

func (p *parlour) pushes(buttons ...hw.Button) {
	for _, b := range buttons {
		p.push(b)
	}
}

// turn plays the first legal move, or the computer's, once any arrows have stopped.
func (p *parlour) turn() {
	p.t.Helper()
	g := p.game()
	for phaseOf(g) != "moving" {
		if p.wait(100 * time.Millisecond); p.at-g.EnteredAt() > time.Minute {
			p.fail("no move is due")
		}
	}
	n, move := len(g.Moves), g.Position().Moves(g.Spin(len(g.Moves)))[0]
	if g.Chosen != nil {
		move = *g.Chosen
	}
	if p.make(g.Mat.Placement, g.Position(), g.Spin(len(g.Moves)), move); g.Game.Spins() {
		p.push(hw.OK)
	}
	for end := p.at + 3*time.Second; len(g.Moves) == n; p.wait(50 * time.Millisecond) {
		if p.at > end {
			p.fail("the move is not taken")
		}
	}
}

func (p *parlour) ended(winner, reason string, points int) {
	p.t.Helper()
	if p.wait(time.Second); p.game().Winner != winner || p.game().Reason() != reason || p.game().Points != points {
		p.fail("the result is %q, %q, %d", p.game().Winner, p.game().Reason(), p.game().Points)
	}
}

func clockOf(text string) houserules.Rules {
	c, _ := houserules.ParseClock(text)
	return houserules.Rules{Clock: c}
}

// timeOf is a side's time as it shows, which is rounded up to a second.
func (p *parlour) timeOf(side engine.Side) time.Duration { return p.shown.Clocks[side].Left }

func (p *parlour) hasLeft(side engine.Side, want, within time.Duration) {
	p.t.Helper()
	if got := p.timeOf(side); got < want-within || got >= want+within+time.Second {
		p.fail("side %d has %v, not %v", side, got, want)
	}
}

func TestEndingAGameWithTheButtons(t *testing.T) {
	menu := func(nexts int) *parlour {
		p := begun(t, "checkers", men)
		p.turn()
		p.hold(hw.Back)
		p.pushes(append(slices.Repeat([]hw.Button{hw.Next}, nexts), hw.OK)...)
		return p
	}
	menu(0).ended("none", "given up", 0)
	menu(2).ended("white", "black resigned", 0)
	menu(4).ended("none", "given up", 0)
	p := menu(1)
	p.ended("black", "white resigned", 0)
	if p.push(hw.Back); !p.game().Over() {
		p.fail("back undid a move after a resignation")
	}

	p = menu(3)
	if p.push(hw.OK); p.Situation().Code != situation.Offered || p.game().Game.Sides[p.Situation().Turn].Name != "black" {
		p.fail("a second press should leave the offer to Black")
	}
	p.hold(hw.OK)
	p.ended("draw", "agreed", 0)

	for _, playOn := range []func(*parlour){(*parlour).turn, func(p *parlour) { p.push(hw.Back) }, func(p *parlour) { p.wait(agreeTime + 5*time.Second) }} {
		p = menu(3)
		playOn(p)
		p.hold(hw.OK)
		p.ended("", "", 0)
	}
}

func TestResigningInAMatch(t *testing.T) {
	p := ruled(t, houserules.Rules{Match: 7}, "backgammon", contact)
	p.pushes(hw.Next, hw.OK)
	p.hold(hw.Back)
	p.pushes(hw.Next, hw.Next, hw.OK)
	p.ended("", "", 0) // it could still be a backgammon
	p.hold(hw.OK)
	p.ended("black", "white resigned", 4)
}

func TestAMatchOutlastsPowerCuts(t *testing.T) {
	p, mat := newParlour(t, engine.Spin{4, 4}, engine.Spin{1, 3}), matOf("backgammon")
	p.Rules.Match = 3
	next := func(want engine.Match) {
		t.Helper()
		p.arrange(mat, mat.Game.Starts[0])
		if p.push(hw.OK); p.game().MatchAtStart != want {
			p.fail("the match is %+v", p.game().MatchAtStart)
		}
		p.turn()
	}
	next(engine.NewMatch(3))
	if g := p.game(); g.Game.Sides[g.Start.Turn()].Name != "black" || g.Spin(0) != (engine.Spin{1, 3}) || phaseOf(g) != "awaitingSpin" {
		p.fail("Black should have played the opening spin, and White should have the cube to think of")
	}
	p.push(hw.Next)
	p.boot()
	if p.wait(time.Second); p.colour("reed:g10") == (leds.Colour{}) || p.Situation().Code != situation.Doubled {
		p.fail("the double should pulse at Black's end")
	}
	p.push(hw.OK)
	p.boot()
	if p.wait(time.Second); p.Situation().Buttons[hw.Back].Press != "" || p.game().Match().Cube != 2 {
		p.fail("the cube should be at 2, and the move before it past taking back")
	}
	p.give("resign black")
	p.ended("white", "black resigned", 2)

	p.boot()
	next(engine.Match{Length: 3, Score: [2]int{2, 0}, Crawford: true, Cube: 1, Owner: engine.Nobody})
	if p.give("double"); p.game().Spin(len(p.game().Moves)) == (engine.Spin{}) || p.game().Doubled() {
		p.fail("the Crawford game has no cube, so ok spins")
	}
	p.give("resign white")
	next(engine.Match{Length: 3, Score: [2]int{2, 1}, Cube: 1, Owner: engine.Nobody})
	for !p.game().MayDouble() {
		p.turn()
	}
	p.pushes(hw.Next, hw.Back)
	p.ended("black", "white dropped", 1)
	next(engine.Match{Length: 3, Score: [2]int{2, 2}, Cube: 1, Owner: engine.Nobody})
	p.give("resign white")
	if p.wait(time.Second); p.events[len(p.events)-1].Score["black"] != 3 || p.shown.WaitingMatch.Game != nil {
		p.fail("Black should have won the match")
	}
}

func TestAMatchIsLeftOnlyByItsDialog(t *testing.T) {
	for _, leaves := range []bool{false, true} {
		p, mat := ruled(t, houserules.Rules{Match: 7}, "backgammon", contact), matOf("backgammon")
		p.give("resign white")
		p.wait(time.Second)
		if p.hold(hw.Back); leaves {
			p.push(hw.OK)
		}
		p.wait(24 * time.Hour)
		p.boot()
		p.arrange(mat, mat.Game.Starts[0])
		if p.push(hw.OK); (p.game().MatchAtStart.Length == 0) != leaves {
			p.fail("the match is %+v", p.game().MatchAtStart)
		}
	}
}

// cubist is a computer with a fixed opinion of the cube.
type cubist struct {
	hasty
	engine.CubeAction
}

func (c *cubist) Think(g *engine.Game, q engine.Question) {
	c.hasty.Think(g, q)
	c.answer.Cube = c.CubeAction
}

func TestTheComputerUsesTheCube(t *testing.T) {
	for _, action := range []engine.CubeAction{{}, {Take: true, Double: true}} {
		p, mat := newParlour(t), matOf("backgammon")
		p.think(&cubist{CubeAction: action})
		p.give("choose game=backgammon&level=1&match=7&position=" + url.QueryEscape(contact))
		p.arrange(mat, p.shown.Chosen.Position)
		p.pushes(hw.OK, hw.Next)
		if !action.Take {
			p.ended("white", "black dropped", 1)
			continue
		}
		p.turn()
		if p.wait(time.Second); p.Situation().Buttons[hw.OK].Press != command.Take || p.game().Match().Cube != 2 {
			p.fail("the computer should have taken, and doubled again")
		}
	}
}

func TestClocks(t *testing.T) {
	const black, white, slack = 0, 1, time.Second / 2
	for clock, left := range map[string]time.Duration{"1m": 40 * time.Second, "1m+5s": 45 * time.Second, "1m/12s": 52 * time.Second, "1m/30s": time.Minute} {
		p := ruled(t, clockOf(clock), "checkers", men)
		p.wait(5 * time.Minute)
		p.turn()
		p.hasLeft(black, time.Minute, 0)
		p.wait(17200 * time.Millisecond)
		p.turn() // takes 2.8 s
		p.hasLeft(white, left, slack)
		p.wait(2 * time.Minute)
		p.ended("white", "black ran out of time", 0)
	}
}

func TestTheClockStandsStill(t *testing.T) {
	p := ruled(t, clockOf("30m"), "checkers", men)
	p.turn()
	written := len(p.store.all)
	p.wait(15 * time.Minute)
	if n := len(p.store.all) - written; p.State() != situation.StatePlaying || n > int(15*time.Minute/live.ClockSaved) {
		p.fail("a long think wrote %d records, and the table is %s", n, p.State())
	}
	for _, outage := range []func(){
		func() { p.at += time.Hour; p.boot() },
		func() { p.broken[hw.Reed] = true; p.wait(5 * time.Minute); p.broken[hw.Reed] = false },
	} {
		p.wait(3 * time.Second)
		before := p.timeOf(1)
		outage()
		p.wait(100 * time.Millisecond)
		p.hasLeft(1, before, live.ClockSaved)
	}

	p = ruled(t, clockOf("1m"), "backgammon", contact)
	p.push(hw.OK)
	p.turn()
	p.wait(5 * time.Second)
	p.hasLeft(1, time.Minute-(p.at-p.shown.SpunAt-leds.SpinTime), 200*time.Millisecond)
}

// slow is a computer that answers only at level 1.
type slow struct{ hasty }

func (s *slow) Think(g *engine.Game, q engine.Question) {
	if s.Stop(); q.Level == 1 {
		s.hasty.Think(g, q)
	}
}

func TestTheComputerKeepsToItsTime(t *testing.T) {
	p, mat := newParlour(t), matOf("checkers")
	p.think(new(slow))
	p.give("choose game=checkers&level=3&clock=1m")
	p.arrange(mat, mat.Game.Starts[0])
	p.opening("checkers")
	p.wait(3 * time.Minute) // its lit move waits for hands
	if p.hasLeft(1, 58*time.Second, time.Second/2); p.Situation().Code != situation.ComputerMove || len(p.Situation().Faults) > 0 {
		p.fail("the computer should have moved in time")
	}
}

func TestAStrictGameKeepsItsRules(t *testing.T) {
	p := ruled(t, houserules.Rules{Strict: true}, "checkers", men)
	p.turn()
	p.boot() // at a table whose house rules have changed
	p.wait(time.Second)
	p.pushes(hw.Next, hw.Back)
	p.arrange(p.game().Mat.Placement, p.game().Start)
	if p.count("hint")+p.count("takeback") > 0 || len(p.game().Moves) != 1 {
		p.fail("it gave a hint, or took a move back")
	}
}

func TestARequestNeedsOK(t *testing.T) {
	const proposal = "propose game=military&strict=1&red=%3Cb%3EAnn%09Lee"
	p, mat := begun(t, "backgammon", contact), matOf("military")
	p.give(proposal)
	if p.push(hw.OK); phaseOf(p.game()) != "spinning" {
		p.fail("the proposal took ok from the players")
	}
	p.turn()
	if p.wait(45 * time.Second); p.shown.Request != nil {
		p.fail("it outlasted a move")
	}
	for _, lapse := range []func(){func() { p.push(hw.Back) }, func() { p.wait(2 * requestTime) }} {
		p.wait(pauseTime + time.Second)
		if p.give(proposal); !strings.Contains(p.View().Prompt, "would be parked") {
			p.fail("it does not ask")
		}
		if lapse(); p.shown.Request != nil || p.State() != situation.StatePlaying || len(p.game().Moves) != 1 {
			p.fail("a refusal changed something")
		}
	}
	p.wait(requestRest)
	p.give(proposal)
	p.push(hw.OK)
	p.arrange(mat, mat.Game.Starts[0])
	p.opening("military")
	if p.wait(time.Second); !p.game().Rules.Strict || !slices.Contains(p.store.all, "player\tred\t<b>Ann Lee") {
		p.fail("the game is stored as %q", p.store.all)
	}
}

func TestAProblemKeepsItsScoreCubeAndSpin(t *testing.T) {
	p := newParlour(t)
	p.give("choose game=backgammon&position=" + url.QueryEscape("XGID=-b----E-C---eE---c-e----B-:1:1:1:52:2:1:0:7:10"))
	p.wait(3 * time.Minute)
	p.arrange(matOf("backgammon"), p.shown.Chosen.Position)
	p.push(hw.OK)
	if g, m := p.game(), p.game().Match(); g.Spin(len(g.Moves)) != (engine.Spin{5, 2}) || m.Length != 7 || m.Cube != 2 || m.Score[g.Start.Turn()] != 2 || phaseOf(g) != "moving" {
		p.fail("the match is %+v, and the spin %v", m, g.Spin(len(g.Moves)))
	}
}

func TestAMatchKeepsItsOpponent(t *testing.T) {
	for level := range 2 {
		p, mat := newParlour(t), matOf("backgammon")
		p.give(fmt.Sprint("choose game=backgammon&match=5&white=Ann&black=Bob&level=", level))
		for range 2 {
			p.arrange(mat, mat.Game.Starts[0])
			p.push(hw.OK)
			if g := p.game(); g.Level != level || len(g.Names) != 2-level {
				p.fail("game %d is at level %d, between %v", g.Number, g.Level, g.Names)
			}
			p.wait(time.Hour)
			p.give("resign white")
			p.push(hw.Back)
		}
	}
}

func TestAMoveEarnsOneIncrement(t *testing.T) {
	p := ruled(t, clockOf("1m+30s"), "checkers", men)
	p.turn()
	for range 3 {
		p.turn()
		p.push(hw.Back)
		p.arrange(p.game().Mat.Placement, p.game().Position())
	}
	if left := p.timeOf(1); left > 90*time.Second || left < time.Minute {
		p.fail("White has %v", left)
	}
}

func TestBackPlaysOnWithoutAWord(t *testing.T) {
	p := begun(t, "checkers", men)
	p.hold(hw.Back)
	if p.step(sensors.Report{Down: [3]bool{hw.Back: true}}); p.Situation().Code == situation.LetGo {
		p.fail("a second press of back was taken for the hold")
	}
}
