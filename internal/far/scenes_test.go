package far_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/backgammon"
	"parlour/engine/tousel"
	"parlour/hw"
	"parlour/internal/archive/export"
	"parlour/internal/far/host"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/leds"
)

// joined is two tables whose pieces stand, before the first move. The network is good.
func joined(t failer, query string, spins ...engine.Spin) *world {
	w := newWorld(t, 1, spins...)
	c := w.invite(query)
	mat := playable(c.Game).Placement
	w.near.lay(mat, c.Start())
	w.paste(w.links[0].Secret)
	w.finish()
	w.far.press(hw.OK)
	w.finish()
	if !w.far.lay(mat, c.Start()) {
		w.far.wantToSay("with the other table, set its pieces up")
	}
	w.finish()
	return w
}

// playing is joined, after the host's first move and as many more in turn.
func playing(t failer, query string, moves int) *world {
	w := joined(t, query)
	s := w.near.shown
	start := s.Chosen.Start()
	w.near.play(playable(s.Chosen.Game).Placement, start, engine.Spin{}, start.Moves(engine.Spin{})[0])
	w.finish()
	w.far.carryOut()
	for n := 1; n < moves; n++ {
		mover, other := w.near, w.far
		if n%2 == 1 {
			mover, other = other, mover
		}
		mover.move()
		other.carryOut()
	}
	return w
}

// finish lets hands do what they have planned, and both tables settle.
func (w *world) finish() {
	for len(w.near.actions)+len(w.far.actions) > 0 {
		w.pass()
	}
	w.wait(3 * time.Second)
}

// move makes the first legal move.
func (r *room) move() {
	r.t.Helper()
	r.wantCode(situation.Move)
	g := r.shown.Far
	r.make(g.Position.Notate(g.Position.Moves(g.Spin)[0]))
}

// carryOut makes the move that is lit.
func (r *room) carryOut() {
	r.t.Helper()
	r.wantCode(situation.FarMove)
	r.make(r.shown.Play.Move)
}

func (r *room) make(notation string) {
	r.t.Helper()
	g := r.shown.Far
	move, legal := far.FindMove(g.Position, g.Spin, notation)
	if !legal {
		r.fail("%s is not legal", notation)
	}
	r.play(r.shown.Mat, g.Position, g.Spin, move)
	r.finish()
}

// obey follows the blinks until there are none.
func (r *room) obey() {
	for range 40 {
		if len(r.shown.Carries) == 0 || r.shown.Code == situation.FarMove {
			return
		}
		r.carry(r.shown.Carries[0])
		r.finish()
	}
	r.fail("%s blinks for ever", r.name)
}

func (r *room) pressAndWait(b hw.Button) { r.press(b); r.finish() }
func (r *room) holdAndWait(b hw.Button)  { r.hold(b); r.finish() }

func (r *room) wantCode(code situation.Code) {
	r.t.Helper()
	if r.shown.Code != code {
		r.fail("%s is at %s, not %s", r.name, r.shown.Code, code)
	}
}

func (r *room) wantToSay(text string) {
	r.t.Helper()
	if !strings.Contains(r.says(), text) {
		r.fail("%s does not say %q", r.name, text)
	}
}

func (w *world) wantMoves(n int) {
	w.t.Helper()
	if h, g := len(w.near.game().Moves), len(w.far.game().Moves); h != n || g != n {
		w.fail("the host has %d moves and the guest %d, not %d", h, g, n)
	}
}

func (w *world) wantEnding(winner, code string) {
	w.t.Helper()
	if g := w.far.game(); g.Winner != winner || g.Ending.Code != code {
		w.fail("the guest's game ended as %q, %v", g.Winner, g.Ending)
	}
	w.checkBothStoredTheSame()
}

func (w *world) seat() *host.Seat { return w.network.seat(w.links[0].Secret) }

// ringBlinks reports whether some of the ring has the look of an absence.
func (r *room) ringBlinks() bool {
	return slices.ContainsFunc(r.scene().Ring.Arcs, func(a leds.Arc) bool { return a.Look == leds.LiftThis })
}

