package host_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/internal/far/host"
	"parlour/internal/far/links"
	"parlour/internal/play/far"
)

func move(s far.State, text string) far.Order {
	return far.Order{Revision: s.Revision, Verb: far.Move, Move: text}
}

func TestOnlyASeatsSecretIsAdmitted(t *testing.T) {
	tb, secret := checkers(t)
	s := tb.state(secret)
	givenToUs := links.Invitation{ID: links.NewID(), Host: "http://table.example/far/", Links: []links.Link{{Secret: rand.Text()}}}
	if err := tb.host.Links.Put(givenToUs, nil); err != nil {
		t.Fatal(err)
	}
	for what, wrong := range map[string]string{
		"an onlooker, with none": "",
		"a guess":                rand.Text(),
		"one cut short":          secret[:25],
		"one with more":          secret + "A",
		"a long one":             strings.Repeat(secret, 500),
		"the invitation":         tb.virtual.View().Situation.Far.Invitation,
		"another host's":         givenToUs.Links[0].Secret,
	} {
		tb.check(what, tb.request("GET", "state", wrong, ""), http.StatusNotFound, host.WrongLink)
		tb.check(what, tb.order(wrong, move(s, "11-15")), http.StatusNotFound, host.WrongLink)
	}
	tb.check("in the address", tb.request("GET", "state?secret="+secret, "", ""), http.StatusNotFound, host.WrongLink)
	tb.checkOrders(0)
	tb.check("in small letters", tb.order(strings.ToLower(secret), move(s, "11-15")), http.StatusAccepted, "")
	tb.checkOrders(1)
}

func TestBadOrdersNeverReachTheTable(t *testing.T) {
	tb, secret := checkers(t)
	revision := tb.state(secret).Revision
	order := func(revision int, verb, move string) string {
		return fmt.Sprintf(`{"revision":%d,"verb":%q,"move":%q}`, revision, verb, move)
	}
	legal := order(revision, "move", "11-15")
	for _, c := range []struct {
		what, body string
		status     int
		code       string
	}{
		{"illegal", order(revision, "move", "11-18"), 422, host.Illegal},
		{"the other side's", order(revision, "move", "23-19"), 422, host.Illegal},
		{"no move", order(revision, "move", ""), 422, host.Illegal},
		{"with a trace's line", order(revision, "move", "11-15\n9 do resign white"), 422, host.Illegal},
		{"late", order(revision-1, "move", "11-15"), 409, host.Late},
		{"early", order(revision+1, "move", "11-15"), 409, host.Late},
		{"no revision", `{"verb":"resign"}`, 409, host.Late},
		{"no cube", order(revision, "double", ""), 409, host.NotDue},
		{"no offer", order(revision, "agree", ""), 409, host.NotDue},
		{"not parked", order(revision, "call", ""), 409, host.NotDue},
		{"a command of the table's", order(revision, "pause", ""), 400, host.Malformed},
		{"empty", "", 400, host.Malformed},
		{"null", "null", 400, host.Malformed},
		{"a form", "verb=resign", 400, host.Malformed},
		{"cut short", legal[:len(legal)-1], 400, host.Malformed},
		{"two", legal + legal, 400, host.Malformed},
		{"a huge revision", `{"revision":1e99,"verb":"resign"}`, 400, host.Malformed},
		{"a long move", order(revision, "move", strings.Repeat("1", 2000)), 400, host.Malformed},
		{"padded past the limit", legal + strings.Repeat(" ", 2000), 400, host.Malformed},
	} {
		tb.check(c.what, tb.request("POST", "order", secret, c.body), c.status, c.code)
	}
	tb.check("by GET", tb.request("GET", "order", secret, legal), http.StatusMethodNotAllowed, "")
	tb.checkOrders(0)
}

func TestARepeatedOrderCountsOnce(t *testing.T) {
	tb, secret := checkers(t)
	s := tb.state(secret)
	for _, text := range []string{"11-15", " 11-15 ", "11-15", "9-13"} { // all before the table's next step
		tb.check(text, tb.order(secret, move(s, text)), http.StatusAccepted, "")
	}
	tb.checkOrders(2)
	tb.check("once it is lit", tb.order(secret, move(s, "11-15")), http.StatusConflict, host.Late)
	if s = tb.state(secret); s.Chosen != "11-15" || len(s.Moves) != 0 {
		t.Errorf("the state is %+v", s)
	}
	tb.check("a second thought", tb.order(secret, move(s, "9-13")), http.StatusConflict, host.NotDue)
	tb.checkOrders(2)
}

