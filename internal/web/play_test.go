package web

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/daemon/trace"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

const lit = `[data-lit^="#"]`

func (s *sitting) enterFirstPawn() {
	s.t.Helper()
	s.carry(`.piece[data-at=south]`, "hall:c1")
	s.pass(time.Second)
	s.says("#moves", "@c1")
}

func TestChromiumToucheToItsWin(t *testing.T) {
	s := sit(t, false, trace.Header{Seed: 1})
	s.shoot("idle")
	s.carry(".piece[data-at=south]", "hall:c3")
	s.pass(3 * time.Second)
	s.says("#prompt", "begins with a round pawn")
	s.choose("touche")
	s.pass(3 * time.Second)
	s.enterFirstPawn()
	s.says("#headline", "Red’s turn")
	s.shows(`.piece[data-at="hall:c1"]` + lit)
	for s.View().State == situation.StatePlaying {
		s.play(s.pick())
		if len(s.View().Moves) == 7 {
			s.tap(`.piece[data-at="hall:c1"]`)
			s.felt()
			s.says("#prompt", "green light")
			s.shoot("touche")
			s.do(chromedp.KeyEvent(kb.Escape))
			s.felt()
		}
	}
	s.says("#headline", "Won by")
	s.pass(5 * time.Second)
	s.until("document.querySelectorAll('.cell%s').length === 25", lit) // the whole field
	s.shoot("touche-over")

	s.tap("#archive summary")
	s.says("#archive", "four in a row")
}

var someMoves = flag.Int("moves", 8, "how much of each other game to play in Chromium")

func TestChromiumTheOtherGames(t *testing.T) {
	for i, g := range games.All[1:] {
		t.Run(g.Name, func(t *testing.T) {
			s := sit(t, i%2 == 1, trace.Header{Seed: 2})
			if s.choose(g.Name); len(s.View().Mat.Lay(g.Starts[0])) > 0 { // an empty board is only lit
				s.shows("body[data-state=ready]")
			}
			if g.Spins() {
				s.press("ok")
				for wait := 0; s.View().Situation.Code == situation.Lead && wait < 60; wait++ {
					s.pass(time.Second)
				}
				s.pass(2 * time.Second)
			}
			for len(s.View().Moves) < *someMoves && s.View().State != situation.StateOver {
				if g.Spins() {
					s.shows(fmt.Sprintf(`#dial[data-spin="%s"] .led%s`, s.View().Spin, lit))
				}
				s.play(s.pick())
			}

			// A reload finds the pieces where the table has them.
			s.do(chromedp.Reload())
			v := s.View()
			s.until("document.querySelectorAll('.piece:not(.spare)').length === %d", len(v.Mat.Lay(v.Position)))
			if s.daemon.Table.Beeps() > 0 {
				t.Error("the table beeped at good moves")
			}
			s.shoot(g.Name)
		})
	}
}

func TestChromiumAGameAgainstTheComputer(t *testing.T) {
	s := sit(t, true, trace.Header{Seed: 3})
	s.says("#opponent", "“back” to play the computer")
	s.press("back")
	s.press("back")
	s.says("#opponent", "level 2")
	s.enterFirstPawn()
	for s.View().State == situation.StatePlaying {
		v := s.View()
		if v.Position.Turn() == 0 {
			s.play(s.pick())
			continue
		}
		s.says("#prompt", "For the computer, move a")
		chosen, moves := v.Situation.Play.Move, v.Position.Moves(engine.Spin{})
		i := slices.IndexFunc(moves, func(m engine.Move) bool { return v.Position.Notate(m) == chosen })
		if i < 0 {
			t.Fatalf("%q is no legal move", chosen)
		}
		landing := sensorOf(v.Mat, moves[i].Steps[len(moves[i].Steps)-1].To)
		for range 10 { // to where its slow blink is on
			if _, isOn := s.daemon.Table.Lit()[landing]; !isOn {
				s.pass(100 * time.Millisecond)
			}
		}
		s.shows(place(landing) + lit)
		s.play(moves[i])
	}
	s.shows("body[data-state=over]")
}

func TestChromiumTheKeyboard(t *testing.T) {
	s := sit(t, false, trace.Header{})
	keys := func(keys ...string) {
		t.Helper()
		s.do(chromedp.KeyEvent(strings.Join(keys, "")))
		s.felt()
	}
	keys(strings.Repeat(kb.Tab, len(games.All)+1), kb.Enter, kb.ArrowUp, kb.ArrowLeft, " ")
	s.pass(time.Second)
	s.says("#moves", "@b1")
	s.shows(`:focus[aria-label^="b1: round"]`)

	keys(kb.Enter, kb.ArrowUp, kb.Escape)
	s.shows(`.piece[data-at="hall:b1"]:not(.held)`)
	keys(kb.ArrowDown, kb.Delete)
	s.shows(`:focus[aria-label^="b1: empty"]`)
	s.click("#restore")
	s.shows(`[aria-label^="b1: round"]`)

	for _, phase := range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
		must(chromedp.Call(s.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: phase, Key: "n"}))
		s.until("document.querySelector('#next').matches('.down') === %t", phase == "keyDown")
		s.pass(150 * time.Millisecond)
	}
	s.says("#prompt", "might move")
}

func TestChromiumAWrongMove(t *testing.T) {
	s := sit(t, false, trace.Header{Game: must(games.Find("checkers"))})
	s.tap(`.piece[data-at="reed:f7"]`)
	s.felt()
	s.shows(place("reed:e6") + lit)
	s.shows(place("reed:g6") + lit)
	s.shoot("lifted")
	s.tap(place("reed:f5"))
	s.felt()
	s.pass(3 * time.Second)
	s.says("#prompt", "moves only diagonally")
	s.shows(`#buzzer[data-beeps="1"]`)
	s.shoot("mismatch")
	s.carry(`.piece[data-at="reed:f5"]`, "reed:g6")
	s.pass(time.Second)
	s.says("#moves", "10-15")
}

