package web

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/far/host"
	"parlour/internal/play/far"
)

func TestTheFarListenerServesNothingOutsideFar(t *testing.T) {
	table := inviteTo(t, "game=checkers&far=1")
	elsewhere := []string{
		"/", "/watch", "/play", "/owner", "/setup", "/events", "/watch/events", "/games", "/games/1", "/healthz", "/metrics",
		"/rules/checkers", "/static/page.css", "/lay", "/lift", "/put", "/press", "/choose", "/restore", "/fault",
	}
	paths := []string{"/far/static/", "/far/static/virtual.js", "/far/static/hands.js", "/far/static/far%2F..%2Fvirtual.js", "/far/far.html"}
	for _, path := range elsewhere {
		paths = append(paths, path)
		if !slices.Contains([]string{"/", "/rules/checkers", "/static/page.css"}, path) {
			paths = append(paths, "/far"+path)
		}
	}
	for _, path := range paths {
		for _, method := range []string{"GET", "POST"} {
			if status := table.askAs(table.secret, method, path, "").Code; status != http.StatusNotFound && status != http.StatusMethodNotAllowed {
				t.Errorf("%s %s gives %d", method, path, status)
			}
		}
	}
}

// A proxy may put the page under any path, so none of its addresses may begin at the root.
func TestAllThatTheFarPageLoadsIsBesideIt(t *testing.T) {
	table := inviteTo(t, "game=checkers&far=1")
	reference := regexp.MustCompile(`(?:href="|src="|from '|import '|url\()([^"')]+)`)
	loaded := map[string]bool{}
	var load func(*url.URL)
	load = func(page *url.URL) {
		if loaded[page.Path] {
			return
		}
		loaded[page.Path] = true
		answer := ask(table.handler, "GET", page.Path)
		if answer.Code != http.StatusOK {
			t.Errorf("%s gives %d", page, answer.Code)
		}
		for _, found := range reference.FindAllStringSubmatch(answer.Body.String(), -1) {
			if strings.HasPrefix(found[1], "/") {
				t.Errorf("%s refers to %s", page, found[1])
			} else if !strings.HasPrefix(found[1], "#") {
				load(must(page.Parse(found[1])))
			}
		}
	}
	load(&url.URL{Path: "/far/"})
	load(&url.URL{Path: "/far/rules/touche"})
	for _, file := range must(fs.ReadDir(static, "static")) {
		path := "/far/static/" + file.Name()
		if ask(table.handler, "GET", path).Code == http.StatusOK && !loaded[path] {
			t.Errorf("%s is served, and nothing needs it", path)
		}
	}
	if !loaded["/far/rules/touche/1"] {
		t.Error("the rules have no pictures")
	}
}

// allAnswers is every answer that a seat can get now, down to each stage of its turn.
func (h *hostTable) allAnswers() (answers []string) {
	get := func(path string) string {
		h.pass(50 * time.Millisecond) // so that the seat is not asking too fast
		answers = append(answers, h.get(path).Body.String())
		return answers[len(answers)-1]
	}
	get("/far/state")
	view := decode[farView](h.t, get("/far/view"))
	get("/far/hint?turn=" + view.Turn)
	var explore func(path string, stage farStage)
	explore = func(path string, stage farStage) {
		for i := range stage.Plays {
			next := fmt.Sprintf("%s.%d", path, i)
			explore(next, decode[farStage](h.t, get("/far/stage?turn="+view.Turn+"&path="+next)))
		}
	}
	if view.Picture.Stage != nil {
		explore("", *view.Picture.Stage)
	}
	return answers
}

