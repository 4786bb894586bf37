package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
)

// farPlayer is somebody at the far page of a hostTable. He reaches it through a proxy that adds a prefix to its paths,
// and that can lose what passes.
type farPlayer struct {
	*page
	table *hostTable

	losesAll, losesOrders, losesAnswers atomic.Bool
	ordersSent                          atomic.Int32
}

const proxyPrefix = "/club/table"

func join(table *hostTable, touch bool) *farPlayer {
	browser(table.t)
	f := &farPlayer{table: table}
	address := links.Address(serve(table.t, http.StripPrefix(proxyPrefix, http.HandlerFunc(f.relay)))+proxyPrefix, table.secret)
	f.page = open(table.t, address, touch)
	f.shows("#stage .cell")
	return f
}

func (f *farPlayer) relay(w http.ResponseWriter, r *http.Request) {
	isOrder := r.Method == http.MethodPost
	if isOrder {
		defer f.ordersSent.Add(1)
	}
	if f.losesAll.Load() || isOrder && f.losesOrders.Load() {
		panic(http.ErrAbortHandler)
	}
	answer := httptest.NewRecorder()
	f.table.handler.ServeHTTP(answer, r)
	if f.losesAll.Load() || isOrder && f.losesAnswers.Load() {
		panic(http.ErrAbortHandler)
	}
	for name, values := range answer.Header() {
		w.Header()[name] = values
	}
	w.WriteHeader(answer.Code)
	answer.Body.WriteTo(w)
}

// ordering does something that makes the page send an order, and lets the table obey it.
func (f *farPlayer) ordering(do func()) {
	f.t.Helper()
	sent := f.ordersSent.Load()
	do()
	for end := time.Now().Add(patience / 4); f.ordersSent.Load() == sent; {
		if time.Now().After(end) {
			f.t.Fatalf("no order was sent, and the page says: %s %s", f.text("#status"), f.text("#notice"))
		}
		eval[bool](f.page, "new Promise((done) => setTimeout(done, 2, true))")
	}
	f.table.pass(500 * time.Millisecond)
}

// button waits for a button to show, and taps it. One that the game waits for must be in sight without scrolling.
func (f *farPlayer) button(selector string) {
	f.t.Helper()
	f.shows(selector + ":not([hidden], [aria-disabled=true])")
	if !eval[bool](f.page, "((b) => !b.closest('#status') || b.getBoundingClientRect().bottom + scrollY < 660)(document.querySelector(%q))", selector) {
		f.t.Errorf("%s is not on a phone's first screen", selector)
	}
	f.tap(selector)
}

func (f *farPlayer) order(verb far.Verb) {
	f.t.Helper()
	f.ordering(func() { f.button(fmt.Sprintf("button[value=%s]", verb)) })
}

// marked selects the place of a spot that has a mark, such as "may-move".
func (f *farPlayer) marked(spot engine.Spot, marks ...string) string {
	g := f.table.game()
	var places []string
	for _, name := range viewpointOf(g.Game, g.Sides[0]).placesOf(spot) {
		places = append(places, place(name))
	}
	return fmt.Sprintf(":is(%s):is(.%s)", strings.Join(places, ", "), strings.Join(marks, ", ."))
}

// carry makes one play, by two taps or by dragging. A piece that is going on is already in hand.
func (f *farPlayer) carry(step engine.Step, drags bool) {
	f.t.Helper()
	f.shows(".may-move, .holding")
	to := f.marked(step.To, "may-land", "costly")
	if f.count(".holding") > 0 {
		f.tap(to)
		return
	}
	x, y := f.centre(f.marked(step.From, "may-move"))
	f.point(down, x, y)
	if !drags {
		f.point(up, x, y)
		f.tap(to)
		return
	}
	f.point(along, x+20, y)
	x, y = f.centre(to)
	f.point(along, x, y)
	f.point(up, x, y)
}