func TestNobodyIsChargedWhilePiecesAreMovedForHim(t *testing.T) {
	w := playing(t, "game=checkers&far=1&clock=5m", 3)
	stayStill := func(when string) {
		t.Helper()
		before := w.near.shown.Clocks
		if w.wait(2 * time.Minute); !slices.Equal(before, w.near.shown.Clocks) {
			w.fail("%s, the clocks went from %v to %v", when, before, w.near.shown.Clocks)
		}
	}
	w.far.move()
	stayStill("while the host carries out the guest's move")
	w.near.carryOut()
	w.near.move()
	stayStill("while the guest carries out the host's move")
	w.near.wantToSay("being moved at White’s table")
	w.far.carryOut()

	before := w.near.shown.Clocks[1].Left
	w.wait(time.Minute)
	hosts, guests := w.near.shown.Clocks[1].Left, w.far.shown.Clocks[1].Left
	if before-hosts != time.Minute || (hosts-guests).Abs() > time.Second {
		w.fail("a minute's thought took %v to %v, and the guest shows %v", before, hosts, guests)
	}
	w.wait(5 * time.Minute)
	w.wantEnding("black", stored.OutOfTime)
}

func TestAShortDropIsNotLeaving(t *testing.T) {
	for offset := time.Duration(0); offset < far.PollTime; offset += time.Second {
		w := playing(t, "game=checkers&far=1", 1)
		w.wait(offset)
		w.network.downUntil = w.now + 10*time.Second
		if w.wait(2 * time.Minute); w.near.count("away")+w.far.count("away") > 0 {
			w.fail("a drop of 10 s, %v into a poll, counted as leaving", offset)
		}
	}
}

func TestIfHeStaysAwayTheGameParksAndHisLinkContinuesIt(t *testing.T) {
	w := playing(t, "game=checkers&far=1&clock=5m", 5)
	w.far.cutPower()
	w.wait(2 * time.Minute)
	left := w.near.shown.Clocks[1].Left
	if w.near.wantToSay("White is away"); !w.near.ringBlinks() || left < 4*time.Minute {
		w.fail("the ring does not show it, or his clock has run on to %v", left)
	}
	w.wait(10 * time.Minute)
	w.near.wantCode(situation.Parked)
	w.near.cutPower()
	w.near.boot()

	w.far.boot()
	w.finish()
	w.far.move()
	w.far.wantToSay("Press ok to ask it to go on")
	w.far.pressAndWait(hw.OK)
	w.near.wantToSay("The far player asks to go on")
	w.near.pressAndWait(hw.OK)
	w.near.carryOut()
	if w.wantMoves(6); w.near.ringBlinks() || left-w.near.shown.Clocks[1].Left > 5*time.Second {
		w.fail("he is still away, or has been charged: %v", w.near.shown.Clocks)
	}
}

func TestTheTableSaysThatTheGameWaitsOnlyWhenItDoes(t *testing.T) {
	w := playing(t, "game=checkers&far=1&clock=5m", 2)
	w.far.cutPower()
	w.wait(time.Minute)
	w.near.wantToSay("White is away.")
	if !w.near.shown.Clocks[0].Running || strings.Contains(w.near.says(), "The game waits") {
		w.fail("on its own turn, the table's clocks are %v", w.near.shown.Clocks)
	}
	w.near.move()
	w.near.wantToSay("White is away. The game waits.")
}

func TestAFarPlayerWhoIsThereMayThinkForLong(t *testing.T) {
	w := joined(t, "game=touche&far=1")
	w.near.pressAndWait(hw.OK) // he is to begin, on a board that is still empty
	for range 50 {
		w.far.press(hw.OK)
		w.wait(time.Minute)
	}
	w.near.wantCode(situation.FarTurn)
	w.far.move()
	w.near.carryOut()
	w.wantMoves(1)
}

func TestTwoRequestsForATakeBackDoNotLockUp(t *testing.T) {
	w := playing(t, "game=checkers&far=1", 4)
	w.near.press(hw.Back)
	w.far.press(hw.Back)
	w.finish()
	w.near.wantToSay("You have asked to take your move back")
	w.far.wantToSay("Black asks to take a move back")
	w.far.pressAndWait(hw.OK)
	w.wantMoves(4) // it takes a hold
	w.far.holdAndWait(hw.OK)
	w.wantMoves(2)
	w.near.obey()
	w.far.obey()
	w.near.move()
	w.far.carryOut()
	w.wantMoves(3)
}

