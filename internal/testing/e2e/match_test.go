//go:build fakepi

package e2e

import (
	"slices"
	"testing"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/internal/play/placement"
	"parlour/internal/testing/hands"
)

// TestAMatchWithTheButtonsAlone is to two points: a double that is dropped, a power cut,
// and a resignation in the Crawford game.
func TestAMatchWithTheButtonsAlone(t *testing.T) {
	p := boot(t, "--config", configFile(t, "[rules.backgammon]\nmatch = 2\n"))
	g, h := p.hands("backgammon", hands.Hurried)
	open := func(game int) (engine.Position, engine.Spin) {
		p.press(hw.OK)
		for p.event("start", game); len(p.all("lead")) < game; p.stats() {
			p.say("wait 1")
		}
		p.say("wait 2")
		position, _ := g.Parse(p.event("lead", game).Position)
		spins := p.all("spin")
		return position, engine.Spin(spins[len(spins)-1].Arrows)
	}
	position, spin := open(1)
	after := p.move(g, h, position, spin, position.Moves(spin)[0], 1)
	p.say("wait 0.8") // the buttons rest each time that they pass to the other player
	p.press(hw.Next)
	doubler := p.event("double", 1).Side
	p.say("wait 0.8")
	p.press(hw.Back)
	if end := p.event("end", 1); end.Winner != doubler || end.Points != 1 {
		p.fail("the drop gave %+v", end)
	}

	p.say("powercut")
	mat, _ := placement.Fit(g, config.Reference().Sizes())
	for _, piece := range slices.Concat(mat.Lay(position), mat.Lay(after)) {
		p.say("lift %s", piece.Sensor)
	}
	p.say("boot\nwait 0.5")
	p.hands("backgammon", hands.Hurried)
	position, _ = open(2)
	p.say("press back 2.3\nwait 0.2")
	nexts := 1
	if g.Sides[position.Turn()].Name == doubler { // the side to move comes first, with its three ways
		nexts = 4
	}
	for range nexts {
		p.say("press next\nwait 0.2")
	}
	p.say("press ok\nwait 0.2\npress ok 2.3")
	if match := p.event("match", 1); match.Winner != doubler || match.Score[doubler] != 2 {
		p.fail("the match ended as %+v", match)
	}
	p.stop()
}