// build makes a move's plays, and reports whether the page then waits for the turn to be ended.
func (f *farPlayer) build(text string) (waits bool) {
	f.t.Helper()
	drags := len(f.table.game().Moves)%4 < 2 && f.table.game().Game.Name != "touche"
	for _, step := range routeOf(f.table.legal(text)) {
		f.carry(step, drags)
	}
	f.shows("#finish:not([hidden]), #stage[aria-busy=true]")
	return f.count("#finish:not([hidden])") > 0
}

// choose plays a move on the page, and checks that it is lit at the table.
func (f *farPlayer) choose(text string) {
	f.t.Helper()
	f.ordering(func() {
		if f.build(text) {
			f.tap("#finish")
		}
	})
	f.isLit(text)
}

func (f *farPlayer) isLit(text string) {
	f.t.Helper()
	for range 6 { // the arrows may still be running
		if f.table.game().Chosen == nil {
			f.table.pass(500 * time.Millisecond)
		}
	}
	if chosen := f.table.game().Chosen; chosen == nil || chosen.Move != text {
		f.t.Fatalf("%s was played on the page, and the table has lit %v", text, chosen)
	}
	f.says("#headline", "Your move is lit")
}

// play has a move chosen on the page, and carried out at the table.
func (f *farPlayer) play(text string) {
	f.t.Helper()
	f.choose(text)
	f.table.carryOut()
	f.says(fmt.Sprintf("#moves li:nth-child(%d)", len(f.table.game().Moves)), "")
}

// bestMove is the computer's choice for the side to move.
func (h *hostTable) bestMove(level int) string {
	p, spin := h.position()
	return p.Notate(must(h.choices.Game.Choose(h.t.Context(), engine.Question{Position: p, Spin: spin, Level: level, Seed: 1})))
}

func problem(game, position string) string {
	return "far=1&game=" + game + "&position=" + url.QueryEscape(position)
}

func TestChromiumAFarPlayerWinsAWholeGameOnAPhone(t *testing.T) {
	const name = `<i>Ann</i> & "Co"`
	table := inviteTo(t, "game=touche&far=1&clock=5m&white="+url.QueryEscape(name)+"&red=Bea")
	f := join(table, true)
	f.says("#headline", "You are invited")
	f.shoot("far-invited")
	table.begin()
	for table.game() == nil || table.game().Winner == "" {
		if p, _ := table.position(); p.Turn() == 0 {
			table.play(table.firstMove(anyMove))
			continue
		}
		f.until("document.title.startsWith('Your turn')")
		if len(table.game().Moves) == 7 {
			f.shows(".piece.frozen")
			f.shoot("far-touche")
		}
		f.play(table.bestMove(3))
	}
	f.says("#headline", "You have won")
	f.says("#prompt", "four in a row")
	f.shows(".winning")
	if f.says("#players", name); f.count("#status i, #players i, aside i") > 0 {
		t.Error("a name became markup")
	}
	if listed, beeps := f.count("#moves li"), eval[int](f.page, "+document.querySelector('#buzzer').dataset.beeps"); listed != len(table.game().Moves) || beeps != listed/2 {
		t.Errorf("%d moves were made, and the page lists %d and has beeped %d times", len(table.game().Moves), listed, beeps)
	}
	f.shoot("far-over")
	f.do(chromedp.Reload())
	f.until("document.querySelector('#moves').scrollTop > 0")
}