func TestAMoveThatHasNotBeenCarriedOutCanBeTakenBack(t *testing.T) {
	w := playing(t, "game=checkers&far=1", 1)
	w.far.move()
	w.far.pressAndWait(hw.Back)
	w.near.holdAndWait(hw.OK)
	w.far.obey()
	w.wait(time.Minute)
	w.wantMoves(1)
	w.near.wantCode(situation.FarTurn) // and it has not been sent again
}

func TestAnOfferIsDeclinedByPlayingOnAndCannotBeRepeated(t *testing.T) {
	w := playing(t, "game=checkers&far=1", 2)
	w.far.pressAndWait(hw.Back)
	w.near.pressAndWait(hw.Back)
	if w.far.wantToSay("The take-back is declined"); w.far.shown.Buttons[hw.Back].Press != "" {
		w.fail("he may ask again at once")
	}
	w.far.holdAndWait(hw.Back)
	for _, b := range []hw.Button{hw.Next, hw.Next, hw.OK} {
		w.far.pressAndWait(b)
	}
	w.near.wantToSay("White offers a draw")
	w.near.move()
	w.near.holdAndWait(hw.OK)
	if g := w.near.game(); g.Over() || g.Offer.Verb != "" {
		w.fail("the offer outlasted a move")
	}
}

func TestADrawNeedsBoth(t *testing.T) {
	w := playing(t, "game=military&far=1", 2)
	w.near.holdAndWait(hw.Back)
	for _, b := range []hw.Button{hw.Next, hw.Next, hw.OK} {
		w.near.pressAndWait(b)
	}
	if w.near.holdAndWait(hw.OK); w.near.game().Over() {
		w.fail("the table agreed to its own offer")
	}
	w.far.holdAndWait(hw.OK)
	w.wantEnding(stored.Draw, stored.Agreed)
}

func TestAGuestSaysThatItsResignationIsOnItsWay(t *testing.T) {
	w := playing(t, "game=checkers&far=1", 1)
	w.network.downUntil = w.now + 30*time.Second
	w.far.holdAndWait(hw.Back)
	w.far.pressAndWait(hw.Next)
	w.far.pressAndWait(hw.OK)
	w.far.wantToSay("You have resigned")
	w.wait(time.Minute)
	w.wantEnding("black", stored.Resigned)
}

func TestHandsCannotTakeAMoveBackAlone(t *testing.T) {
	w := playing(t, "game=checkers&far=1", 1)
	s := w.near.shown
	step := s.Moves[0].Legs[0].Step
	sensor := func(at engine.Spot) hw.Cell { return s.Mat.Sensor(s.Mat.Game.Board.Spots[at][0]) }
	back := situation.Carry{FromSensor: sensor(step.To), ToSensor: sensor(step.From)}
	back.From.Spot, back.To.Spot = step.To, step.From
	w.near.carry(back)
	w.finish()
	w.near.wantToSay("A take-back must be agreed")
	w.wantMoves(1)
}

func TestHintsNeedBothAndLastForTheMatch(t *testing.T) {
	w := joined(t, "game=backgammon&far=1&match=3", engine.Spin{3, 1}, engine.Spin{5, 2})
	w.near.pressAndWait(hw.OK)
	hints := func(r *room) bool { return r.shown.Buttons[hw.Next].Press == command.Hint }
	if w.near.pressAndWait(hw.Next); hints(w.near) || w.seat().Peek(far.Query{}).State.Hints {
		w.fail("one side has hints")
	}
	if w.far.holdAndWait(hw.OK); !hints(w.near) {
		w.fail("the host has no hints")
	}
	w.near.give("resign white")
	w.wait(20 * time.Second)
	w.far.pressAndWait(hw.OK)
	w.near.pressAndWait(hw.OK)
	if h, g := w.near.game(), w.far.game(); g.Number != 2 || !h.Far.Hints || !g.Far.Hints {
		w.fail("the second game has none")
	}
}

