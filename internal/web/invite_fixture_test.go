package web

import (
	"bytes"
	"context"
	"encoding/json"
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"parlour/hw"
	"parlour/hw/sim"
	"parlour/internal/archive/journal"
	"parlour/internal/daemon"
	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/internal/far/guest"
	"parlour/internal/far/host"
	"parlour/internal/far/links"
	"parlour/internal/play/chance"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

const (
	denAddress = "https://den.example.org/parlour"
	tablesKey  = "THEKEY"
)

// den is a running virtual table with far play on. It is for a synctest bubble.
type den struct {
	Source
	t        *testing.T
	port     *pipedPort
	model    *sim.Table
	pages    http.Handler
	farPages http.Handler

	otherTable *den         // where its calls arrive, or nil if nobody answers
	calls      atomic.Int64 // how many it has made
}

func newDen(t *testing.T) *den {
	d := &den{t: t, port: runPipedPort(t, http.NotFound)}
	keeper, dir, began := d.port.keeper, t.TempDir(), time.Now()
	keeper.Change(config.Settings{"far.enabled": {"true"}, "far.address": {denAddress}})
	cfg, secrets := *keeper.Current(), links.Open(dir)
	ends := &FarPlay{
		Port:  d.port.FarPort,
		Host:  host.New(host.Options{Links: secrets, Finished: host.FinishedIn(dir)}),
		Guest: guest.New(guest.Options{Links: secrets, Caller: d}),
	}
	store := must(journal.Open(dir, journal.Options{Inline: true}))
	d.model = rig.Virtual(cfg, func() time.Duration { return time.Since(began) })
	loop := must(daemon.New(daemon.Options{
		Config: cfg, Settings: keeper, Host: d.model, Store: store, Chance: chance.New(1, nil), Log: slog.New(slog.DiscardHandler),
		FarEnds: []daemon.FarEnd{ends.Host, ends.Guest},
	}))
	d.Source = Source{Config: cfg, Current: keeper.Current, View: loop.View, Scanning: loop.Scanning, Do: loop.Do, Data: dir, Far: ends, Key: tablesKey}
	d.pages, d.farPages = Virtual(d.Source, d.model), Far(d.Source, ends.Host)
	stopped := make(chan error)
	go func() { stopped <- loop.Run(t.Context(), func(time.Duration) {}) }()
	t.Cleanup(func() { <-stopped; store.Close() })
	letPass(time.Second)
	return d
}

// letPass moves a bubble's clock on.
func letPass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (d *den) situation() *situation.Situation { return situationOf(d.View()) }

func (d *den) press(b hw.Button, held time.Duration) {
	letPass(time.Second) // until the buttons have rested
	d.model.SetButton(b, true)
	letPass(max(held, 150*time.Millisecond))
	d.model.SetButton(b, false)
	letPass(time.Second)
}

// shown is what the virtual table's page is sent now, by topic. Looking is also what makes it follow the table.
func (d *den) shown() map[string]string {
	return watch(d.t, servePipes(d.t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.RemoteAddr = ownersAddress
		d.pages.ServeHTTP(w, r)
	}))).news(time.Second)
}

// Poll implements guest.Caller.
func (d *den) Poll(to guest.Destination, q far.Query) (<-chan guest.Answer, func()) {
	ctx, cancel := context.WithCancel(d.t.Context())
	answer := make(chan guest.Answer, 1)
	go func() {
		w := d.call(ctx, to, "GET", "state?"+q.Encode(), nil)
		if w.Code == http.StatusNotFound {
			answer <- guest.Answer{State: &far.State{Status: far.Gone}}
		} else {
			answer <- guest.Answer{State: guest.ReadState(w.Body.Bytes())}
		}
	}()
	return answer, cancel
}

// Send implements guest.Caller.
func (d *den) Send(to guest.Destination, o far.Order) {
	go d.call(d.t.Context(), to, "POST", "order", must(json.Marshal(o)))
}

func (d *den) call(ctx context.Context, to guest.Destination, method, route string, body []byte) *httptest.ResponseRecorder {
	d.calls.Add(1)
	w := httptest.NewRecorder()
	if address, secret, err := to(); err == nil && d.otherTable != nil && address == denAddress+"/far/" {
		r := httptest.NewRequestWithContext(ctx, method, "/far/"+route, bytes.NewReader(body))
		r.Header.Set("Authorization", "Bearer "+secret)
		r.Header.Set("Content-Type", "application/json")
		d.otherTable.farPages.ServeHTTP(w, r)
	}
	return w
}

const ownersAddress, phonesAddress = "127.0.0.1:1", "192.0.2.1:1"

// visitor is a browser that follows redirections and keeps cookies.
type visitor struct {
	*den
	from    string
	cookies []*http.Cookie
	at      string // the address of its page
}

func (d *den) phone() *visitor { return &visitor{den: d, from: phonesAddress} }
func (d *den) owner() *visitor { return &visitor{den: d, from: ownersAddress} }

// request checks that an answer has a status and says a text, and returns its page.
func (v *visitor) request(method, path, form string, status int, says string) string {
	v.t.Helper()
	r, w := httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(form)), httptest.NewRecorder()
	r.RemoteAddr = v.from
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for _, cookie := range v.cookies {
		r.AddCookie(cookie)
	}
	v.pages.ServeHTTP(w, r)
	v.cookies = append(v.cookies, w.Result().Cookies()...)
	if w.Code == http.StatusSeeOther {
		return v.get(w.Header().Get("Location"), status, says)
	}
	page := html.UnescapeString(w.Body.String())
	if v.at = path; w.Code != status || !strings.Contains(page, says) {
		v.t.Fatalf("%s %s %s gives %d, want %d and %q:\n%s", method, path, form, w.Code, status, says, page)
	}
	return page
}

func (v *visitor) get(path string, status int, says string) string {
	v.t.Helper()
	return v.request("GET", path, "", status, says)
}

func (v *visitor) post(path, form string, status int, says string) string {
	v.t.Helper()
	return v.request("POST", path, form, status, says)
}

func (v *visitor) reload(says string) string {
	v.t.Helper()
	return v.get(v.at, http.StatusOK, says)
}

var linkPattern = regexp.MustCompile(`https?://[^<>\s"]*/far/#\w+`)

func linksIn(page string) []string { return linkPattern.FindAllString(page, -1) }

// invite lays a far game out from the virtual table's own form, and returns its first link.
func (d *den) invite(form string) string {
	d.t.Helper()
	link := linksIn(d.owner().post("/choose", form, http.StatusOK, "/far/#"))[0]
	letPass(2 * time.Second)
	return link
}

// stateAt is what a link's holder is told.
func (d *den) stateAt(link string) far.State {
	d.t.Helper()
	return must(d.Far.Host.Seat(must(url.Parse(link)).Fragment)).Look(far.Query{}).State
}

func pasting(link string) string { return "link=" + url.QueryEscape(link) }