func TestChromiumAFarPlayerPlaysADoubledMatchOnAPhone(t *testing.T) {
	spins := []engine.Spin{{3, 1}, {6, 4}, {2, 5}}
	table := inviteTo(t, "game=backgammon&far=1&match=5&clock=5m/12s&white=Ann&black=Bea", spins...)
	f := join(table, true)
	table.begin()
	table.play("8/5 6/5")

	f.says("#prompt", "Spin, or double")
	f.order(far.Double)
	f.says("#prompt", "You have doubled to 2")
	table.press(hw.OK)
	table.pass(3 * time.Second)
	f.says("#match", "Ann holds the cube at 2")
	f.says("#cube", "2")

	// He changes his mind, and then loads the page again in the middle of his turn.
	f.says("#prompt", "Play 6 and 4")
	route := routeOf(table.legal("13/7 13/9"))
	f.carry(route[0], false)
	f.says("#prompt", "Play 4")
	f.tap(".may-move")
	f.shoot("far-backgammon")
	f.button("#undo")
	f.says("#prompt", "Play 6 and 4")
	f.carry(route[1], true)
	f.says("#prompt", "Play 6.")
	f.do(chromedp.Reload())
	f.says("#prompt", "Play 6 and 4")
	f.choose("24/18 13/9")
	f.shoot("far-lit")
	table.carryOut()

	table.press(hw.Next)
	f.says("#prompt", "Ann doubles to 4. Take, or drop and lose 2 points.")
	f.shoot("far-doubled")
	f.order(far.Drop)
	f.says("#prompt", "Bea dropped the double. That is 2 points.")
	f.says("#match", "Ann 2, Bea 0, in a match to 5")
	f.shoot("far-between-games")

	table.pass(15 * time.Second)
	table.begin()
	f.says("#prompt", "Play 2 and 5")
	f.play(table.bestMove(1))
	table.press(hw.Next)
	f.order(far.Take)
	f.says("#match", "Bea holds the cube at 2")
	f.button("#resign")
	f.says("#resign-question", "lose 6 points")
	f.shoot("far-resign")
	f.tap("#play-on")
	f.shows("#resigning:not([open])")
	f.button("#resign")
	f.ordering(func() { f.tap("#resign-now") })
	f.says("#match", "Ann has won the match")
}

func TestChromiumTheFarPagesKeyboard(t *testing.T) {
	table := inviteTo(t, "game=checkers&far=1")
	f := join(table, false)
	table.begin()
	table.play("11-15")
	f.says("#headline", "Your turn")
	keys := func(keys ...string) { f.do(chromedp.KeyEvent(strings.Join(keys, ""))) }
	isOn := func(label string) { t.Helper(); f.until("document.activeElement.ariaLabel?.includes(%q)", label) }

	keys(kb.Tab, kb.Tab, kb.ArrowUp, kb.ArrowUp, kb.ArrowLeft, kb.ArrowLeft)
	isOn("(22): white, may move")
	keys(kb.Enter, kb.Escape)
	f.shows("#stage:not(.holding)")
	keys(kb.Enter, kb.ArrowUp, kb.ArrowRight)
	isOn("(18): empty, may land")
	f.shoot("far-checkers")
	f.ordering(func() { keys(kb.Enter) })
	f.isLit("22-18")
	table.carryOut()
	table.play("15x22")

	f.says("#news", "capturing on 18")
	keys(kb.ArrowDown, kb.ArrowRight, kb.Enter)
	f.says("#notice", "You must jump")
	keys(kb.ArrowDown, kb.ArrowLeft)
	isOn("(26): white, may move")
	f.ordering(func() { keys(" ", kb.ArrowUp, kb.ArrowUp, kb.ArrowLeft, kb.ArrowLeft, " ") })
	f.isLit("26x17")
}

