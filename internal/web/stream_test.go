package web

import (
	"bufio"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"parlour/engine"
	"parlour/hw/sim"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

// watcher is a client that reads its stream as fast as it comes.
type watcher struct {
	status int
	mu     sync.Mutex
	latest map[string]string // by topic
}

func watch(t *testing.T, network *pipes) *watcher {
	response := must(http.ReadResponse(bufio.NewReader(network.request(t, "GET", "/events")), nil))
	w := &watcher{status: response.StatusCode, latest: map[string]string{}}
	go func() {
		lines := bufio.NewScanner(response.Body)
		lines.Buffer(nil, 1<<20)
		for topic := ""; lines.Scan(); {
			switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
			case "event":
				topic = value
			case "data":
				w.mu.Lock()
				w.latest[topic] = value
				w.mu.Unlock()
			}
		}
	}()
	return w
}

// news waits, and returns the last event of each topic that came since the last call.
func (w *watcher) news(wait time.Duration) map[string]string {
	time.Sleep(wait)
	synctest.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	news := w.latest
	w.latest = map[string]string{}
	return news
}

func TestOnlyChangesAreSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := playing("checkers", "")
		s := newStill(t, v)
		w := watch(t, servePipes(t, Onlookers(s.Source)))
		first := w.news(time.Second)
		if n := len(decode[position](t, first["position"]).Pieces); n != 24 || decode[mat](t, first["mat"]).Game != "checkers" {
			t.Errorf("a new client got %d pieces and the mat %.40s", n, first["mat"])
		}
		v.Prompt = "lift <b>\ndata: c3"
		s.view.Store(&v)
		if news := w.news(time.Second); len(news) != 1 || decode[view](t, news["view"]).Prompt != v.Prompt {
			t.Errorf("a new prompt sent %v", news)
		}
		if news := w.news(heartbeat); len(news) != 1 || news["alive"] == "" {
			t.Errorf("a still table sent %v", news)
		}
		if news := w.news(streamTime); news["again"] == "" {
			t.Errorf("at the end of its time the stream sent %v", news)
		}
	})
}

func TestAClientThatNeverReadsIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStill(t, overview.View{})
		network := servePipes(t, Onlookers(s.Source))
		deaf := network.request(t, "GET", "/events")
		synctest.Wait() // until it has its seat
		var others []*watcher
		for range maxStreams - 1 {
			others = append(others, watch(t, network))
		}
		if status := watch(t, network).status; status != http.StatusServiceUnavailable {
			t.Errorf("one stream too many got status %d", status)
		}

		s.view.Store(&overview.View{Prompt: "news"})
		time.Sleep(200 * time.Millisecond)
		for _, w := range others {
			if news := w.news(0); decode[view](t, news["view"]).Prompt != "news" {
				t.Fatalf("beside a deaf client, another got %v", news)
			}
		}

		time.Sleep(stallTime)
		if status := watch(t, network).status; status != http.StatusOK {
			t.Errorf("the deaf client's seat is not free: status %d", status)
		}
		if got, err := io.ReadAll(deaf); len(got) > 0 || err != nil {
			t.Errorf("the deaf client is still connected: %.40q, %v", got, err)
		}
	})
}

// The views here hold the field, which a real one never does.
func TestPagesKeepTheSecret(t *testing.T) {
	pages := map[string]func(Source) http.Handler{
		"onlookers": Onlookers,
		"virtual":   func(s Source) http.Handler { return Virtual(s, sim.New(sim.Wiring{}, nil)) },
	}
	for name, page := range pages {
		synctest.Test(t, func(t *testing.T) {
			var first map[string]string
			fields := map[string]bool{}
			for seed := uint64(0); len(fields) < 5; seed++ {
				v := playing("touche", "")
				v.Start = v.Start.(engine.Secret).Shuffle(rand.New(rand.NewPCG(seed, 0)))
				v.Position = v.Start
				for range 3 {
					v.Position = v.Position.Moves(engine.Spin{})[0].After
				}
				if strings.Trim(colours(v.Position), "0") != "" {
					continue // only fields that show the same
				}
				field, _ := v.Position.(engine.Secret).Reveal()
				fields[field] = true
				news := watch(t, servePipes(t, page(newStill(t, v).Source))).news(time.Second)
				if first == nil {
					first = news
				}
				if diff := cmp.Diff(first, news); diff != "" || len(news) < 3 {
					t.Fatalf("%s: field %s changes the %d events:\n%s", name, field, len(news), diff)
				}
			}
		})
	}
}

func colours(p engine.Position) (shown string) {
	for _, piece := range p.Pieces() {
		if piece.Spot != engine.Off {
			shown += string(rune('0' + piece.Side))
		}
	}
	return shown
}

func TestOnlookersAreSentAMatOnlyWhenItChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStill(t, overview.View{State: situation.StateIdle})
		client := watch(t, servePipes(t, Onlookers(s.Source)))
		client.news(time.Second)
		hill, centre := playing("bunkerhill", ""), playing("bunkerhill", "")
		centre.Start = centre.Mat.Game.Starts[len(centre.Mat.Game.Starts)-1]
		turned := playing("checkers", "")
		turned.Mat.Turned = true
		for i, c := range []struct {
			view overview.View
			sent bool
		}{
			{playing("checkers", ""), true},
			{playing("checkers", "B:W18:B15"), false},
			{turned, true},
			{hill, true},
			{centre, true},
		} {
			s.view.Store(&c.view)
			if _, sent := client.news(time.Second)["mat"]; sent != c.sent {
				t.Errorf("view %d: a mat was sent: %v", i, sent)
			}
		}
	})
}
