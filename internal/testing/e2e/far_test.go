//go:build fakepi

package e2e

import (
	"flag"
	"math/rand/v2"
	"net/url"
	"slices"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/houserules"
	"parlour/internal/testing/hands"
)

var usualStarts = flag.Bool("usual-starts", false, "have two tables play every game from its usual start, which takes far longer")

// farGame is a game for two tables.
type farGame struct {
	name       string
	position   string // or empty for the usual start
	seats      string // for the usual start, in a game that has a choice
	options    url.Values
	hostBegins bool // with a move; otherwise it presses ok
	cutsPower  bool
}

var farGames = []farGame{
	{name: "touche", hostBegins: true, cutsPower: true},
	{name: "checkers", options: url.Values{"clock": {"10m"}}},
	{name: "military", position: "turn=red red=e4,g4,Cf5,i4 blue=e6,h7 reserves=0,0 crossed=0,0", options: url.Values{"clock": {"5m"}}, hostBegins: true, cutsPower: true},
	{name: "bunkerhill", position: "turn=soldiers soldiers=c7,d7,e7,c6,d6,e6,c4,d3,e4 officers=c1,e1 fortress=north"},
	{name: "backgammon", position: "XGID=-BB-A-------------bb-a----:0:0:1:00:0:0:0:0:10"},
	{name: "tousel", position: "turn=south south=e5,Pa10,j2 north=f6,Pj1,a9", seats: "south,north"},
}

// TestTwoTables has a host and a guest play each game to its end.
func TestTwoTables(t *testing.T) {
	t.Parallel()
	for _, game := range farGames {
		t.Run(game.name, func(t *testing.T) {
			t.Parallel()
			if *usualStarts {
				game.position = ""
			}
			tables := connect(t, game)
			tables.playUntil(func(a announced) bool { return a.isOver })
			tables.finish(1)
		})
	}
}

// TestAMatchOfTwoTables is to five points. White cannot lose the first game, in which each table doubles and the other
// takes. After two moves of the second, Black resigns a backgammon.
func TestAMatchOfTwoTables(t *testing.T) {
	t.Parallel()
	tables := connect(t, farGame{name: "backgammon", position: "XGID=-E-----------------fc-----:0:0:1:00:0:0:0:5:10", cutsPower: true})
	g := tables.game
	tables.doublesUpTo = 4
	tables.playUntil(func(a announced) bool { return a.isOver })

	tables.doublesUpTo, tables.cutsPower = 0, false
	for _, r := range tables.both() {
		if end := r.event("end", 1); end.Winner != "white" || end.Points != 4 {
			r.fail("the first game has ended at the %s as %+v", r.name, end)
		}
		r.handsAt(g, r.announced(g).position, hands.Hurried).Clear()
		r.setUp(g, g.Starts[0])
	}
	tables.host.pressFor(hw.OK, "start")
	tables.guest.pressFor(hw.OK, "start")
	tables.awaitLead()
	tables.playUntil(func(a announced) bool { return a.moves == 2 })

	loser := tables.roomOf("black")
	loser.say("wait 1\npress back 2.3\nwait 1\npress next 0.3\nwait 0.5\npress ok 0.3\nwait 1")
	for _, r := range tables.both() {
		if match := r.event("match", 1); match.Winner != "white" || match.Score["white"] != 4+3 {
			r.fail("the match has ended at the %s as %+v", r.name, match)
		}
	}
	tables.finish(2)
}

// twoTables is a host and its guest.
type twoTables struct {
	farGame
	game        *engine.Game
	host, guest *room
	link        string
	luck        *rand.Rand
	doublesUpTo int // the cube
}

func (tt *twoTables) both() []*room { return []*room{tt.host, tt.guest} }

func (tt *twoTables) roomOf(side string) *room {
	if tt.guest.side == side {
		return tt.guest
	}
	return tt.host
}