func TestChromiumChangingGames(t *testing.T) {
	s := sit(t, false, trace.Header{Game: must(games.Find("military"))})
	s.choose("tousel")
	s.says("#prompt", "Press ok to park the game")
	s.click("#restore")
	s.shows("#stage[data-game=military]")

	s.choose("bunkerhill")
	s.press("ok")
	s.do(chromedp.Focus("#setup"), chromedp.KeyEvent(kb.ArrowDown))
	s.shows(`.piece[data-at="reed:f8"][data-side="0"]`) // a Soldier where the north Fortress was
	s.pass(time.Second)
	if start := s.View().Start; start == nil || !strings.Contains(start.String(), "centre") {
		t.Fatalf("the table has %v", start)
	}
	s.shoot("centre")
	s.play(s.pick())

	s.choose("touche")
	s.says("#prompt", "put a round pawn")
	s.carry(`.piece[data-at=south]`, "hall:c1")
	s.pass(time.Second)
	s.press("ok")
	s.says("#moves", "@c1")
}

func TestChromiumTheNearEndMovesFirst(t *testing.T) {
	s := sit(t, false, trace.Header{})
	second := open(t, eval[string](s.page, "location.href"), false)
	s.choose("tousel")
	second.shows("#stage[data-game=tousel] .piece")
	s.choose("checkers")
	s.carry(`.piece[data-at="reed:e4"]`, "reed:f5")
	s.pass(time.Second)
	for _, p := range []*page{s.page, second} {
		p.says("#moves", "11-15")
		p.shoot("turned")
		p.shows(`[data-place="reed:f5"][aria-label="e5 (15): black"]`)
	}
}

func TestChromiumSetUpsAndTheSensorTest(t *testing.T) {
	s := sit(t, false, trace.Header{})
	s.press("next")
	s.press("next")
	s.shows("#stage[data-game=checkers] .cell" + lit)
	s.shoot("preview")

	s.hold("next", 2500*time.Millisecond)
	s.until("document.querySelectorAll('.board.bare').length === 2")
	s.carry(".piece[data-at=north]", "reed:m10")
	s.shows(place("reed:m10") + lit)

	s.tap("#workshop summary")
	s.click("#workshop form button")
	s.pass(3 * time.Second)
	s.shows("#faults li")
	s.shoot("testing")
	s.click("#workshop li button")
	s.pass(3 * time.Second)
	s.shows("#faults:empty")
}

func TestChromiumLooseMagnets(t *testing.T) {
	s := newStill(t, overview.View{State: situation.StateTesting})
	p := open(t, serve(t, Virtual(s.Source, modelOf(s.Config))), false)
	p.shows("#workshop[open]")
	p.tap(".piece.square")
	p.tap(place("hall:e5"))
	p.shows(`#stage[aria-busy=false] [aria-label="e5: square"]`)
	p.shoot("loose")
}

func TestChromiumSaysThatATestHasEnded(t *testing.T) {
	s := newStill(t, overview.View{State: situation.StateTesting})
	var outcome atomic.Pointer[string]
	outcome.Store(new(""))
	s.Ended = func() string { return *outcome.Load() }
	p := open(t, serve(t, Virtual(s.Source, modelOf(s.Config))), false)
	p.shows("#workshop[open]")
	outcome.Store(new("It found no problem."))
	p.says("#headline", "The test has ended")
	p.says("#prompt", "It found no problem.")
	p.shows("#table[inert]")
	p.shoot("ended")
}

func TestChromiumOnlookers(t *testing.T) {
	s := newStill(t, overview.View{State: situation.StateIdle})
	records, _ := randomTouche(1)
	store(t, s.Data, records)
	address := must(Listen("127.0.0.1:0"))
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error, 1)
	go func() { stopped <- Serve(ctx, address, Onlookers(s.Source)) }()
	defer stop()
	p := open(t, "http://"+address.Addr().String(), false)
	p.says("#headline", "Ready for a game")
	p.shoot("watch-idle")

	// The page outlives a restart of the table.
	stop()
	<-stopped
	p.says("#notice", "does not answer")
	v := playing("backgammon", "")
	v.Spin, v.Left, v.Prompt = engine.Spin{3, 1}, [2]uint8{1, 1}, "<b>text</b>"
	v.Moves = []situation.Play{{Side: 1, Spin: engine.Spin{6, 5}, Move: "24/13"}}
	s.view.Store(&v)
	serveOn(t, must(Listen(address.Addr().String())), Onlookers(s.Source))
	p.shows(`#dial[data-spin="3-1"]`)
	p.says("#moves", "6-5: 24/13")
	p.says("#prompt", v.Prompt)
	if n := p.count(".piece" + lit); n != 30 {
		t.Errorf("%d men are lit", n)
	}
	p.shoot("watch")

	p.shows("#archive a")
	if _, err := chromedp.RunResponse(p.ctx, chromedp.Click("#archive a")); err != nil {
		t.Fatal(err)
	}
	p.says("#prompt", "The start")
	p.tap("#later")
	p.says("#prompt", "Move 1 of")
	if n := p.count(".cell" + lit); n != 1 {
		t.Errorf("%d cells are lit after one move", n)
	}
	p.do(chromedp.KeyEvent(kb.End))
	p.until("document.querySelectorAll('.cell%s').length === 25", lit)
	p.shoot("watch-replay")
	if got := eval[string](p, "fetch(document.querySelector('#downloads a').href).then((r) => r.json()).then((r) => r.game)"); got != "touche" {
		t.Errorf("the download is of %q", got)
	}
}
