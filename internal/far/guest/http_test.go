package guest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"parlour/internal/play/far"
)

const (
	secret   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	anyState = `{"version":1,"tag":"a","status":"invited","game":"checkers"}`
)

// serve starts a host that answers as a test says.
func serve(t *testing.T, h http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server
}

func at(server *httptest.Server) Destination {
	return func() (string, string, error) { return server.URL + "/table/far/", secret, nil }
}

func poll(to Destination) *far.State {
	answer, cancel := HTTP{}.Poll(to, far.Query{After: "a&b", Guest: true})
	defer cancel()
	return (<-answer).State
}

func TestTheSecretGoesInAHeaderAlone(t *testing.T) {
	requests := make(chan string, 1)
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		requests <- fmt.Sprintf("%s %s|%s|%s", r.Method, r.URL, r.Header.Get("Authorization"), body)
		io.WriteString(w, anyState)
	})
	if state := poll(at(server)); state == nil || state.Game != "checkers" {
		t.Errorf("the state is %+v", state)
	}
	if got := <-requests; got != "GET /table/far/state?after=a%26b&number=0&ready=0|Bearer "+secret+"|" {
		t.Errorf("the poll is %s", got)
	}
	HTTP{}.Send(at(server), far.Order{Revision: 7, Verb: far.Move, Move: "23-19"})
	if got := <-requests; got != "POST /table/far/order|Bearer "+secret+`|{"revision":7,"verb":"move","move":"23-19"}` {
		t.Errorf("the order is %s", got)
	}
}

func TestNoRedirectionIsFollowed(t *testing.T) {
	var calls atomic.Int32
	elsewhere := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		io.WriteString(w, anyState)
	})
	for _, status := range []int{301, 302, 303, 307, 308} {
		server := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere.URL, status) })
		if state := poll(at(server)); state != nil || calls.Load() > 0 {
			t.Errorf("%d was followed", status)
		}
	}
}

// Go exempts loopback addresses from HTTP_PROXY and its like, so no request to a test's server could show this.
func TestNoProxyIsUsed(t *testing.T) {
	if transport, ok := client.Transport.(*http.Transport); !ok || transport.Proxy != nil {
		t.Error("the client may ask a proxy")
	}
}

func TestNonsenseIsNoState(t *testing.T) {
	with := func(field string) string { return strings.TrimSuffix(anyState, "}") + "," + field + "}" }
	for _, c := range []struct {
		what   string
		status int
		body   string
	}{
		{"empty", 200, ""},
		{"null", 200, "null"},
		{"a sign-in page", 200, "<!doctype html><h1>Sign in</h1>"},
		{"cut short", 200, anyState[:30]},
		{"a later version", 200, with(`"version":2`)},
		{"a wrong type", 200, with(`"moves":"11-15"`)},
		{"a huge number", 200, with(`"revision":1e99`)},
		{"skipped moves", 200, with(`"skipped":3`)},
		{"a long tag", 200, with(`"tag":"` + strings.Repeat("a", 100) + `"`)},
		{"text that turns round", 200, with(`"names":{"white":"\u202eAnn"}`)},
		{"deeply nested", 200, with(`"x":` + strings.Repeat("[", 100_000))},
		{"huge", 200, with(`"start":"` + strings.Repeat("a", longestState) + `"`)},
		{"a proxy's 404", 404, "not found"},
		{"a proxy's 502", 502, `{"code":"wrong-link"}`},
		{"a state with an error", 500, anyState},
		{"too fast", 429, `{"code":"too-fast"}`},
	} {
		server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			io.WriteString(w, c.body)
		})
		if state := poll(at(server)); state != nil {
			t.Errorf("%s is read as %.200v", c.what, fmt.Sprint(*state))
		}
	}
}

func TestALinkThatTheHostDoesNotKnowIsGone(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNotFound)
		json.NewEncoder(w).Encode(map[string]string{"code": "wrong-link"})
	})
	if state := poll(at(server)); state == nil || state.Status != far.Gone {
		t.Errorf("the state is %+v", state)
	}
}

func TestAnEndlessAnswerIsCutOff(t *testing.T) {
	for what, beginning := range map[string]string{
		"body":   "HTTP/1.1 200 OK\r\n\r\n" + `{"version":1,"start":"`,
		"header": "HTTP/1.1 200 OK\r\nServer: ",
	} {
		sent := make(chan int)
		server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			defer conn.Close()
			total, err := io.WriteString(conn, beginning)
			for n := 0; err == nil; total += n {
				n, err = io.WriteString(conn, strings.Repeat("a", 4096))
			}
			sent <- total
		})
		const mostBuffered = 32 << 20 // by the kernel, at both ends
		if state, total := poll(at(server)), <-sent; state != nil || total > mostBuffered {
			t.Errorf("an endless %s gave %+v, after %d bytes", what, state, total)
		}
	}
}
