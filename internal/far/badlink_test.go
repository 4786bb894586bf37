package far_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

var (
	firstSeed  = flag.Uint64("seed", 1, "the first seed of TestGamesOverABadLink")
	gameCount  = flag.Uint64("games", 60, "how many games it plays")
	diaryLines = flag.Int("diary", 60, "how much of what happened a failure prints")
)

// TestGamesOverABadLink plays two tables against each other over a network that drops, delays and repeats, with power
// cuts at both ends. The players do what their tables ask, and now and then something else. Both tables must come to
// the same end by the same moves, and neither may ever doubt the other.
func TestGamesOverABadLink(t *testing.T) {
	var mu sync.Mutex
	tally := map[string]int{}
	t.Run("seed", func(t *testing.T) {
		for seed := *firstSeed; seed < *firstSeed+*gameCount; seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				e := newEvening(t, seed)
				e.playOut()
				e.checkBothStoredTheSame()
				mu.Lock()
				defer mu.Unlock()
				e.addTo(tally)
			})
		}
	})
	for _, what := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%7d %s", tally[what], what)
	}
	for _, what := range []string{"power cut", "takeback", "double", "park", "away", "agree", "decline", "end by the rules"} {
		if *gameCount >= 60 && tally[what] == 0 {
			t.Errorf("no game had a %s", what)
		}
	}
}

// evening is one game or match between two tables.
type evening struct {
	*world
	choices  *command.Choices
	patience int // so many moves into a game, somebody will resign or give up
	players  [2]*player
	browsers []string // the secrets of the seats that are played in a browser
	cuts     int
	movedAt  time.Duration // when either table last took a move
}

// player is whoever sits in a room.
type player struct {
	*room
	looksAt time.Duration // when he next looks at the table
	bootAt  time.Duration
	meant   string // the position that his last move was to lead to
	isDone  bool
}

func newEvening(t *testing.T, seed uint64) *evening {
	w := newWorld(t, seed)
	e := &evening{world: w, patience: 20 + w.luck.IntN(130), players: [2]*player{{room: w.near}, {room: w.far}}}
	game := games.All[seed%uint64(len(games.All))]
	query := "game=" + game.Name + "&far=1"
	switch {
	case game.Name == "tousel":
		query = "game=tousel&" + pick(w, "seats=south,north&far=north", "seats=south,north&far=south", "seats=south,west,east&far=west,east",
			"seats=south,west,north,east&far=west,north,east", "seats=south,west,north&far=north")
	case game.Name == "backgammon":
		query += pick(w, "", "&match=3", "&match=5")
	}
	if !strings.Contains(query, "west") {
		query += pick(w, "", "", "&clock=60m", "&clock=3m%2B2s", "&strict=1")
	}
	e.choices = w.invite(query)
	w.note("%s", query)
	for _, link := range w.links[1:] {
		e.browsers = append(e.browsers, link.Secret)
	}
	return e
}

func pick[T any](w *world, from ...T) T { return from[w.luck.IntN(len(from))] }

// onceIn is true about once in so long, if it is asked each second.
func (w *world) onceIn(d time.Duration) bool { return w.luck.Int64N(int64(d/time.Second)) == 0 }

// A power cut or a resignation could free a game that has stuck. So once no move has been made for a while, all is calm,
// and one must then come by ordinary play.
const (
	calmAfter  = 3 * time.Minute
	stuckAfter = calmAfter + 5*time.Minute
)

func (e *evening) isCalm() bool { return e.now-e.movedAt > calmAfter }

func (e *evening) playOut() {
	moves := 0
	for !e.players[0].isDone || !e.players[1].isDone {
		e.wait(time.Second)
		e.mishaps()
		for _, p := range e.players {
			e.attend(p)
		}
		for _, secret := range e.browsers {
			e.browse(secret)
		}
		hasJoined := len(e.far.disk.games) > 0
		if e.onceIn(10*time.Minute) && hasJoined && !e.isCalm() { // the guest's player has his link on his phone too
			e.browse(e.links[0].Secret)
		}
		if n := e.near.count("move") + e.far.count("move"); n != moves {
			moves, e.movedAt = n, e.now
		}
		if e.now-max(e.movedAt, e.network.downUntil-calmAfter) > stuckAfter {
			e.fail("the game has stuck")
		}
		if e.far.count("disagree") > 0 {
			e.fail("the guest doubts an honest host")
		}
	}
}

