package startup

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/checkers"
	"parlour/hw"
	"parlour/hw/sim"
	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/internal/far/links"
	"parlour/internal/play/far"
	"parlour/internal/play/placement"
	"parlour/internal/web/owner"
)

// These tests start tables as parlour run does, on simulated chips. Their sockets are real, so their time is too.

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// await fails the test unless something comes true. Only a failure waits for long.
func await(t *testing.T, what string, isTrue func() bool) {
	t.Helper()
	deadline := time.After(time.Minute)
	for tick := time.Tick(20 * time.Millisecond); !isTrue(); {
		select {
		case <-tick:
		case <-deadline:
			t.Fatal("in a minute, it is never true that", what)
		}
	}
}

func freeAddress() string {
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	defer l.Close()
	return l.Addr().String()
}

// runningTable is a table with Checkers set up, and a phone at it.
type runningTable struct {
	t     *testing.T
	dir   string // holds all that it writes
	site  string
	model *sim.Table
	mat   placement.Placement
	phone http.Client
	stop  func()
}

func startTable(t *testing.T, farListen string) *runningTable {
	began, cfg, dir := time.Now(), config.Reference(), t.TempDir()
	o := Options{
		ConfigFile: filepath.Join(dir, "parlour.toml"), Data: filepath.Join(dir, "data"), Listen: freeAddress(),
		Record: filepath.Join(dir, "bug.trace"), Events: true, Stdout: must(os.Create(filepath.Join(dir, "events.txt"))),
	}
	os.WriteFile(o.ConfigFile, fmt.Appendf(nil, "far.enabled = true\nfar.listen = %q", farListen), 0o600)
	os.Mkdir(o.Data, 0o700)
	owner.SetPassword(o.Data, password)
	tb := &runningTable{
		t: t, dir: dir, site: "http://" + o.Listen, phone: http.Client{Jar: must(cookiejar.New(nil))},
		model: rig.Virtual(cfg, func() time.Duration { return time.Since(began) }), mat: must(placement.Fit(checkers.Game, cfg.Sizes())),
	}
	for _, piece := range tb.mat.Lay(checkers.Game.Starts[0]) {
		tb.model.Place(piece.Sensor, piece.Magnet())
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- run(ctx, o, newService(), tb.model) }()
	tb.stop = sync.OnceFunc(func() {
		if cancel(); <-ended != nil {
			t.Error("the table did not stop cleanly")
		}
	})
	t.Cleanup(tb.stop)
	await(t, "the table is ready", func() bool { return strings.Contains(tb.get("/healthz"), `"ready"`) })
	return tb
}

// textOf is an answer's body, unpacked, or else the error.
func textOf(answer *http.Response, err error) string {
	if err != nil {
		return err.Error()
	}
	defer answer.Body.Close()
	var body io.Reader = answer.Body
	switch answer.Header.Get("Content-Type") {
	case "application/gzip":
		body = must(gzip.NewReader(body))
	case "text/event-stream":
		time.AfterFunc(300*time.Millisecond, func() { answer.Body.Close() })
	}
	text, _ := io.ReadAll(body)
	return string(text)
}

func (tb *runningTable) get(path string) string { return textOf(tb.phone.Get(tb.site + path)) }

func (tb *runningTable) post(path, form string) string {
	return textOf(tb.phone.Post(tb.site+path, "application/x-www-form-urlencoded", strings.NewReader(form)))
}

// acceptIfAsked presses ok, if the table is ready to take that as its answer.
func (tb *runningTable) acceptIfAsked() {
	if strings.Contains(tb.get("/events"), "Press ok to accept") {
		tb.model.SetButton(hw.OK, true)
		<-time.After(150 * time.Millisecond)
		tb.model.SetButton(hw.OK, false)
	}
}

// request has the phone's form accepted, and returns the page that then says a text.
func (tb *runningTable) request(form url.Values, says string) string {
	tb.t.Helper()
	answer := must(tb.phone.PostForm(tb.site+"/play", form))
	answer.Body.Close()
	path := answer.Request.URL.RequestURI()
	await(tb.t, "the phone is told "+says, func() bool {
		tb.acceptIfAsked()
		return strings.Contains(tb.get(path), says)
	})
	return tb.get(path)
}

func (tb *runningTable) carry(m engine.Move) {
	sensor := func(s engine.Spot) hw.Cell { return tb.mat.Sensor(checkers.Game.Board.Spots[s][0]) }
	tb.model.Lift(sensor(m.Steps[0].From))
	<-time.After(200 * time.Millisecond)
	tb.model.Place(sensor(m.Steps[0].To), hw.Round)
}

// everythingShown is all that a table gives to an onlooker or its owner, by path.
func (tb *runningTable) everythingShown() map[string]string {
	tb.post("/owner", "password="+password)
	shown := map[string]string{}
	for path, holds := range map[string]string{
		"/": "onlookers.js", "/watch/events": "far", "/play": "Join", "/metrics": "parlour_moves_total", "/healthz": "scanning",
		"/games": "far player", "/games/1": "positions", "/games/1/json": `"far"`, "/games/1/pdn": "Result",
		"/owner": "Far play", "/owner/backup.tar.gz": "game-000001", "/owner/bug-report.tar.gz": "bug.trace",
	} {
		await(tb.t, path+" holds "+holds, func() bool {
			shown[path] = tb.get(path)
			return strings.Contains(shown[path], holds)
		})
	}
	return shown
}

