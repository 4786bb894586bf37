package web

import (
	"bufio"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/hw/sim"
	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

func modelOf(c config.Config) *sim.Table {
	return rig.Virtual(c, func() time.Duration { return 0 })
}

// The box is packed again whenever the pointer changes.
func TestFixedSettingsKeepTheirPointer(t *testing.T) {
	s := newStill(t, overview.View{})
	if first := s.currentConfig(); s.currentConfig() != first {
		t.Error("each call gives a copy")
	}
}

func TestWhatTheTableBeginsWith(t *testing.T) {
	for _, c := range []struct {
		view                   overview.View
		game                   string
		boards, pieces, offers int
	}{
		{overview.View{State: situation.StateIdle}, "touche", 1, 12, len(games.All)},
		{playing("military", ""), "military", 1, 32, len(games.All)},
		{overview.View{State: situation.StateTesting}, "", 2, 16, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := newStill(t, c.view)
			news := watch(t, servePipes(t, Virtual(s.Source, modelOf(s.Config)))).news(time.Second)
			m, p, b := decode[mat](t, news["mat"]), decode[pieces](t, news["pieces"]), decode[inventory](t, news["box"])
			if m.Game != c.game || len(m.Boards) != c.boards || len(p.Tokens) != c.pieces || len(b.Games) != c.offers {
				t.Errorf("%s: %q on %d boards with %d pieces, and %d games", c.view.State, m.Game, len(m.Boards), len(p.Tokens), len(b.Games))
			}
		})
	}
}

func TestSetupsHaveNames(t *testing.T) {
	names := func(game string) (names []string) {
		for _, s := range setupsOf(must(games.Find(game))) {
			names = append(names, s.Name)
		}
		return names
	}
	if got := names("bunkerhill"); !slices.Equal(got, []string{"fortress: north", "fortress: centre"}) {
		t.Errorf("Bunker Hill has %q", got)
	}
	if got := names("tousel"); len(got) != 11 || got[0] != "south, north" || !slices.Contains(got, "south, west, north, east") {
		t.Errorf("Tousel has %q", got)
	}
}

func TestBadDeedsAreRefused(t *testing.T) {
	s := newStill(t, overview.View{State: situation.StateIdle})
	s.Config.Reed.Files, s.Config.Reed.Ranks = 8, 8
	s.Config.Table.Games = []string{"touche", "bunkerhill", "tousel"}
	h := Virtual(s.Source, modelOf(config.Reference()))
	for path, want := range map[string]string{
		"/lift?piece=99":                "no longer on the table",
		"/lift":                         "no longer on the table",
		"/put?piece=1&cell=reed:m10":    "no cell",
		"/put?piece=1&cell=north":       "no cell",
		"/lay?game=chess":               "no game",
		"/lay?game=checkers":            "does not offer",
		"/lay?game=tousel":              "needs 10 files",
		"/lay?game=bunkerhill&setup=2":  "from 0 to 1",
		"/lay?game=bunkerhill&setup=-1": "from 0 to 1",
		"/restore":                      "no game",
		"/press?button=off":             "not a button",
		"/fault?part=adc&kind=sad":      "absent",
		"/mend?part=lid":                "no part",
	} {
		if w := ask(h, "POST", path); w.Code != http.StatusBadRequest || !strings.Contains(w.Body.String(), want) {
			t.Errorf("%s: got %d %s, want %q", path, w.Code, w.Body, want)
		}
	}
}

func TestEveryFaultOnOfferCanBeMade(t *testing.T) {
	s := newStill(t, overview.View{State: situation.StateTesting})
	h := Virtual(s.Source, modelOf(s.Config))
	for _, group := range breakableParts(s.Config) {
		for _, part := range group.Parts {
			for _, kind := range group.Kinds {
				for _, deed := range []string{"fault", "mend"} {
					if w := ask(h, "POST", fmt.Sprintf("/%s?part=%s&kind=%s", deed, part, kind)); w.Code != http.StatusOK {
						t.Fatalf("%s %s %s: %s", deed, part, kind, w.Body)
					}
				}
			}
		}
	}
}

func TestAButtonIsDownWhileItsRequestIsOpen(t *testing.T) {
	for held, want := range map[time.Duration]time.Duration{0: shortestPress, 3 * time.Second: 3 * time.Second, time.Hour: shortestPress + longestPress} {
		synctest.Test(t, func(t *testing.T) {
			var mu sync.Mutex
			var changes []string
			start := time.Now()
			network := servePipes(t, &buttons{set: func(b hw.Button, down bool) {
				mu.Lock()
				defer mu.Unlock()
				changes = append(changes, fmt.Sprint(b, down, time.Since(start)))
			}})
			client := network.request(t, "POST", "/?button=next")
			must(http.ReadResponse(bufio.NewReader(client), nil))
			time.Sleep(held)
			client.Close()
			time.Sleep(time.Second)
			mu.Lock()
			defer mu.Unlock()
			if !slices.Equal(changes, []string{"next true 0s", fmt.Sprint("next false ", want)}) {
				t.Errorf("held for %v: %q", held, changes)
			}
		})
	}
}