func TestAGuestShowsNoColourThatItHasNotBeenTold(t *testing.T) {
	w := playing(t, "game=touche&far=1", 3)
	w.far.move()
	if s := w.far.shown; len(s.Pieces) != len(s.Mat.Lay(w.far.game().Position()))-1 || len(s.Landings) > 0 {
		w.fail("the guest lights %v", s.Pieces)
	}
	w.near.carryOut()
	if !slices.Equal(w.far.shown.Pieces, w.near.shown.Pieces) {
		w.fail("the guest lights %v, and the host %v", w.far.shown.Pieces, w.near.shown.Pieces)
	}
	w.far.holdAndWait(hw.Back)
	w.far.pressAndWait(hw.OK)
	written := export.TranscriptOf(1, w.far.game())
	last := w.far.events[len(w.far.events)-1]
	if last.Event != "end" || last.Field+written.Field != "" || strings.Contains(written.Position, "field") || w.far.shown.Ending.Field != nil {
		w.fail("a guest that gave up has revealed its guess: %v, %v", last, written)
	}
}

func TestAGameCanBeJoinedLate(t *testing.T) {
	w := newWorld(t, 1)
	c := w.invite("game=touche&far=1")
	w.finish()
	w.near.pressAndWait(hw.OK)
	for range 3 { // he begins on his phone
		look := w.seat().Look(far.Query{})
		moves := look.Game.Position.Moves(engine.Spin{})
		if err := w.seat().Order(far.Order{Revision: look.State.Revision, Verb: far.Move, Move: look.Game.Position.Notate(moves[0])}); err != nil {
			t.Fatal(err)
		}
		w.finish()
		w.near.carryOut()
		w.near.move()
	}
	w.paste(w.links[0].Secret)
	w.finish()
	w.far.pressAndWait(hw.OK)
	w.far.wantCode(situation.Restore)
	w.far.lay(playable(c.Game).Placement, w.near.shown.Position)
	w.finish()
	w.far.make("a1-a2")
	w.near.carryOut()
	w.wantMoves(7)
	w.far.give("resign white")
	w.finish()
	w.wantEnding("red", stored.Resigned)
}

func TestAGuestFollowsAHostThatSetsUpOtherwise(t *testing.T) {
	w := joined(t, "game=bunkerhill&far=1")
	mat := w.far.shown.Mat
	other := mat.Game.Starts[len(mat.Game.Starts)-1]
	w.near.lay(mat, other)
	w.finish()
	w.near.pressAndWait(hw.OK)
	w.far.lay(mat, other)
	w.finish()
	w.far.move()
	w.near.carryOut()
	if w.wantMoves(1); w.far.game().Start != other {
		w.fail("the guest began from %v", w.far.game().Start)
	}
}

func TestLinksAreForTheSeatsThatTheTableMakesFar(t *testing.T) {
	for query, want := range map[string][]string{
		"seats=south,west,north": {"west", "north"},
		"seats=west,east":        {"east"},
		"position=turn%3Dnorth+south%3De1,Pe5,f1+north%3De10,Pf6,f10":                 {"south"},
		"position=turn%3Dwest+south%3De1,Pe5,f1+west%3Da5,a6,Pe6+north%3De10,Pf6,f10": {"south", "north"},
	} {
		w := newWorld(t, 1)
		c := w.invite("game=tousel&far=1&" + query)
		w.near.lay(playable(c.Game).Placement, c.Start())
		w.finish()
		w.near.pressAndWait(hw.OK)
		var played []string
		for _, link := range w.links {
			played = append(played, w.network.seat(link.Secret).Peek(far.Query{}).State.Side)
		}
		if !slices.Equal(played, want) || len(w.near.game().Far.Sides) != len(want) {
			w.fail("with %s, the links play %q, not %q", query, played, want)
		}
	}
}

func TestAGuestLeavesAMatchThatItsHostHasLeft(t *testing.T) {
	for _, hasBegunTheNext := range []bool{false, true} {
		w := joined(t, "game=backgammon&far=1&match=7", engine.Spin{3, 1})
		w.near.pressAndWait(hw.OK)
		w.far.give("resign black")
		if w.wait(20 * time.Second); hasBegunTheNext {
			w.far.pressAndWait(hw.OK)
			w.far.wantToSay("Waiting for the other table to begin")
		}
		w.near.holdAndWait(hw.Back)
		w.near.pressAndWait(hw.OK)
		if w.far.game().Waits() {
			w.fail("the guest still waits")
		}
	}
}

