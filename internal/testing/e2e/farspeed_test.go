//go:build fakepi

package e2e

import (
	"context"
	"crypto/rand"
	"flag"
	mathrand "math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/checkers"
	"parlour/internal/play/far"
	"parlour/internal/testing/hands"
)

var farMoves = flag.Int("far-moves", 120, "how many far moves each benchmark times")

var onOneCore = []string{"taskset", "--cpu-list", "0"}

// kingsGame is a game of Checkers in which each side's kings keep to their own end, so that every move is a quick step.
type kingsGame struct {
	*room
	client  farClient
	history engine.History
}

// beginKings invites a browser to play White, and makes Black's first move.
func (r *room) beginKings() *kingsGame {
	start := must(checkers.Game.Parse("B:WK29,K30,K31,K32:BK1,K2,K3,K4"))
	link := r.invite(url.Values{"game": {"checkers"}, "level": {"far"}, "position": {start.String()}})
	k := &kingsGame{r, newFarClient(link), engine.History{Game: checkers.Game, Start: start}}
	r.setUp(checkers.Game, start)
	k.step(k.quietMove())
	return k
}

// quietMove stays three ranks from the mover's edge at most, and repeats no position.
func (k *kingsGame) quietMove() engine.Move {
	moves := k.history.Position().Moves(engine.Spin{})
	return moves[slices.IndexFunc(moves, func(m engine.Move) bool {
		rank := checkers.Game.Board.Spots[m.Steps[0].To][0].Rank
		for n := range k.history.Moves {
			if k.history.At(n) == m.After {
				return false
			}
		}
		return rank != 3 && rank != 4
	})]
}

func cellsOf(m engine.Move) (from, to string) {
	mat, spots := matOf(checkers.Game), checkers.Game.Board.Spots
	return mat.Sensor(spots[m.Steps[0].From][0]).String(), mat.Sensor(spots[m.Steps[0].To][0]).String()
}

func (k *kingsGame) step(m engine.Move) {
	read := len(k.all("move"))
	from, to := cellsOf(m)
	k.say("lift %s\nwait 0.1\nplace %s", from, to)
	k.event("move", read+1)
	k.history.Moves = append(k.history.Moves, m)
}

// timeFarMove returns the milliseconds from sending an order until its landing is lit. It then plays on to the far
// player's next turn.
func (k *kingsGame) timeFarMove() float64 {
	s, move := k.client.state(""), k.quietMove()
	for !slices.Contains(s.Due, far.Move) {
		s = k.client.state(s.Tag)
	}
	_, landing := cellsOf(move)
	k.say("wait %.4f", 0.02*mathrand.Float64()) // so as not to keep in step with the scans
	k.await("dark", landing)
	order := far.Order{Revision: s.Revision, Verb: far.Move, Move: k.history.Position().Notate(move)}
	sentAt := time.Now()
	if status := k.client.order(k.t.Context(), order); status != http.StatusAccepted {
		k.fail("the order is answered with %d", status)
	}
	k.await("lit", landing)
	took := time.Since(sentAt)
	k.step(move)
	k.step(k.quietMove())
	return took.Seconds() * 1000
}

// resign ends the game, and clears the board.
func (k *kingsGame) resign() {
	ended := len(k.all("end"))
	k.client.order(k.t.Context(), far.Order{Revision: k.client.state("").Revision, Verb: far.Resign})
	k.event("end", ended+1)
	k.handsAt(checkers.Game, k.history.Position(), hands.Tidy).Clear()
	k.say("wait 0.5")
	k.stats()
}

// flood has eight connections ask as fast as they are answered, until stop is called. Half guess links. The others send
// illegal moves with a true one.
func flood(b *testing.B, known farClient) (stop func()) {
	ctx, cancel := context.WithCancel(b.Context())
	var senders sync.WaitGroup
	var refused atomic.Int64
	began, illegal := time.Now(), far.Order{Revision: known.state("").Revision, Verb: far.Move, Move: "1-32"}
	for n := range 8 {
		c := newFarClient(known.routes + "#" + [...]string{known.secret, rand.Text()}[n%2])
		senders.Go(func() {
			for ctx.Err() == nil {
				if status := c.order(ctx, illegal); status/100 == 4 {
					refused.Add(1)
				} else if ctx.Err() == nil {
					b.Errorf("a bad order is answered with %d", status)
					return
				}
			}
		})
	}
	return func() {
		cancel()
		senders.Wait()
		b.ReportMetric(float64(refused.Load())/time.Since(began).Seconds(), "refused/s")
	}
}