// everythingWritten is each of a table's files but that of its links, by path.
func (tb *runningTable) everythingWritten() map[string]string {
	written := map[string]string{}
	filepath.WalkDir(tb.dir, func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && entry.Name() != links.FileName {
			written[path] = string(must(os.ReadFile(path)))
		}
		return nil
	})
	return written
}

func TestALinksSecretIsNowhereButInItsOwnFile(t *testing.T) {
	log := must(os.Create(filepath.Join(t.TempDir(), "log.txt")))
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	os.Stderr = log
	host, guest := startTable(t, "127.0.0.1:0"), startTable(t, "127.0.0.1:0")

	page := host.request(url.Values{"game": {"checkers"}, "level": {"far"}}, "/far/#")
	found := regexp.MustCompile(`(http://[\d.:]+)/far/#(\w+)`).FindStringSubmatch(page)
	link, farSite, secret := found[0], found[1], found[2]
	asFarPlayer := func(method, path, body string) string {
		r := must(http.NewRequest(method, farSite+path, strings.NewReader(body)))
		r.Header.Set("Authorization", "Bearer "+secret)
		r.Header.Set("Content-Type", "application/json")
		return textOf(http.DefaultClient.Do(r))
	}
	state := func() (s far.State) {
		json.Unmarshal([]byte(asFarPlayer("GET", "/far/state", "")), &s)
		return s
	}
	for _, path := range []string{"/", "/events", "/watch", "/play", "/choose", "/metrics", "/healthz", "/owner", "/games", "/lift", "/press"} {
		for _, method := range []string{"GET", "POST"} {
			if got := asFarPlayer(method, path, ""); !strings.HasPrefix(got, "404") {
				t.Errorf("the far port answers %s %s with %.100s", method, path, got)
			}
		}
	}

	guest.request(url.Values{"link": {link}}, "has joined")
	opening := checkers.Game.Starts[0].Moves(engine.Spin{})[0]
	host.carry(opening)
	await(t, "the host has moved", func() bool { return len(state().Moves) == 1 })
	await(t, "the guest lights the move", func() bool { return strings.Contains(guest.get("/events"), `"code":"far-move"`) })
	guest.carry(opening)
	await(t, "the guest has the move", func() bool { return strings.Contains(guest.get("/metrics"), "parlour_moves_total{") })
	asFarPlayer("POST", "/far/order", `{"verb":"`+secret) // refusals must not be logged with it
	asFarPlayer("GET", "/far/"+secret, "")
	asFarPlayer("POST", "/far/order", fmt.Sprintf(`{"revision":%d,"verb":"resign"}`, state().Revision))

	search := func(texts map[string]string) {
		for name, text := range texts {
			if strings.Contains(strings.ToUpper(text), secret) {
				t.Error("the secret is in", name)
			}
		}
	}
	search(host.everythingShown())
	search(guest.everythingShown())
	for _, tb := range []*runningTable{host, guest} {
		tb.stop()
		search(tb.everythingWritten())
		if kept := must(os.ReadFile(filepath.Join(tb.dir, "data", links.FileName))); !strings.Contains(string(kept), secret) {
			t.Error("the link would not outlast a restart")
		}
	}
	logged := string(must(os.ReadFile(log.Name())))
	if search(map[string]string{"the log": logged}); !strings.Contains(logged, "far players is open") {
		t.Error("that was not the log:", logged)
	}
}

func TestTheOwnerOpensAndClosesTheFarPortAndIsToldIfItIsTaken(t *testing.T) {
	other := must(net.Listen("tcp", "127.0.0.1:0"))
	defer other.Close()
	farPage := "http://" + other.Addr().String() + "/far/"
	tb := startTable(t, other.Addr().String())
	if page := tb.post("/owner", "password="+password); !strings.Contains(page, "already in use: stop the program") {
		t.Error("the owner is not told:", page)
	}
	other.Close()
	for _, isOn := range []bool{true, false, true} {
		page := tb.post("/owner/settings", fmt.Sprintf("password=%s&games=checkers&far.enabled=%t", password, isOn))
		got := textOf(http.Get(farPage))
		if !strings.Contains(page, "The table is well") || strings.Contains(got, "<html") != isOn {
			t.Errorf("with far play %t, the port gives %.100s, and the owner's page is:\n%s", isOn, got, page)
		}
	}
}

func TestFarPlayersAreAskedToWaitWhileThereIsNoDaemon(t *testing.T) {
	w := httptest.NewRecorder()
	newApp(t, true).far.ServeHTTP(w, form("GET", "/far/state", ""))
	if w.Code != http.StatusServiceUnavailable || !strings.Contains(w.Body.String(), "try again") {
		t.Error(w.Code, w.Body)
	}
}