func TestChromiumEveryGamesOddTurnsFromAfar(t *testing.T) {
	t.Run("a jump of several landings", func(t *testing.T) {
		table := inviteTo(t, problem("checkers", "B:W27,30:B1,6,15,19"))
		f := join(table, true)
		table.begin()
		table.play("19-23")
		f.play("27x18x11")
	})
	t.Run("Military Checkers from Blue's end", func(t *testing.T) {
		table := inviteTo(t, "game=military&far=1")
		f := join(table, true)
		table.begin()
		table.play(table.firstMove(anyMove))
		f.play(table.firstMove(anyMove))
		f.shows(`.piece[data-at=south][data-side="1"]`)
		table.play(table.firstMove(anyMove))
		f.tap(".may-move")
		f.shoot("far-military")
	})
	t.Run("an Officer stops where he could jump on", func(t *testing.T) {
		table := inviteTo(t, problem("bunkerhill", "turn=soldiers soldiers=a3,a4,a5,b3,b4,c1,c2,d1,d3,d4,e1,e2,f3,g3,g4 officers=d6,e7 fortress=north"))
		f := join(table, true)
		table.begin()
		table.play("d4-d5")
		f.build("d6xd4^d4")
		f.says("#prompt", "Jump on, or stop here. If he stops, he is huffed.")
		f.shoot("far-bunkerhill")
		f.button("#undo")
		f.build("d6-c6^c6")
		f.says("#prompt", "That costs a piece")
		f.button("#undo")
		f.play("d6xd4^d4")
	})
	t.Run("Touché shows the colour on each landing", func(t *testing.T) {
		table := inviteTo(t, problem("touche", "turn=white round=b3,d2 square=c4,c5,e4 last= field=00100/10001/01000/10010/01100"))
		f := join(table, true)
		table.begin()
		table.play("d2-d3")
		f.shows(".frozen")
		f.tap(`[aria-label^="d3"]`)
		f.says("#notice", "frozen for one turn")
		f.build("c5-c3-e3")
		f.says("#prompt", "Jump on, or stop here")
		f.shows(`[aria-label="e3: square in hand, not yet carried out"]`)
		f.ordering(func() { f.tap("#finish") })
		f.isLit("c5-c3-e3")
		table.carryOut()
		f.says("#news", "It shows white, then white")
		f.shows(`[aria-label^="c3: empty, white"]`)
		f.shoot("far-touche-landings")
		table.play("b3-b4")
		f.play("@b5")
	})
	t.Run("a forced pass, and the bar", func(t *testing.T) {
		// Black has a man on the bar, and White holds all of his own home but point 6.
		position := "XGID=aBBBBB---A-------------a--:0:0:1:00:0:0:0:0:10"
		table := inviteTo(t, problem("backgammon", position), []engine.Spin{{2, 1}, {1, 2}, {2, 1}, {6, 5}}...)
		f := join(table, true)
		table.begin()
		table.play("9/7 7/6")
		table.pass(3 * time.Second)
		f.says("#prompt", "You cannot play either arrow")
		f.ordering(func() { f.button("#finish") })
		if len(table.game().Moves) == 1 {
			f.isLit("pass")
			table.press(hw.OK)
		}
		f.says("#moves", "pass")
		table.press(hw.OK)
		table.play("6/4 4/3")
		f.play("bar/19 19/14")
	})
	t.Run("bearing off", func(t *testing.T) {
		table := inviteTo(t, problem("backgammon", "XGID=-BB--------------------aa-:0:0:1:00:0:0:0:0:10"), []engine.Spin{{2, 1}, {6, 5}}...)
		f := join(table, true)
		table.begin()
		table.play("2/off 1/off")
		f.carry(routeOf(table.legal("2/off 1/off"))[0], true)
		f.says("#prompt", "Play 5")
		f.tap(".may-move")
		f.shoot("far-bearing-off")
		f.tap(".tray.may-land")
		f.ordering(func() { f.button("#finish") })
		f.isLit("2/off 1/off")
		table.carryOut()
		f.says("#headline", "You have won")
	})
	t.Run("Tousel from the side", func(t *testing.T) {
		form := "game=tousel&far=east,north&position=" + url.QueryEscape("turn=east south=e1,Pe5,f1 north=e10,Pf6,f10 west=a5,a6,Pe6 east=j5,h3,Ph3")
		table := inviteTo(t, form, engine.Spin{1, 2})
		table.secret = must(table.host.Invite(table.choices))[1].Secret
		f := join(table, true)
		table.begin()
		f.says("#prompt", "Play 1 and 2")
		f.tap(`[aria-label^="h3"]`)
		f.shoot("far-tousel")
		f.tap(`[aria-label^="h4"].may-land`)
		f.says("#which", "Post Guard")
		f.shoot("far-tousel-which")
		f.tap("#which button:last-child")
		f.shows(`[aria-label^="h4: east P"]`)
		f.tap(`[aria-label^="j5"].may-move`)
		f.tap(".may-land")
		f.ordering(func() { f.button("#finish") })
		f.isLit("j5-j7 Ph3-h4")
	})
}