// Two games whose fields agree only where a pawn has landed must look the same from afar, byte for byte.
func TestNoFarAnswerDependsOnTheHiddenField(t *testing.T) {
	fields := []string{"10111/10000/01101/00101/00011", "01100/01011/10110/11110/11000"} // alike only on file c
	var seen [2][]string
	for i, field := range fields {
		table := inviteTo(t, problem("touche", "turn=white round= square= last= field="+field))
		look := func() { seen[i] = append(seen[i], table.allAnswers()...) }
		look()
		table.begin()
		table.play("@c1")
		table.order(far.Hints, "")
		table.hold(hw.OK)
		look()
		table.order(far.Move, "@c5")
		table.carryOut()
		table.play("c1-c2")
		look()
		table.order(far.Move, "c5-d4") // where the fields differ
		look()
		if all := strings.Join(seen[i], ""); strings.Contains(all, field) || !strings.Contains(all, "You might move") {
			t.Fatalf("the answers hold the field, or no hint: %s", all)
		}
		table.order(far.Resign, "")
		if shown := len(table.view().Picture.Scene.Colours); shown != 25 {
			t.Errorf("once the game is over, the page gets the colours of %d cells", shown)
		}
	}
	if len(seen[0]) != len(seen[1]) {
		t.Fatalf("one game gave %d answers, and the other %d", len(seen[0]), len(seen[1]))
	}
	for i := range seen[0] {
		if seen[0][i] != seen[1][i] {
			t.Fatalf("one game gave\n%s\nand the other\n%s", seen[0][i], seen[1][i])
		}
	}
}

func TestTheFarPagesRefusals(t *testing.T) {
	table := inviteTo(t, "game=checkers&far=1")
	table.begin()
	table.play("11-15")
	turn := table.view().Turn
	refuses := func(secret, path, code string) {
		t.Helper()
		answer := table.askAs(secret, "GET", path, "")
		if said := decode[host.Refusal](t, answer.Body.String()); said.Code != code || said.Text == "" || answer.Code < 400 {
			t.Errorf("%.60s gives %d, %+v, for %s", path, answer.Code, said, code)
		}
	}
	for _, route := range []string{"view", "stage", "hint"} {
		refuses("", "/far/"+route+"?turn="+turn, host.WrongLink)
		refuses(table.secret[1:], "/far/"+route+"?turn="+turn, host.WrongLink)
	}
	for _, path := range []string{"7", "-1", "0.0", "x", strings.Repeat("0.", 5000)} {
		refuses(table.secret, "/far/stage?turn="+turn+"&path="+path, host.Malformed)
	}
	refuses(table.secret, "/far/stage?turn=other", host.Late)

	refuses(table.secret, "/far/hint?turn="+turn, host.NotDue)
	table.order(far.Hints, "")
	refuses(table.secret, "/far/hint?turn="+turn, host.NotDue)
	table.hold(hw.OK)
	if hint := decode[farHint](t, table.get("/far/hint?turn="+turn).Body.String()); len(hint.Places) != 2 {
		t.Errorf("once hints are agreed, he gets %+v", hint)
	}
	table.order(far.Move, "23-19")
	refuses(table.secret, "/far/hint?turn="+table.view().Turn, host.Late)
}

func TestAFarPageIsNotSentWhatItHas(t *testing.T) {
	table := inviteTo(t, "game=checkers&far=1&clock=5m")
	table.begin()
	table.play("11-15")
	first := table.view()
	has := "/far/view?mat=" + first.Mat.Key + "&picture=" + first.Picture.Key
	table.pass(2 * time.Second)
	tick := decode[farView](t, table.get(has+"&after="+first.Tag).Body.String())
	if tick.Mat != nil || tick.Picture != nil || slices.Equal(tick.Terms.Players, first.Terms.Players) {
		t.Errorf("a clock's tick gives %+v", tick)
	}
	table.order(far.Move, "23-19")
	if moved := decode[farView](t, table.get(has).Body.String()); moved.Mat != nil || !moved.Picture.Scene.Waiting {
		t.Errorf("a move gives %+v", moved)
	}
}

func TestEveryStatusTellsAFarPlayerWhatComesNext(t *testing.T) {
	table := inviteTo(t, "game=checkers&far=1")
	source := newStill(t, playing("checkers", "")).Source
	invited := must(table.host.Seat(table.secret)).Look(far.Query{})
	for _, status := range []far.Status{far.Invited, far.PutAway, far.Paused, far.Arranging, far.Parked, far.Gone} {
		look := invited
		look.State.Status = status
		if status == far.Gone {
			look.Game, look.Side = nil, engine.Nobody
		}
		if card := source.farViewOf(source.seatOf(look), "", "").Card; card.Headline == "" || card.Prompt == "" {
			t.Errorf("%s gives %+v", status, card)
		}
	}
}
