package web

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/daemon"
	"parlour/internal/daemon/trace"
	"parlour/internal/far/host"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
	"parlour/internal/testing/hands"
)

// hostTable is a whole table that has invited a far player, with tidy hands at its boards. Its time passes only when
// the test says so.
type hostTable struct {
	t       *testing.T
	daemon  *daemon.Virtual
	host    *host.Host
	handler http.Handler // of the far listener
	hands   *hands.Hands
	choices *command.Choices
	secret  string // of the first far seat
}

// inviteTo chooses a game by the fields of a form, such as "game=checkers&far=1". Its pieces have yet to be set up.
func inviteTo(t *testing.T, form string, spins ...engine.Spin) *hostTable {
	source := newStill(t, overview.View{}).Source
	h := &hostTable{t: t, choices: must(command.ParseChoices(must(url.ParseQuery(form + "&invitation=test"))))}
	header := trace.Header{Seed: 1, Spins: spins}
	h.daemon = must(daemon.NewVirtual(source.Config, header, source.Data, slog.New(slog.DiscardHandler), func(situation.Event) {}))
	t.Cleanup(func() { h.daemon.Close() })
	h.host = host.New(host.Options{Links: links.Open(source.Data), Finished: host.FinishedIn(source.Data)})
	h.handler = Far(source, h.host)
	h.pass(time.Second)
	h.command(command.Command{Verb: command.Choose, Choices: h.choices})
	h.secret = must(h.host.Invite(h.choices))[0].Secret
	return h
}

func (h *hostTable) pass(d time.Duration) {
	for end := h.daemon.Now() + d; h.daemon.Now() < end; {
		for _, c := range h.host.Commands(h.daemon.Now()) {
			h.act(trace.Action{At: h.daemon.Now(), Verb: trace.Do, Command: c})
		}
		if err := h.daemon.Run(min(end, h.daemon.Now()+250*time.Millisecond)); err != nil {
			h.t.Fatal(err)
		}
	}
	h.host.Show(h.daemon.View().Situation)
}

func (h *hostTable) act(a trace.Action) {
	if err := h.daemon.Do(a); err != nil {
		h.t.Fatal(err)
	}
}

func (h *hostTable) command(c command.Command) {
	h.act(trace.Action{At: h.daemon.Now(), Verb: trace.Do, Command: c})
	h.pass(200 * time.Millisecond)
}

func (h *hostTable) press(b hw.Button) { h.holdFor(b, 150*time.Millisecond) }
func (h *hostTable) hold(b hw.Button)  { h.holdFor(b, 2500*time.Millisecond) }

func (h *hostTable) holdFor(b hw.Button, d time.Duration) {
	if g := h.game(); g != nil && g.AsksTable { // the players take a moment to see an offer
		h.pass(time.Second)
	}
	for h.situation().ButtonsRest {
		h.pass(100 * time.Millisecond)
	}
	h.act(trace.Action{At: h.daemon.Now(), Verb: trace.Press, Button: b, For: d})
	h.pass(d + 200*time.Millisecond)
}

func (h *hostTable) situation() *situation.Situation { return h.daemon.View().Situation }

// game is the far game that is on the table.
func (h *hostTable) game() *situation.FarGame { return h.situation().Far }

// withHands lets the hands do something, and the table feel it.
func (h *hostTable) withHands(work func()) {
	h.hands.Now = h.daemon.Now()
	work()
	h.pass(max(h.hands.Now-h.daemon.Now(), 0) + time.Second)
}

// setUp clears the board, and puts a position's pieces on it.
func (h *hostTable) setUp(p engine.Position) {
	if h.hands != nil {
		h.withHands(h.hands.Clear)
	}
	mat := must(placement.Fit(h.choices.Game, newStill(h.t, overview.View{}).Config.Sizes()))
	h.hands = hands.New(mat, p, hands.Tidy, 1, h.act)
	h.withHands(h.hands.SetUp)
}

// begin sets the game up and, unless the table's first move will do that, begins it.
func (h *hostTable) begin() {
	h.setUp(h.choices.Start())
	if h.choices.Game.Spins() {
		h.press(hw.OK)
		h.pass(3 * time.Second)
	}
}

// position is the one that hands are to play from.
func (h *hostTable) position() (engine.Position, engine.Spin) {
	if g := h.game(); g != nil {
		return g.Position, g.Spin
	}
	return h.choices.Start(), engine.Spin{}
}

func (h *hostTable) legal(text string) engine.Move {
	h.t.Helper()
	p, spin := h.position()
	move, found := far.FindMove(p, spin, text)
	if !found {
		h.t.Fatalf("%s is not legal in %s with %s", text, p, spin)
	}
	return move
}

// play makes a move with the pieces, whoever has chosen it.
func (h *hostTable) play(text string) {
	h.t.Helper()
	p, spin := h.position()
	move, played := h.legal(text), len(h.situation().Moves)
	h.withHands(func() { h.hands.Play(p, spin, move, nil) })
	if len(h.situation().Moves) == played {
		h.press(hw.OK)
	}
	if s := h.situation(); len(s.Moves) == played {
		h.t.Fatalf("the table has not taken %s: it is at %s %s", text, s.Code, s.Reason)
	}
}

// carryOut makes the far player's move, which must be lit.
func (h *hostTable) carryOut() {
	h.t.Helper()
	h.play(h.game().Chosen.Move)
}

// askAs makes a request of the far listener with a secret.
func (h *hostTable) askAs(secret, method, path, body string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+secret)
	w := httptest.NewRecorder()
	h.handler.ServeHTTP(w, r)
	return w
}

func (h *hostTable) get(path string) *httptest.ResponseRecorder {
	return h.askAs(h.secret, "GET", path, "")
}

func (h *hostTable) view() farView { return decode[farView](h.t, h.get("/far/view").Body.String()) }

// order gives one as the far player, and lets the table obey it.
func (h *hostTable) order(verb far.Verb, move string) {
	h.t.Helper()
	body := fmt.Sprintf(`{"revision":%d,"verb":%q,"move":%q}`, h.view().Revision, verb, move)
	if answer := h.askAs(h.secret, "POST", "/far/order", body); answer.Code != http.StatusAccepted {
		h.t.Fatalf("%s is refused: %s", body, bytes.TrimSpace(answer.Body.Bytes()))
	}
	h.pass(500 * time.Millisecond)
}

// firstMove is the first legal move that fits, or else the first of all.
func (h *hostTable) firstMove(fits func(engine.Move) bool) string {
	p, spin := h.position()
	moves := p.Moves(spin)
	return p.Notate(moves[max(slices.IndexFunc(moves, fits), 0)])
}

func anyMove(engine.Move) bool { return true }