func (e *evening) mishaps() {
	e.network.isBad = !e.isCalm()
	switch {
	case e.isCalm():
	case e.onceIn(4 * time.Minute):
		e.network.downUntil = e.now + pick(e.world, 3*time.Second, 10*time.Second, 20*time.Second, time.Minute)
	case e.onceIn(3 * time.Hour):
		e.note("a long outage")
		e.network.downUntil = e.now + 15*time.Minute
	}
	for _, p := range e.players {
		isSaving := len(p.disk.unsaved) > 0
		switch {
		case p.table == nil && e.now >= p.bootAt:
			p.boot()
		case p.table == nil, e.isCalm():
		case (e.onceIn(8*time.Minute) || isSaving && e.luck.IntN(4) == 0):
			p.cutPower()
			p.bootAt = e.now + pick(e.world, time.Second, 20*time.Second, time.Minute)
			e.cuts++
		}
	}
}

// attend has a player look at his table, unless he is busy.
func (e *evening) attend(p *player) {
	s := p.shown
	if s == nil || len(p.actions) > 0 {
		p.looksAt = e.now + 2*time.Second
		return
	}
	if e.now < p.looksAt || s.ButtonsRest {
		return
	}
	p.isDone = false
	switch {
	case s.Request != nil:
		p.press(hw.OK)
	case s.Code == situation.JoinsHost:
	case s.Code == situation.Switch:
		p.press(hw.Back)
	case s.InPlay:
		e.attendGame(p, s)
	default:
		e.attendLobby(p, s)
	}
}

func (e *evening) attendLobby(p *player, s *situation.Situation) {
	mat := playable(e.choices.Game).Placement
	hasStored := len(p.disk.games)+len(p.disk.unsaved) > 0
	switch {
	case s.Code == situation.Parked:
		p.press(hw.OK)
	case len(s.Parked) > 0:
		p.give("resume")
	case s.WaitingMatch.Game != nil:
		if p.lay(mat, mat.Game.Starts[0]) && s.Code == situation.Ready {
			p.press(hw.OK)
		}
	case hasStored:
		p.isDone = len(p.disk.unsaved) == 0
	case p.room == e.far:
		if !s.RequestsClosed {
			e.paste(e.links[0].Secret)
		}
	case s.Chosen == nil: // the power has failed, and the guest must ask for the game again
	case !p.lay(mat, e.choices.Start()):
	case mat.Game.Spins() || e.luck.IntN(2) == 0:
		p.press(hw.OK)
	default:
		start := e.choices.Start()
		mat.Turned = mat.Game.Board.Reversible && e.luck.IntN(2) == 0
		p.play(mat, start, engine.Spin{}, pick(e.world, start.Moves(engine.Spin{})...))
	}
}

func (e *evening) attendGame(p *player, s *situation.Situation) {
	g := s.Far
	if g == nil {
		e.fail("%s has begun a game with no far seat", p.name)
	}
	if !e.isCalm() && e.doSomethingElse(p, s) {
		return
	}
	isOwnTurn := !g.Plays(s.Turn) && g.Chosen == nil
	asksForAMove := slices.Contains([]situation.Code{situation.Move, situation.Land, situation.ArrowLeft}, s.Code)
	switch ok := s.Buttons[hw.OK].Press; {
	case s.Code == situation.Question:
		p.press(p.answerTo(s))
	case s.Code == situation.Restore && !p.lay(s.Mat, g.Position):
	case s.Code == situation.FarMove && !s.PlayStands && len(s.Play.Legs) > 0 && p.stands(s):
		move, _ := far.FindMove(g.Position, g.Spin, s.Play.Move)
		p.attempt(s, move)
	case isOwnTurn && asksForAMove && p.stands(s):
		p.attempt(s, pick(e.world, g.Position.Moves(g.Spin)...))
	case ok == command.Spin && s.Buttons[hw.Next].Press == command.Double && e.luck.IntN(12) == 0:
		p.press(hw.Next)
	case ok == command.Take && e.luck.IntN(4) == 0:
		p.press(hw.Back)
	case s.AwaitsOK() || ok == command.CallHost:
		p.press(hw.OK)
	case len(s.Carries) > 0 && !s.Carries[0].Unfelt():
		e.note("%s: %s", p.name, p.says())
		p.carry(s.Carries[0])
	case asksForAMove, s.Code == situation.FarMove, s.Code == situation.JumpOn:
		if e.onceIn(20 * time.Second) { // he has lost his place, and sets the position up afresh
			p.lay(s.Mat, g.Position)
		}
	}
}

// stands reports whether the pieces are just as the game has them.
func (p *player) stands(s *situation.Situation) bool {
	trial := *p.room
	trial.actions = nil
	return trial.lay(s.Mat, s.Far.Position)
}

