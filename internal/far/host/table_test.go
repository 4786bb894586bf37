package host_test

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"parlour/hw"
	"parlour/internal/daemon"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/far/host"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
)

// table is a virtual table, in virtual time, whose host answers on a loopback port.
type table struct {
	t       *testing.T
	dir     string
	virtual *daemon.Virtual
	host    *host.Host
	server  *httptest.Server
	secrets map[string]string // by seat
	orders  []command.Command // all that the host has passed on
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newTable(t *testing.T) *table {
	tb := &table{t: t, dir: t.TempDir(), secrets: map[string]string{}}
	tb.virtual = must(daemon.NewVirtual(config.Reference(), trace.Header{Seed: 1}, tb.dir, slog.New(slog.DiscardHandler), func(situation.Event) {}))
	t.Cleanup(func() { tb.virtual.Close() })
	tb.startHost()
	tb.pass(time.Second)
	return tb
}

// startHost gives the table a host that has been shown nothing, as after a restart.
func (tb *table) startHost() {
	tb.host = host.New(host.Options{Links: links.Open(tb.dir), Finished: host.FinishedIn(tb.dir)})
	mux := http.NewServeMux()
	tb.host.Routes(mux)
	tb.server = httptest.NewServer(mux)
	tb.t.Cleanup(tb.server.Close)
}

// pass lets time pass, and does for the host what the daemon's loop does.
func (tb *table) pass(d time.Duration) {
	for end := tb.virtual.Now() + d; tb.virtual.Now() < end; {
		for _, c := range tb.host.Commands(tb.virtual.Now()) {
			if c.Far.Presence == "" {
				tb.orders = append(tb.orders, c)
			}
			tb.act(trace.Action{Verb: trace.Do, Command: c})
		}
		if err := tb.virtual.Run(tb.virtual.Now() + 50*time.Millisecond); err != nil {
			tb.t.Fatal(err)
		}
		tb.host.Show(tb.virtual.View().Situation)
	}
}

func (tb *table) act(a trace.Action) {
	a.At = tb.virtual.Now()
	if err := tb.virtual.Do(a); err != nil {
		tb.t.Fatal(err)
	}
}

// begin sets a far game up, and presses ok, which lets the far player begin.
func (tb *table) begin(form string) {
	choose := must(command.Parse("choose " + form + "&invitation=" + links.NewID()))
	tb.act(trace.Action{Verb: trace.Do, Command: choose})
	for _, link := range must(tb.host.Invite(choose.Choices)) {
		tb.secrets[link.Seat] = link.Secret
	}
	for _, piece := range must(placement.Fit(choose.Choices.Game, config.Reference().Sizes())).Lay(choose.Choices.Start()) {
		tb.act(trace.Action{Verb: trace.Place, Cell: piece.Sensor, Magnet: piece.Magnet()})
	}
	tb.pass(2 * time.Second)
	tb.act(trace.Action{Verb: trace.Press, Button: hw.OK, For: 80 * time.Millisecond})
	tb.pass(3 * time.Second)
}

// checkers returns a table at which the far player is to make the first move, and his secret.
func checkers(t *testing.T) (tb *table, secret string) {
	tb = newTable(t)
	tb.begin("game=checkers&far=1")
	return tb, tb.secrets[""]
}

// reply is a host's answer.
type reply struct {
	status int
	body   string
	host.Refusal
}

// request calls a route under /far/, and checks that the answer holds no secret.
func (tb *table) request(method, route, secret, body string) (r reply) {
	request := must(http.NewRequest(method, tb.server.URL+links.Path+route, strings.NewReader(body)))
	if secret != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	}
	response := must(tb.server.Client().Do(request))
	defer response.Body.Close()
	r.status, r.body = response.StatusCode, string(must(io.ReadAll(response.Body)))
	json.Unmarshal([]byte(r.body), &r.Refusal) // any other answer leaves it empty
	for _, secret := range tb.secrets {
		if strings.Contains(r.body, secret[:20]) {
			tb.t.Errorf("%s answers with a secret: %s", route, r.body)
		}
	}
	return r
}

func (tb *table) state(secret string) (s far.State) {
	tb.t.Helper()
	if r := tb.request("GET", "state", secret, ""); r.status != http.StatusOK || json.Unmarshal([]byte(r.body), &s) != nil {
		tb.t.Fatalf("the state is %+v", r)
	}
	return s
}

func (tb *table) order(secret string, o far.Order) reply {
	return tb.request("POST", "order", secret, string(must(json.Marshal(o))))
}

// check fails the test unless a reply has a status and a code, and a refusal says why.
func (tb *table) check(what string, r reply, status int, code string) {
	tb.t.Helper()
	if r.status != status || r.Code != code || (r.Text == "") != (code == "") {
		tb.t.Errorf("%s: got %d %.200s, want %d %s", what, r.status, r.body, status, code)
	}
}

// checkOrders lets the table act, and fails the test unless it has been given so many orders in all.
func (tb *table) checkOrders(want int) {
	tb.t.Helper()
	tb.pass(200 * time.Millisecond)
	if len(tb.orders) != want {
		tb.t.Errorf("the table was given %v, want %d orders", tb.orders, want)
	}
}
