package web

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/archive/journal"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

func TestAPastedLinkIsCalledOnlyOnceTheTableAccepts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hosts, guests := newDen(t), newDen(t)
		guests.otherTable = hosts
		link := hosts.invite("game=checkers&level=far")
		phone := guests.phone()

		page := phone.post("/play", pasting(link), 200, "will then call <b>den.example.org</b>")
		guests.press(hw.Back, 0)
		page += phone.reload("was refused")
		if secret := link[strings.Index(link, "#")+1:]; guests.calls.Load() > 0 || strings.Contains(page+phone.at, secret) {
			t.Error("the table has called, or the page repeats the secret")
		}

		letPass(20 * time.Second)
		phone.post("/play", pasting(link), 200, "Now press ok")
		another := "http://other.example/far/#" + strings.Repeat("A", 26)
		guests.phone().post("/play", pasting(another), http.StatusTooManyRequests, "another request")
		guests.press(hw.OK, 0)
		phone.reload("has joined the game of Checkers at den.example.org")
		if page := guests.phone().get("/play", 200, "Join"); strings.Contains(page, "Lost a link") {
			t.Error("a guest offers to show its link")
		}
	})
}

func TestAPhoneLearnsWhyAGameWasNotJoined(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hosts, guests := newDen(t), newDen(t)
		link, phone := hosts.invite("game=checkers&level=far"), guests.phone()
		hosts.phone().post("/play", pasting(link), 400, "this table's own")
		phone.post("/play", pasting("<b>hello"), 400, "not a link")
		phone.post("/play", pasting(link[:len(link)-3]), 400, "missing or mistyped")

		phone.post("/play", pasting(link), 200, "Now press ok")
		guests.press(hw.OK, 0)
		phone.reload("is calling <b>den.example.org")
		letPass(30 * time.Second)
		phone.reload("does not answer")
		letPass(20 * time.Second)
		phone.reload("does not answer")

		guests.otherTable = hosts
		phone.post("/play", pasting(denAddress+"/far/#"+strings.Repeat("A", 26)), 200, "Now press ok")
		guests.press(hw.OK, 0)
		phone.reload("does not know that link")
	})
}

func TestAGuestsGuessAtTheFieldIsNotShownAsTheField(t *testing.T) {
	s := newStill(t, overview.View{})
	kept := must(journal.Open(s.Data, journal.Options{Inline: true}))
	start := "start\ttouche\t" + must(games.Find("touche")).Starts[0].String() + "\t2026-12-24T12:00:00Z"
	kept.Begin(1, nil, start, "far\tabc\tred", "end\twhite\tresigned:red")
	kept.Begin(2, nil, start, "guest\tabc\tred", "end\twhite\tresigned:red")
	kept.Close()
	for path, isKnown := range map[string]bool{"/games/1": true, "/games/2": false} {
		game := decode[replay](t, ask(Onlookers(s.Source), "GET", path).Body.String())
		if lit := len(game.Positions[0].Field) > 0; lit != isKnown || (game.Field != "") != isKnown {
			t.Errorf("%s lights the field: %t, and says %q", path, lit, game.Field)
		}
	}
}

func TestTheVirtualTableLaysOutTheGameThatItJoins(t *testing.T) {
	for _, g := range games.All {
		synctest.Test(t, func(t *testing.T) {
			hosts, guests := newDen(t), newDen(t)
			guests.otherTable = hosts
			form := "far=1&game=" + g.Name
			if len(g.Sides) > 2 {
				form += "&seats=west&seats=east"
			}
			link, owner := hosts.invite(form), guests.owner()
			owner.post("/lay?game=military", "", 200, "")
			owner.post("/choose", pasting(link), 200, "will call <b>den.example.org</b>")
			owner.post("/choose", pasting(link)+"&call=other.example", 200, "will call <b>den.example.org</b>")
			if letPass(time.Second); guests.calls.Load() > 0 {
				t.Fatal("it has called before that was confirmed")
			}
			owner.post("/choose", pasting(link)+"&call=den.example.org", 200, "")
			letPass(time.Second)
			drawn := decode[mat](t, guests.shown()["mat"])
			letPass(2 * time.Second)
			if now := guests.situation(); drawn.Game != g.Name || !now.InPlay || now.Code != situation.HostsTurn {
				t.Errorf("%s: the page draws %s, and the table waits for %s", g.Name, drawn.Game, now.Code)
			}
		})
	}
}
