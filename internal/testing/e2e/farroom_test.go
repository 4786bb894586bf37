//go:build fakepi

package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/testing/hands"
)

// room is a table with far play switched on, and a phone that has its players' page.
type room struct {
	*pi
	name      string
	data      string // its folder of games
	recording string
	pages     string // their address
	phone     *http.Client

	side         string // that its people play, once they know
	eventsAtCuts []int  // how many events it had given at each power cut
}

func openRoom(t testing.TB, name string) *room { return openRoomWith(t, name, nil, "") }

// openRoomWith runs the program under a wrapper, such as taskset, and with more keys for [table].
func openRoomWith(t testing.TB, name string, wrapper []string, tableKeys string) *room {
	r := &room{name: name, data: t.TempDir(), recording: filepath.Join(t.TempDir(), name+".trace")}
	listen := freeAddress()
	r.pages, r.phone = "http://"+listen, &http.Client{Jar: must(cookiejar.New(nil)), Timeout: 10 * time.Second}
	settings := configFile(t, fmt.Sprintf("[table]\nplayers_page = true\n%s\n[far]\nenabled = true\nlisten = %q\n", tableKeys, freeAddress()))
	r.pi = bootCommand(t, append(wrapper, parlour, "run", "--events", "--data", r.data, "--config", settings, "--listen", listen, "--record", r.recording))
	r.until("the players' page opens", func() bool {
		response, err := r.phone.Head(r.pages + "/play")
		return err == nil && response.StatusCode == http.StatusOK
	})
	return r
}

// freeAddress finds a port on loopback. A link must name the same one after a power cut, so the table cannot choose it.
func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

// until waits for the hands to finish, and then for something to be true.
func (r *room) until(what string, isTrue func() bool) {
	r.t.Helper()
	if !r.within(30*time.Second, isTrue) {
		r.fail("the %s waits in vain until %s", r.name, what)
	}
}

func (r *room) within(limit time.Duration, isTrue func() bool) bool {
	r.stats()
	for began := time.Now(); !isTrue(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > limit {
			return false
		}
	}
	return true
}

// page reads an answer of the table's pages.
func (r *room) page(response *http.Response, err error) (address, text string) {
	r.t.Helper()
	if err != nil {
		r.fail("the %s's page: %v", r.name, err)
	}
	defer response.Body.Close()
	text = string(must(io.ReadAll(response.Body)))
	if response.StatusCode != http.StatusOK {
		r.fail("the %s's page answers %s\n%s", r.name, response.Status, text)
	}
	return response.Request.URL.String(), text
}

// ask sends a form of the players' page, presses ok once the table asks, and returns what the phone then shows.
func (r *room) ask(form url.Values, wanted *regexp.Regexp) (shown string) {
	r.t.Helper()
	asked := r.timesSaid("accept-or-refuse")
	address, _ := r.page(r.phone.PostForm(r.pages+"/play", form))
	r.until("it asks for ok", func() bool { return r.timesSaid("accept-or-refuse") > asked })
	r.say("wait %.1f", buttonsRest.Seconds())
	r.pressUntil(hw.OK, "the phone shows "+wanted.String(), func() bool {
		_, text := r.page(r.phone.Get(address))
		shown = wanted.FindString(text)
		return shown != ""
	})
	return shown
}

// press is slow, since a busy machine may leave one of many tables unrun for longer than a quick one lasts.
func (r *room) press(b hw.Button) { r.say("press %s 0.3\nwait 0.2", b) }

// pressUntil presses a button, and once more if the table has missed even that.
func (r *room) pressUntil(b hw.Button, what string, isTrue func() bool) {
	r.t.Helper()
	r.press(b)
	if !r.within(8*time.Second, isTrue) {
		r.t.Logf("the %s needs a second press of %s before %s", r.name, b, what)
		r.press(b)
		r.until(what, isTrue)
	}
}

// buttonsRest is longer than the buttons do nothing for, when they pass to another use.
const buttonsRest = 800 * time.Millisecond

// invite chooses a far game, and returns its link.
func (r *room) invite(form url.Values) (link string) {
	return r.ask(form, regexp.MustCompile(`http://[\d.:]+/far/#\w+`))
}

func (r *room) join(link string) { r.ask(url.Values{"link": {link}}, regexp.MustCompile("has joined")) }

func (r *room) timesSaid(code string) (n int) {
	for _, e := range r.all("say") {
		if e.Code == code {
			n++
		}
	}
	return n
}

func (r *room) setUp(g *engine.Game, p engine.Position) {
	r.handsAt(g, p, hands.Hurried).SetUp()
	r.say("wait 1")
}

// isAnyLit reports whether an LED of some spots is on at this moment.
func (r *room) isAnyLit(g *engine.Game, spots []engine.Spot) bool {
	r.say("show")
	lit, mat := r.hear("leds").Lit, matOf(g)
	return slices.ContainsFunc(spots, func(spot engine.Spot) bool {
		return spot != engine.Off && slices.ContainsFunc(g.Board.Spots[spot], func(c engine.Cell) bool { return lit[mat.Sensor(c).String()] != "" })
	})
}

// cutPower leaves the table off for a second, and waits until its game goes on.
func (r *room) cutPower() {
	r.t.Helper()
	resumed := len(r.all("resume"))
	r.say("wait 0.2\npowercut\nwait 1")
	r.stats()
	r.eventsAtCuts = append(r.eventsAtCuts, len(r.eventsSoFar()))
	r.say("boot")
	r.event("resume", resumed+1)
}

// run gives the output of a command of the built program.
func (r *room) run(args ...string) []byte {
	r.t.Helper()
	var complaints strings.Builder
	cmd := exec.Command(parlour, args...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		r.t.Fatalf("%v for the %s: %v\n%s", args, r.name, err, &complaints)
	}
	return out
}
