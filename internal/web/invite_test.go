package web

import (
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chromedp/chromedp"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/internal/device/settings"
	"parlour/internal/far/host"
	"parlour/internal/far/links"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/show/overview"
)

func TestOnlyThePhoneThatAskedGetsTheLinkAndOnlyOnceItIsAccepted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDen(t)
		asker, other := d.phone(), d.phone()
		noLinkIn := func(page string) {
			t.Helper()
			if strings.Contains(page, "/far/") {
				t.Fatal("a link is shown:\n", page)
			}
		}
		const form = "game=backgammon&level=far&match=3&clock=5m"
		noLinkIn(asker.post("/play", form, 200, "Now press ok"))
		d.press(hw.Back, 0)
		noLinkIn(asker.reload("was refused"))
		if _, err := os.Stat(filepath.Join(d.Data, links.FileName)); err == nil {
			t.Error("a refused request has made a link")
		}

		letPass(20 * time.Second)
		asker.post("/play", form, 200, "Now press ok")
		d.press(hw.OK, 0)
		given := linksIn(asker.reload(denAddress + "/far/#"))
		state := d.stateAt(given[0])
		if len(given) != 1 || state.Status != far.Invited || state.Game != "backgammon" || len(state.Rules) != 2 {
			t.Errorf("the links are %q, and the first leads to %+v", given, state)
		}
		noLinkIn(other.get(asker.at, 200, "only to the phone that asked"))
		noLinkIn(other.get("/play", 200, "Lost a link?"))
		asker.reload(given[0])
		d.port.keeper.Change(config.Settings{"far.enabled": {"false"}, "table.players_page": {"true"}})
		noLinkIn(asker.get(asker.at, http.StatusServiceUnavailable, "Far play is off"))
	})
}

func TestALinkIsNotShownForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := proposal{ticket: "T", proof: "P", sentAt: time.Now()}
		r := must(http.NewRequest("GET", "/", nil))
		r.AddCookie(&http.Cookie{Name: p.cookieName(), Value: p.proof})
		atFirst := p.wasJustSentBy(r)
		if letPass(linksTime); !atFirst || p.wasJustSentBy(r) {
			t.Error("at first it is shown:", atFirst)
		}
	})
}

func TestEveryGameCanHaveAFarOpponent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDen(t)
		for _, g := range games.All {
			d.owner().get("/choose?game="+g.Name, 200, `<option value="far"`)
			form := "level=far&game=" + g.Name
			if len(g.Sides) > 2 {
				d.owner().post("/choose", form, 400, "tick the seats")
				form += "&seats=south&seats=east"
			}
			if state := d.stateAt(d.invite(form)); state.Status != far.Invited || state.Game != g.Name {
				t.Errorf("%s: the link leads to %+v", g.Name, state)
			}
		}

		page := d.owner().post("/choose", "game=tousel&level=0&seats=south&far=north&far=west", 200, "Tousel: North")
		letPass(2 * time.Second)
		d.press(hw.OK, 0)
		var sides []string
		for _, link := range linksIn(page) {
			sides = append(sides, d.stateAt(link).Side)
		}
		if !slices.Equal(sides, []string{"west", "north"}) {
			t.Error("the links are for", sides)
		}
	})
}

func TestALostLinkIsShownAgainOnlyIfTheTableAgrees(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDen(t)
		link := d.invite("game=checkers&level=far")
		invitation := d.situation().Chosen.Invitation
		askAgain := func(offer string) {
			t.Helper()
			phone := d.phone()
			phone.get("/play", 200, offer)
			phone.post("/play", "links="+invitation, 200, "press ok")
			if d.situation().InPlay {
				d.press(hw.Next, 2500*time.Millisecond)
			}
			if page := phone.reload("press ok"); linksIn(page) != nil {
				t.Fatal("the link is shown before the table agrees")
			}
			d.press(hw.OK, 0)
			phone.reload(link)
		}
		askAgain("Checkers, which has yet to begin")
		d.press(hw.OK, 0)
		askAgain("again for Checkers<")
		d.owner().post("/choose", "game=touche", 200, "")
		letPass(2 * time.Second)
		askAgain("Checkers, which is parked")
		d.owner().post("/choose", "links="+invitation, 200, link)
		d.phone().post("/play", "links=another", 400, "invite your opponent to a new one")

		// A new game's form cannot borrow the invitation.
		if borrowed := d.invite("game=military&far=1&invitation=" + invitation); borrowed == link {
			t.Error("a form has named an invitation")
		}
	})
}

func TestAnInvitationThatCannotWorkIsRefusedWithTheCause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDen(t)
		field := "game=touche&level=far&position=" + strings.ReplaceAll(must(games.Find("touche")).Starts[0].String(), " ", "+")
		d.owner().post("/choose", field, 400, "nobody may know the hidden field")
		d.phone().post("/play", "game=tousel&level=2&seats=south&far=north", 400, "not both")

		d.port.enable("false")
		d.phone().get("/play", 404, "is off")
		d.port.keeper.Change(config.Settings{"table.players_page": {"true"}})
		for _, form := range []string{"game=checkers&level=far", pasting(denAddress + "/far/#" + strings.Repeat("A", 26))} {
			if page := d.phone().post("/play", form, 400, "owner can switch it on"); strings.Contains(page, `value="far"`) {
				t.Error("far play is offered while it is off")
			}
		}
		d.port.taken.Store(true)
		d.port.enable("true")
		d.phone().post("/play", "game=checkers&level=far", 400, "already in use: stop the program")
		d.phone().post("/play", "game=checkers", 200, "Now press ok")
	})
}

func TestThePagesSayWhoIsFarAndAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDen(t)
		d.phone().get("/play?game=checkers", 200, "A far player has White, unless you press ok")
		link := d.invite("game=checkers&level=far&black=Ann")
		d.press(hw.OK, 0) // the far player begins
		notes := func(want ...string) {
			t.Helper()
			var got []string
			for _, player := range d.scoreboardOf(d.View()).Players {
				got = append(got, player.Name+": "+player.Note)
			}
			if !slices.Equal(got, want) {
				t.Errorf("the scoreboard has %q", got)
			}
		}
		notes("Ann: far, and away", "White: ")
		state := d.stateAt(link)
		letPass(time.Second)
		notes("Ann: far", "White: ")
		for _, path := range []string{"/games/1", "/games/1/review", "/games/1/json"} {
			d.phone().get(path, 404, "No finished game")
		}

		d.Do(command.Command{Verb: command.Far, Far: command.FarNews{Order: far.Order{Revision: state.Revision, Verb: far.Resign}}})
		letPass(time.Second)
		d.phone().get("/games", 200, "Ann (Black, far) and White")
	})
}

func TestALinkNamesAnAddressThatOthersCanReach(t *testing.T) {
	tcp := func(address string) net.Addr { return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address)) }
	for _, c := range [][3]string{
		{"[::]:8156", "192.168.1.5:80", "192.168.1.5:8156"},
		{"[::]:8156", "[::ffff:192.168.1.5]:80", "192.168.1.5:8156"},
		{"[::]:8156", "[fd00::5]:80", "[fd00::5]:8156"},
		{"100.64.0.7:9000", "192.168.1.5:80", "100.64.0.7:9000"},
		{"127.0.0.1:9000", "192.168.1.5:80", "127.0.0.1:9000"},
	} {
		if got := ReachableAddress(tcp(c[0]), tcp(c[1])); got.String() != c[2] {
			t.Errorf("listening on %s and visited at %s, a link names %s", c[0], c[1], got)
		}
	}
	for own, want := range map[string]string{
		"127.0.0.1/8 ::1/128 fe80::1/64 fd00::5/64 169.254.0.9/16 192.168.1.5/24 172.17.0.1/16": "192.168.1.5",
		"127.0.0.1/8 fe80::1/64 fd00::5/64":                                                     "fd00::5",
		"":                                                                                      "127.0.0.1",
	} {
		var addresses []net.Addr
		for text := range strings.FieldsSeq(own) {
			ip, network, _ := net.ParseCIDR(text)
			addresses = append(addresses, &net.IPNet{IP: ip, Mask: network.Mask})
		}
		if got := likeliestAddress(addresses); got.String() != want {
			t.Errorf("of %s, a link names %s", own, got)
		}
	}
}

func TestChromiumALinkCanBeCopiedAndScanned(t *testing.T) {
	browser(t)
	s := newStill(t, overview.View{})
	file := filepath.Join(s.Data, "parlour.toml")
	os.WriteFile(file, []byte("[far]\nenabled = true\nlisten = '127.0.0.1:0'"), 0o600)
	keeper := must(settings.Open(file, s.Data, discard))
	s.Current = keeper.Current
	s.Far = &FarPlay{Host: host.New(host.Options{Links: links.Open(s.Data)}), Port: NewFarPort(keeper, http.NotFoundHandler(), discard)}
	go s.Far.Port.Run(t.Context())

	site := serve(t, Virtual(s.Source, modelOf(s.Config)))
	p := open(t, site+"/choose?game=tousel", true)
	p.tap("[name=seats][value=south]")
	p.tap("[name=far][value=north]")
	p.shoot("invite-form")
	p.submit("#ask")
	p.says("#reach", "only on the table's own computer")
	link := eval[string](p, "document.querySelector('textarea').value")
	eval[bool](p, "addEventListener('copy', ({target: t}) => window.copied = t.value.slice(t.selectionStart, t.selectionEnd)), true")
	p.tap("#copy-0")
	p.until("window.copied === %q", link)
	p.says("#copy-0", "Copied")
	p.shoot("invite-link")

	if _, err := exec.LookPath("zbarimg"); err != nil {
		t.Skip("zbarimg is not on PATH: install zbar-tools to read the QR code")
	}
	picture := filepath.Join(t.TempDir(), "page.png")
	os.WriteFile(picture, run(p, chromedp.CaptureScreenshot()), 0o600)
	if read, _ := exec.Command("zbarimg", "--quiet", "--raw", picture).Output(); string(read) != link+"\n" {
		t.Errorf("the QR code says %q, and the link is %q", read, link)
	}
}

var discard = slog.New(slog.DiscardHandler)