// connect invites on one table's players' page, joins on the other's, sets both boards up and begins the game.
func connect(t testing.TB, game farGame) *twoTables {
	g := must(games.Find(game.name))
	tt := &twoTables{farGame: game, game: g, host: openRoom(t, "host"), guest: openRoom(t, "guest"), luck: rand.New(rand.NewPCG(6, 6))}
	t.Cleanup(func() {
		if t.Failed() {
			for _, r := range tt.both() {
				t.Logf("the %s's last lines:\n%s", r.name, r.lastLines(30))
			}
		}
	})
	form := url.Values{"game": {game.name}, "position": {game.position}}
	if game.position == "" {
		form.Set("seats", game.seats)
	}
	start := must(command.ParseChoices(form)).Start()
	form.Set("level", "far")
	for key, values := range game.options {
		form[key] = values
	}
	tt.link = tt.host.invite(form)
	tt.host.setUp(g, start)
	tt.guest.join(tt.link)
	tt.guest.setUp(g, parsePosition(g, tt.guest.event("start", 1).Position))

	if game.hostBegins {
		first := announced{position: parsePosition(g, engine.Public(start).String())}
		tt.host.play(g, first, tt.host.choose(g, first, tt.luck))
	} else {
		tt.host.pressFor(hw.OK, "start")
	}
	tt.guest.hearOwnSide(g)
	seated := houserules.Seated(g, start)
	tt.host.side = g.Sides[seated[slices.IndexFunc(seated, func(s engine.Side) bool { return g.Sides[s].Name != tt.guest.side })]].Name
	if g.Spins() && game.position == "" {
		tt.awaitLead()
	}
	return tt
}

// awaitLead waits until the spins for who begins are over at both tables.
func (tt *twoTables) awaitLead() {
	for _, r := range tt.both() {
		hasLead := func() bool { return r.announced(tt.game).hasLead }
		if !r.within(2*time.Minute, hasLead) {
			r.fail("nobody has the lead at the %s", r.name)
		}
	}
}

// playUntil lets the people in each room do whatever their table asks, until something is true of both games.
func (tt *twoTables) playUntil(isDone func(announced) bool) {
	lastDeed := time.Now()
	for !isDone(tt.host.announced(tt.game)) || !isDone(tt.guest.announced(tt.game)) {
		for _, r := range tt.both() {
			if a := r.announced(tt.game); !isDone(a) && tt.act(r, a) {
				lastDeed = time.Now()
			}
		}
		if time.Since(lastDeed) > 30*time.Second {
			tt.host.t.Fatal("neither table asks for anything")
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// act does one thing in a room, and reports whether there was anything to do.
func (tt *twoTables) act(r *room, a announced) bool {
	g := tt.game
	isOwnTurn := g.Sides[a.position.Turn()].Name == r.side
	needsSpin := g.Spins() && a.spin == engine.Spin{}
	wantsToDouble := a.cube < tt.doublesUpTo && a.doubler != r.side

	switch {
	case a.lit != "" && tt.isCutDue(r):
		r.cutPower()
	case a.lit != "":
		r.carryOut(g, a)
	case a.doubled && a.doubler != r.side:
		r.pressFor(hw.OK, "take")
	case a.doubled, !isOwnTurn:
		return false
	case needsSpin && wantsToDouble:
		r.pressFor(hw.Next, "double")
	case needsSpin:
		r.pressFor(hw.OK, "spin")
	case !hasChoice(g, a):
		return false
	default:
		r.play(g, a, r.choose(g, a, tt.luck))
		if r == tt.guest && tt.cutsPower && len(r.eventsAtCuts) == 1 {
			r.cutPower()
		}
	}
	return true
}

// hasChoice is false where the table passes by itself, or is about to end the game.
func hasChoice(g *engine.Game, a announced) bool {
	moves := a.position.Moves(a.spin)
	return len(moves) > 0 && (g.Spins() || len(moves[0].Steps) > 0)
}

// isCutDue picks the first far move that each table lights. The guest also loses power after its next move of its own.
func (tt *twoTables) isCutDue(r *room) bool { return tt.cutsPower && len(r.eventsAtCuts) == 0 }

// finish switches both tables off, and checks what they have stored.
func (tt *twoTables) finish(gamesPlayed int) {
	if tt.options.Has("clock") {
		tt.checkClocksRan()
	}
	for _, r := range tt.both() {
		if tt.cutsPower && len(r.eventsAtCuts) == 0 {
			r.fail("the game was too short for a power cut at the %s", r.name)
		}
		r.say("wait 1")
		r.stop()
		r.checkRecordings()
		r.checkKeepsSecret(tt.link)
	}
	for id := 1; id <= gamesPlayed; id++ {
		tt.checkSameExports(id)
	}
}