func TestAPollIsAnsweredByTheNextChange(t *testing.T) {
	tb, secret := checkers(t)
	s := tb.state(secret)
	answered := make(chan reply)
	go func() { answered <- tb.request("GET", "state?after="+s.Tag, secret, "") }()
	tb.pass(5 * time.Second)
	tb.order(secret, move(s, "11-15"))
	tb.checkOrders(1)
	if r := <-answered; !strings.Contains(r.body, `"chosen":"11-15"`) {
		t.Errorf("the answer is %s", r.body)
	}
}

func TestAnEndedLinkShowsItsResultAndDoesNothing(t *testing.T) {
	tb, secret := checkers(t)
	tb.order(secret, far.Order{Revision: tb.state(secret).Revision, Verb: far.Resign})
	checkEnded := func(when string) {
		tb.pass(time.Second)
		s := tb.state(secret)
		if s.Status != far.Over || s.End.Winner != "white" || len(s.Due) > 0 {
			t.Errorf("%s: the state is %+v", when, s)
		}
		for _, verb := range far.Verbs {
			tb.check(when, tb.order(secret, far.Order{Revision: s.Revision, Verb: verb, Move: "11-15"}), http.StatusGone, host.Ended)
		}
		tb.checkOrders(1)
	}
	checkEnded("at once")
	tb.begin("game=checkers&far=1")
	if s := tb.state(tb.secrets[""]); s.Status != far.Playing {
		t.Fatalf("the next game is %+v", s)
	}
	checkEnded("during the next game")
	tb.startHost()
	checkEnded("after a restart")
}

// tousel returns a table with two far seats, of which north is to move.
func tousel(t *testing.T) (tb *table, north, east string) {
	tb = newTable(t)
	tb.begin("game=tousel&far=north,east&position=turn%3Dnorth+south%3De1,Pe5,f1+north%3De10,Pf6,f10+east%3Dj5,j6,Pf5")
	return tb, tb.secrets["north"], tb.secrets["east"]
}

// legalMove is an order that the side to move could give.
func (tb *table) legalMove(s far.State) far.Order {
	g := tb.virtual.View().Situation.Far
	return move(s, g.Position.Notate(g.Position.Moves(g.Spin)[0]))
}

func TestALinkOrdersForItsOwnSeatAlone(t *testing.T) {
	tb, north, east := tousel(t)
	s := tb.state(north)
	if easts := tb.state(east); s.Side != "north" || easts.Side != "east" || slices.Contains(easts.Due, far.Move) {
		t.Fatalf("north has %+v, and east %+v", s, easts)
	}
	order := tb.legalMove(s)
	tb.check("east", tb.order(east, order), http.StatusConflict, host.NotDue)
	asNorth := fmt.Sprintf(`{"revision":%d,"verb":"move","move":%q,"side":"north"}`, s.Revision, order.Move)
	tb.check("east as north", tb.request("POST", "order?side=north", east, asNorth), http.StatusConflict, host.NotDue)
	tb.checkOrders(0)
	tb.check("north", tb.order(north, order), http.StatusAccepted, "")
	tb.checkOrders(1)
	if got := tb.state(east).Chosen; got != order.Move {
		t.Errorf("east sees %q, want %q", got, order.Move)
	}
}

func TestAFloodCostsOnlyItsOwnSeat(t *testing.T) {
	tb, north, east := tousel(t)
	s := tb.state(north)
	codes := map[string]int{}
	for range 200 {
		codes[tb.order(east, tb.legalMove(s)).Code]++
		codes[tb.order(rand.Text(), tb.legalMove(s)).Code]++
	}
	if codes[host.NotDue] != 60 || codes[host.TooFast] != 140 || codes[host.WrongLink] != 200 {
		t.Errorf("the answers were %v", codes)
	}
	tb.check("east", tb.request("GET", "state", east, ""), http.StatusTooManyRequests, host.TooFast)
	tb.check("north", tb.order(north, tb.legalMove(s)), http.StatusAccepted, "")
	tb.checkOrders(1)
	tb.check("east, a moment later", tb.request("GET", "state", east, ""), http.StatusOK, "")
}

// A guest gives a game up when its link is wrong, so a table that cannot tell must not say that.
func TestATableThatCannotTellCallsNoLinkWrong(t *testing.T) {
	tb, secret := checkers(t)
	tb.startHost()
	tb.check("starting", tb.request("GET", "state", secret, ""), http.StatusServiceUnavailable, host.Unavailable)

	path := filepath.Join(tb.dir, links.FileName)
	whole := must(os.ReadFile(path))
	os.WriteFile(path, whole[:len(whole)-10], 0o600)
	tb.startHost()
	tb.pass(time.Second)
	tb.check("damaged", tb.request("GET", "state", secret, ""), http.StatusServiceUnavailable, host.Unavailable)

	os.WriteFile(path, whole, 0o600)
	tb.check("mended", tb.request("GET", "state", secret, ""), http.StatusOK, "")
}