// BenchmarkFarMove times far moves on one core, while the far player's page has a poll waiting. A flood uses the link
// of an earlier game, since a link that floods is itself refused.
func BenchmarkFarMove(b *testing.B) {
	for _, scene := range []string{"quiet", "flooded"} {
		b.Run(scene, func(b *testing.B) {
			r := openRoomWith(b, "host", onOneCore, `settle = "150ms"`) // which shortens only the moves between those that are timed
			k := r.beginKings()
			next := func() {
				k.resign()
				k = r.beginKings()
				go k.client.watch(b.Context())
			}
			earlier := k.client
			next()
			if scene == "flooded" {
				defer flood(b, earlier)()
			}
			report(b, "", *farMoves, func() float64 {
				const drawnAfter = 80 // moves with no capture
				if len(k.history.Moves)+2 >= drawnAfter {
					next()
				}
				return k.timeFarMove()
			})
			r.reportMemory(b)
		})
	}
}

// hostCheckers invites a browser, which keeps a poll waiting, and makes the first move.
func (r *room) hostCheckers() farClient {
	g := checkers.Game
	c := newFarClient(r.invite(url.Values{"game": {"checkers"}, "level": {"far"}}))
	go c.watch(r.t.Context())
	r.setUp(g, g.Starts[0])
	r.say("lift reed:h7\nwait 0.2\nplace reed:g6")
	r.event("move", 1)
	return c
}

// takeReply has the browser reply, and carries its move out.
func (r *room) takeReply(c farClient) {
	c.order(r.t.Context(), far.Order{Revision: c.state("").Revision, Verb: far.Move, Move: "21-17"})
	r.event("far", 1)
	r.carryOut(checkers.Game, r.announced(checkers.Game))
}

// BenchmarkLiftInAFarGame is BenchmarkLift's Checkers on one core, against a browser.
func BenchmarkLiftInAFarGame(b *testing.B) {
	for _, scene := range []string{"quiet", "flooded"} {
		b.Run(scene, func(b *testing.B) {
			r := openRoomWith(b, "host", onOneCore, "")
			c := r.hostCheckers()
			r.takeReply(c)
			if scene == "flooded" {
				defer flood(b, c)()
			}
			report(b, "", *lifts, func() float64 { return r.lift("reed:j7", "reed:i6") })
			r.reportMemory(b)
		})
	}
}

// BenchmarkIdleFarSeat watches several still games of Checkers over the same minute, so that the machine's changes of
// speed fall on all alike. Two have no far seat, and their difference shows the noise.
func BenchmarkIdleFarSeat(b *testing.B) {
	rooms := map[string]*room{}
	for _, name := range []string{"none", "none-again", "host-to-move", "host-waits"} {
		rooms[name] = openRoom(b, name)
	}
	rooms["none"].begin("checkers")
	rooms["none-again"].begin("checkers")
	rooms["host-to-move"].takeReply(rooms["host-to-move"].hostCheckers())
	rooms["host-waits"].hostCheckers()
	tables := connect(b, farGame{name: "checkers", hostBegins: true})
	tables.playUntil(func(a announced) bool { return a.moves == 2 })
	rooms["guest-waits"], rooms["its-host"] = tables.guest, tables.host

	var watchers sync.WaitGroup
	for name, r := range rooms {
		watchers.Go(func() {
			r.say("wait 5")
			used := r.measure(func() { r.say("wait 60") })
			b.Logf("%s: %.2f%% kernel, %.2f%% own, %.1f MB", name, used.kernel, used.own, r.peakMemory())
		})
	}
	watchers.Wait()
	b.ReportMetric(0, "ns/op")
}