func TestChromiumAFarPlayersOffersAndAbsence(t *testing.T) {
	table := inviteTo(t, "game=checkers&far=1&black=Ann")
	f := join(table, true)
	table.begin()
	table.play("11-15")

	f.order(far.Hints)
	f.says("#offered", "waits for an answer")
	table.hold(hw.OK)
	f.button("#hint")
	f.says("#advice", "You might move")
	f.shows(".hinted")
	f.shoot("far-hint")

	f.order(far.Draw)
	table.press(hw.Back)
	f.says("#offered", "Your offer of a draw was declined")

	table.press(hw.Back)
	f.says("#offered", "Ann asks to take a move back")
	f.shoot("far-offer")
	f.order(far.Decline)
	f.play("23-19")

	table.command(command.Command{Verb: command.Learn, Game: table.choices.Game})
	table.press(hw.Back)
	f.says("#headline", "The game is parked")
	f.shoot("far-parked")
	f.order(far.Call)
	f.says("#notice", "The table has been called")
	table.pass(5 * time.Second) // a request waits for a pause
	table.press(hw.OK)
	f.says("#headline", "Ann’s turn")

	f.order(far.TakeBack)
	table.hold(hw.OK)
	f.says("#headline", "The pieces are being put back")
	f.shows(`[aria-label*="(23): white"]`)

	f.tap("#whole summary")
	f.centre("#whole img")
	f.until("document.querySelector('#whole img').naturalWidth > 0")
}

func TestChromiumADroppedConnectionLosesNoMove(t *testing.T) {
	table := inviteTo(t, "game=checkers&far=1")
	f := join(table, true)
	table.begin()
	table.play("11-15")
	f.says("#headline", "Your turn")

	// His move does not arrive, and meanwhile the table asks for hints, which makes it late.
	f.losesAll.Store(true)
	f.ordering(func() { f.build("23-19") })
	table.command(command.Command{Verb: command.AskForHints})
	if table.game().Offer.Verb == "" {
		t.Fatal("the table has made no offer")
	}
	f.says("#offline", "The table does not answer")
	f.shoot("far-offline")
	f.losesAll.Store(false)
	f.says("#offered", "asks for hints")
	for tries := 0; table.game().Chosen == nil && tries < 3; tries++ {
		f.ordering(func() {})
	}
	f.isLit("23-19")
	table.carryOut()
	table.play("8-11")

	// His next move arrives, but he is not told so.
	f.losesAnswers.Store(true)
	f.play("22-17")
	f.says("#headline", "Black’s turn")
	if moves, notice := len(table.game().Moves), f.text("#notice")+f.text("#offline"); moves != 4 || notice != "" {
		t.Errorf("the table has %d moves, and the page says %q", moves, notice)
	}

	// His resignation is crossed by an offer too.
	f.losesAnswers.Store(false)
	f.losesAll.Store(true)
	f.button("#resign")
	f.ordering(func() { f.tap("#resign-now") })
	table.command(command.Command{Verb: command.OfferDraw})
	f.losesAll.Store(false)
	for tries := 0; table.game().Winner == "" && tries < 3; tries++ {
		f.ordering(func() {})
	}
	f.says("#prompt", "ask the table for a new link")

	f.page = open(t, eval[string](f.page, "location.href.slice(0, -1)"), true)
	f.says("#prompt", "The table does not know that link")
	f.shoot("far-wrong-link")
}