func TestAJoinThatFailsSaysWhy(t *testing.T) {
	for says, spoil := range map[string]func(*world){
		"does not answer":         func(w *world) { w.network.downUntil = time.Hour },
		"does not know that link": func(w *world) { w.links[0].Secret = strings.Repeat("A", 26) },
		"not a game that":         func(w *world) { w.network.tamper = func(s *far.State) { s.Game = "chess" } },
		"That game is over": func(w *world) {
			w.finish()
			w.near.pressAndWait(hw.OK)
			w.near.give("resign red")
		},
	} {
		w := newWorld(t, 1)
		w.invite("game=touche&far=1")
		spoil(w)
		w.paste(w.links[0].Secret)
		if w.finish(); w.network.polls > 0 {
			w.fail("the guest called before ok was pressed")
		}
		w.far.pressAndWait(hw.OK)
		for w.far.shown.Joining.Failure == "" && w.now < time.Minute {
			w.pass()
		}
		w.far.wantToSay(says)
		polls := w.network.polls
		if w.wait(time.Minute); w.network.polls > polls || len(w.far.disk.games) > 0 || w.far.shown.Code == situation.JoinsHost {
			w.fail("the guest has not given up")
		}
	}
}

func TestAnIdleGuestCallsOnceInAPoll(t *testing.T) {
	w := playing(t, "game=checkers&far=1", 2)
	polls, orders := w.network.polls, w.network.orders
	const minutes = 5
	if w.wait(minutes * time.Minute); w.network.polls-polls > 4*minutes || w.network.orders > orders {
		w.fail("it made %d polls", w.network.polls-polls)
	}
}

func TestAFarPlayerCannotKeepAskingTheTable(t *testing.T) {
	w := playing(t, "game=checkers&far=1", 5)
	w.far.cutPower()
	w.near.give("start touche")
	asked := map[*command.Choices]bool{}
	for range 3 * 60 * 6 { // three hours
		w.wait(10 * time.Second)
		w.seat().Order(far.Order{Revision: w.seat().Peek(far.Query{}).State.Revision, Verb: far.Call})
		asked[w.near.shown.LastRequest.Choices] = true
	}
	if len(asked) < 3 || len(asked) > 10 {
		w.fail("the table was asked %d times", len(asked))
	}
}

func TestALinkThatNobodyWatchedInvitesToNoSecondGame(t *testing.T) {
	w := newWorld(t, 1)
	c := w.invite("game=touche&far=1")
	w.near.give("start checkers")
	if w.finish(); w.seat().Peek(far.Query{}).State.Status != far.PutAway {
		w.fail("the invitation still stands")
	}
	w.near.given = append(w.near.given, command.Command{Verb: command.Choose, Choices: c})
	w.finish()
	w.near.pressAndWait(hw.OK)
	w.near.give("resign red")
	w.near.give("learn checkers")
	if w.finish(); w.seat().Peek(far.Query{}).State.Status != far.Over {
		w.fail("the link is at %s", w.seat().Peek(far.Query{}).State.Status)
	}
}

func TestADropCostsOnlyAFewSecondsOfHisClock(t *testing.T) {
	for _, clock := range []string{"30s", "30s/20s"} {
		w := playing(t, "game=checkers&far=1&clock="+clock, 3)
		w.network.downUntil = w.now + 30*time.Second
		before := w.near.shown.Clocks[1]
		w.wait(25 * time.Second)
		w.near.wantToSay("the clocks are stopped")
		if cost := before.Left - w.near.shown.Clocks[1].Left; cost > 7*time.Second {
			w.fail("the drop has cost %v", cost)
		}
		w.wait(2 * time.Minute) // he is back, and does not move
		w.wantEnding("black", stored.OutOfTime)
	}
}

func TestAPressThatCrossesAnOfferDoesNotAnswerIt(t *testing.T) {
	w := playing(t, "game=checkers&far=1", 4)
	for w.far.press(hw.Back); !w.near.shown.Far.AsksTable; {
		w.pass()
	}
	w.near.pressAndWait(hw.Back)
	w.near.wantToSay("White asks to take a move back")
}

