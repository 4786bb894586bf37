package table

import (
	"slices"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/situation"
)

// setUp arranges a game's usual start.
func (p *parlour) setUp(name string) { p.arrange(matOf(name), matOf(name).Game.Starts[0]) }

// makeMoves makes moves of the game in play, given in its notation.
func (p *parlour) makeMoves(notations ...string) {
	p.t.Helper()
	for _, notation := range notations {
		position := p.game().Position()
		moves := position.Moves(engine.Spin{})
		i := slices.IndexFunc(moves, func(m engine.Move) bool { return position.Notate(m) == notation })
		if i < 0 {
			p.fail("%s is no move", notation)
		}
		p.make(p.game().Mat.Placement, position, engine.Spin{}, moves[i])
		p.wait(time.Second)
	}
}

func (p *parlour) wantOffer(name string) {
	p.t.Helper()
	if s := p.Situation(); s.Code != situation.Switch || s.Other.Name != name {
		p.fail("ok should switch to %s", name)
	}
}

func TestOKMeansTheSetUpThatWasTouchedLast(t *testing.T) {
	// twoRivals has a game of Touché in play, another begun over it, and then Tousel set up.
	twoRivals := func(t *testing.T) *parlour {
		p := newParlour(t)
		p.opening("touche")
		p.wait(time.Second)
		p.makeMoves("@d5")
		p.setUp("touche")
		p.set(cell("hall:a1"), hw.Round)
		p.wait(time.Second)
		p.wantOffer("touche")
		p.setUp("tousel")
		return p
	}
	t.Run("beside a game in play", func(t *testing.T) { twoRivals(t).wantOffer("tousel") })
	t.Run("beside a parked game", func(t *testing.T) {
		p := twoRivals(t)
		p.give("start tousel")
		p.setUp("tousel")
		if p.push(hw.OK); p.game().Game.Name != "tousel" {
			p.fail("ok should have begun Tousel")
		}
	})
}

func TestAFreshSetUpIsNoMoveOfTheOldGame(t *testing.T) {
	p := newParlour(t)
	p.setUp("checkers")
	p.opening("checkers")
	p.wait(time.Second)
	p.makeMoves("22-18") // from here a few moves lead to the picture of the set-up
	p.setUp("checkers")
	if p.wantOffer("checkers"); p.count("move") != 2 || p.count("takeback") > 0 {
		p.fail("the old game should be as it was left")
	}
}

func TestAFirstMoveMayPassThroughTheOldGamesPicture(t *testing.T) {
	p := begun(t, "checkers", matOf("checkers").Game.Starts[0].String())
	p.makeMoves("9-14", "21-17", "14x21") // this looks like the set-up with the man on 9 in the hand
	p.setUp("checkers")
	p.opening("checkers")
	p.wait(time.Second)
	p.wantOffer("checkers")
}

func TestAGameThatIsAskedForIsLitOverAnOlderSetUp(t *testing.T) {
	p := newParlour(t)
	p.setUp("checkers")
	p.give("start tousel")
	p.wait(time.Second)
	if s := p.Situation(); s.Code != situation.Preview || s.Mat.Game.Name != "tousel" {
		p.fail("the set-up of Tousel should be lit")
	}
}

func TestAMoveMayBeginAtOnceAfterATakeBackToTheStart(t *testing.T) {
	p, mat := newParlour(t), matOf("checkers")
	p.arrange(mat, mat.Game.Starts[0])
	carry := func(from, to string) {
		p.set(cell(from), hw.None)
		p.wait(300 * time.Millisecond)
		p.set(cell(to), hw.Round)
	}
	carry("reed:d7", "reed:e6")
	p.wait(2 * time.Second)
	carry("reed:e6", "reed:d7")
	for p.count("end") == 0 && p.at < time.Minute {
		p.wait(10 * time.Millisecond)
	}
	carry("reed:f7", "reed:g6")
	if p.wait(time.Second); p.count("start") != 2 || p.count("move") != 2 {
		p.fail("the second move should have begun a game")
	}
}

func TestFewerSeatsMayBeSetUpAfterClearingTousel(t *testing.T) {
	p := played(t, "tousel", "seats=south,west,north", 0)
	p.wait(time.Minute)
	p.toggle(matOf("tousel").Lay(p.game().Start)[0].Sensor, hw.Round)
	p.wait(15 * time.Second) // until the table beeps for that piece
	p.setUp("tousel")
	p.wantOffer("tousel")
}

func TestAMoveBesideDoesNotOverruleTheGameThatWasAskedFor(t *testing.T) {
	p := played(t, "touche", "", 4)
	parked := p.game().Position()
	p.playNew("checkers", "", 2)
	p.make(matOf("touche"), parked, engine.Spin{}, parked.Moves(engine.Spin{})[0])
	p.wait(time.Minute)
	p.setUp("tousel")
	p.wantOffer("tousel")
	p.push(hw.OK)
	if p.wait(5 * time.Second); p.shown.InPlay || p.shown.Mat.Game.Name != "tousel" {
		p.fail("ok said Tousel")
	}
}