func (p *player) attempt(s *situation.Situation, move engine.Move) {
	p.meant = s.Far.Position.Notate(move)
	p.play(s.Mat, s.Far.Position, s.Far.Spin, move)
}

// answerTo is ok for the move that he meant, and now and then for another, so that no question lasts for ever.
func (p *player) answerTo(s *situation.Situation) hw.Button {
	if s.Play.Move == p.meant || p.luck.IntN(10) == 0 {
		return hw.OK
	}
	return hw.Next
}

// doSomethingElse is all that a player may do but play on, and reports whether he has.
func (e *evening) doSomethingElse(p *player, s *situation.Situation) bool {
	switch g := s.Far; {
	case s.Buttons[hw.Back].Press == command.Decline && e.luck.IntN(3) > 0:
		if g.Offer.Verb == far.Draw && e.luck.IntN(3) > 0 || e.luck.IntN(4) == 0 {
			p.press(hw.Back)
		} else {
			p.hold(hw.OK)
		}
	case s.Buttons[hw.Back].Press == command.AskToTakeBack && e.onceIn(2*time.Minute):
		p.press(hw.Back)
	case s.Buttons[hw.Next].Press == command.AskForHints && e.onceIn(time.Minute):
		p.press(hw.Next)
	case e.onceIn(20 * time.Minute):
		p.given = append(p.given, command.Command{Verb: command.OfferDraw})
	case s.Buttons[hw.Next].Hold == command.Pause && e.onceIn(15*time.Minute):
		p.hold(hw.Next)
		p.looksAt = e.now + 20*time.Second
	case e.onceIn(30 * time.Minute): // somebody wants a lesson, which parks the game
		p.give("learn touche")
		p.give("start " + g.Game.Name)
		p.looksAt = e.now + 10*time.Second
	case len(g.Moves) > e.patience && e.onceIn(20*time.Second):
		if len(g.Game.Sides) == 2 && g.TablesSide() != engine.Nobody {
			p.give("resign " + g.Game.Sides[g.TablesSide()].Name)
		} else if p.room == e.near {
			p.given = append(p.given, command.Command{Verb: command.GiveUp})
		}
	default:
		return false
	}
	return true
}

// browse is somebody with a link in his browser, who gives an order that is due.
func (e *evening) browse(secret string) {
	seat := e.network.seat(secret)
	if seat == nil || e.now < e.network.downUntil {
		return
	}
	look := seat.Look(far.Query{})
	for _, verb := range []far.Verb{far.Agree, far.Take, far.Spin, far.Move, far.TakeBack} {
		isWanted := verb != far.TakeBack || e.onceIn(10*time.Minute)
		if !slices.Contains(look.State.Due, verb) || !isWanted {
			continue
		}
		order := far.Order{Revision: look.State.Revision, Verb: verb}
		if g := look.Game; verb == far.Move {
			order.Move = g.Position.Notate(pick(e.world, g.Position.Moves(g.Spin)...))
		}
		e.network.send(secret, order)
		return
	}
}

// transcript is all that the two tables must agree on.
func transcript(g *stored.Game) string {
	text := fmt.Sprintln(g.Game.Name, g.Start, g.Rules, g.Number, g.MatchAtStart, g.Leads, g.Doubles, g.Winner, g.Ending, g.Points)
	for n, move := range g.Moves {
		text += fmt.Sprintln(g.Spin(n), g.Notate(n), move.After)
	}
	return text
}

func (w *world) checkBothStoredTheSame() {
	w.t.Helper()
	hosts, guests := w.near.stored(), w.far.stored()
	if len(hosts) != len(guests) {
		w.fail("the host has %d games, and the guest %d", len(hosts), len(guests))
	}
	for i := range hosts {
		if h, g := transcript(hosts[i]), transcript(guests[i]); h != g {
			w.fail("the host has\n%s\nand the guest\n%s", h, g)
		}
	}
}

func (e *evening) addTo(tally map[string]int) {
	tally["power cut"] += e.cuts
	for _, event := range e.near.events {
		if slices.Contains([]string{"move", "takeback", "double", "park", "away", "agree", "decline"}, event.Event) {
			tally[event.Event]++
		}
	}
	for _, g := range e.near.stored() {
		tally["game of "+g.Game.Name]++
		if _, byTheRules := g.Result(); byTheRules {
			tally["end by the rules"]++
		} else {
			tally["end as "+g.Ending.Code]++
		}
	}
}