func TestAnInvitationWaitsAnHourAndThenSaysThatItHasLapsed(t *testing.T) {
	w := joined(t, "game=checkers&far=1")
	w.wait(55 * time.Minute)
	w.near.wantToSay("You will play a far player")
	w.wait(10 * time.Minute)
	w.near.wantToSay("The invitation has been put away")
}

func TestNobodyAtTheTableBecomesFarByAnotherSetUp(t *testing.T) {
	w := newWorld(t, 1)
	c := w.invite("game=tousel&seats=south,west,north&far=west")
	w.near.lay(playable(c.Game).Placement, c.Game.Starts[0])
	w.finish()
	w.near.pressAndWait(hw.OK)
	if g := w.near.game(); g.Far.Exists() || w.seat().Peek(far.Query{}).State.Status != far.PutAway {
		w.fail("%v are far", g.Far.Sides)
	}
}

func TestALongGameIsCaughtUpWithALittleInEachPass(t *testing.T) {
	w := newWorld(t, 1)
	w.invite("game=tousel&seats=south,west,north&far=west,north")
	w.near.given = nil
	g := new(stored.Game)
	record := func(text string) {
		if err := g.Apply(text); err != nil {
			t.Fatal(err)
		}
		w.near.disk.games[0] = append(w.near.disk.games[0], text)
	}
	invitation, _, _ := w.near.host.Links.Find(func(links.Invitation) bool { return true })
	w.near.disk.games = [][]string{nil}
	start, _ := tousel.Game.Parse("turn=south south=e1,f1,Pe5 west=a5,a6,Pe6 north=e10,f10,Pf6")
	record(stored.StartRecord(tousel.Game, start, time.Unix(0, 0), false))
	record(g.FarRecord(stored.Far{Invitation: invitation.ID, Sides: []engine.Side{1, 2}}))
	record(g.LeadsRecord(0))
	for range 60 {
		record(stored.SpinRecord(engine.Spin{1, 2}))
		record(g.MoveRecord(pick(w, g.Position().Moves(engine.Spin{1, 2})...)))
	}
	w.near.cutPower()
	w.near.boot()
	w.paste(w.links[0].Secret)
	w.finish()
	w.far.press(hw.OK)
	for range 100 {
		before := w.far.count("move")
		if w.pass(); len(w.far.disk.unsaved) > 0 && len(w.far.disk.unsaved[0].Records) > 40 {
			w.fail("a pass stored %d records after %d moves", len(w.far.disk.unsaved[0].Records), before)
		}
	}
	w.wantMoves(60)
	w.far.wantCode(situation.Restore)
}

func TestAGuestFollowsAHostThatHasLostAMove(t *testing.T) {
	w := playing(t, "game=checkers&far=1", 3)
	w.near.cutPower()
	records := w.near.disk.games[0]
	w.near.disk.games[0] = records[:len(records)-1] // as from a backup
	g := w.near.game()
	w.near.lay(playable(g.Game).Placement, g.Position())
	w.finish()
	w.near.boot()
	w.wait(time.Minute)
	w.wantMoves(2)
}

// TestAParkedGameGoesOnOnceAManIsBackOnHisStack parks a game halfway through a take-back. Its player then clears the
// board and sets it up again, which leaves the table in doubt about a man on top of others.
func TestAParkedGameGoesOnOnceAManIsBackOnHisStack(t *testing.T) {
	position, _ := backgammon.Game.Parse("white:AgAA/PcBAAAAAA")
	r := allFar(t, 1, backgammon.Game, position, engine.Spin{2, 3})
	r.give("far 2/off 2/off")
	r.finish()
	r.carryOut()
	r.give("far take-back side=white")
	r.give("far agree side=black")
	r.finish()
	r.carry(r.shown.Carries[0])
	r.finish()
	r.give("start checkers")
	r.finish()
	r.give("resume")
	r.finish()
	r.lay(playable(backgammon.Game).Placement, position)
	r.finish()
	r.wantCode(situation.Restore)
	r.wantToSay("then press ok")
	r.pressAndWait(hw.OK)
	r.wantCode(situation.FarTurn)
}
