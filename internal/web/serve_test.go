package web

import (
	"bufio"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlour/hw"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

func listedHosts() []string { return []string{"den.vpn.example"} }

func TestHostNames(t *testing.T) {
	for host, want := range map[string]struct{ network, loopback bool }{
		"localhost:8080":         {true, true},
		"LOCALHOST.":             {true, true},
		"127.0.0.1:8080":         {true, true},
		"[::1]:8080":             {true, true},
		"192.0.2.7":              {true, false},
		"[2001:db8::7]:80":       {true, false},
		"cafe":                   {true, false},
		"Cafe.local:8080":        {true, false},
		"cafe.example":           {true, false},
		"Den.VPN.example.:8080":  {true, true},
		"a.den.vpn.example":      {},
		"":                       {},
		"other.example":          {},
		"cafe.local.example":     {},
		"localhost.example:8080": {},
		"127.0.0.1.example":      {},
	} {
		for loopback, want := range map[bool]bool{false: want.network, true: want.loopback} {
			if got := (guard{hostname: "cafe.example", loopback: loopback, hosts: listedHosts}).ownHost(host); got != want {
				t.Errorf("host %q, loopback %t: accepted is %t", host, loopback, got)
			}
		}
	}
}

func TestGuard(t *testing.T) {
	for _, c := range []struct {
		name, method, host string
		header             map[string]string
		served             bool
	}{
		{"a script", "POST", "localhost:80", nil, true},
		{"its own page", "POST", "localhost:80", map[string]string{"Origin": "http://localhost:80"}, true},
		{"a link", "GET", "localhost:80", map[string]string{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, true},
		{"another name", "GET", "other.example", nil, false},
		{"another site", "POST", "localhost:80", map[string]string{"Origin": "http://other.example"}, false},
		{"another site reading", "GET", "localhost:80", map[string]string{"Origin": "http://other.example"}, false},
		{"another port", "POST", "localhost:80", map[string]string{"Origin": "http://localhost:81"}, false},
		{"a listed name", "POST", "den.vpn.example:8080", map[string]string{"Origin": "http://den.vpn.example:8080"}, true},
		{"a proxy that ends TLS", "POST", "den.vpn.example", map[string]string{"Origin": "https://den.vpn.example"}, true},
		{"another port of that proxy", "POST", "den.vpn.example", map[string]string{"Origin": "https://den.vpn.example:444"}, false},
		{"another server here", "POST", "localhost", map[string]string{"Origin": "https://localhost"}, false},
		{"a sandbox", "POST", "localhost:80", map[string]string{"Origin": "null"}, false},
		{"an image", "GET", "localhost:80", map[string]string{"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"}, false},
	} {
		r, w := httptest.NewRequest(c.method, "/", nil), httptest.NewRecorder()
		r.Host = c.host
		for name, value := range c.header {
			r.Header.Set(name, value)
		}
		served := false
		page := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { served = true })
		withHeaders(guard{next: page, hosts: listedHosts}).ServeHTTP(w, r)
		if served != c.served || served == (w.Code == http.StatusForbidden) {
			t.Errorf("%s: served is %t, with status %d", c.name, served, w.Code)
		}
		if got := w.Header().Get("Content-Security-Policy"); !strings.HasPrefix(got, "default-src 'none'") || strings.Contains(got, "unsafe") {
			t.Errorf("%s: the policy is %q", c.name, got)
		}
	}
}

func TestListenNamesTheCure(t *testing.T) {
	taken := must(Listen("127.0.0.1:0"))
	defer taken.Close()
	for addr, cure := range map[string]string{taken.Addr().String(): "stop the program", "8080": "HOST:PORT", "127.0.0.1:99999": "HOST:PORT"} {
		if _, err := Listen(addr); err == nil || !strings.Contains(err.Error(), cure) {
			t.Errorf("%s: got %v, want %q", addr, err, cure)
		}
	}
}

func TestHeadersAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := servePipes(t, Onlookers(newStill(t, overview.View{}).Source))
		const head, tail = "GET /healthz HTTP/1.1\r\nHost: localhost\r\nCookie: ", "\r\n\r\n"
		status := func(c net.Conn, size int) int {
			go io.WriteString(c, head+strings.Repeat("a", size-len(head+tail))+tail)
			response := must(http.ReadResponse(bufio.NewReader(c), nil))
			io.Copy(io.Discard, response.Body)
			return response.StatusCode
		}
		dial := func() net.Conn {
			c := network.dial(t, "")
			synctest.Wait()
			return c
		}
		if got := status(dial(), maxHeader+1); got != http.StatusRequestHeaderFieldsTooLarge {
			t.Errorf("a byte too many got status %d", got)
		}
		c := dial()
		if got := status(c, maxHeader); got != http.StatusOK {
			t.Errorf("the most that is allowed got status %d", got)
		}
		if got := status(c, 20_000); got != http.StatusRequestHeaderFieldsTooLarge {
			t.Errorf("20 kB on a connection that is used again got status %d", got)
		}
		time.Sleep(time.Second) // net/http lingers after a refusal
	})
}

func TestOnlookersChangeNothing(t *testing.T) {
	h := Onlookers(newStill(t, overview.View{}).Source)
	for _, path := range []string{"/", "/events", "/games", "/games/1", "/press?button=ok", "/lift", "/put", "/lay", "/restore", "/fault", "/mend"} {
		for _, method := range []string{"POST", "PUT", "DELETE"} {
			if code := ask(h, method, path).Code; code != http.StatusNotFound && code != http.StatusMethodNotAllowed {
				t.Errorf("%s %s: status %d", method, path, code)
			}
		}
	}
}

func TestHealth(t *testing.T) {
	s := newStill(t, overview.View{State: situation.StateIdle})
	check := func(status int, want string) {
		t.Helper()
		if w := ask(Onlookers(s.Source), "GET", "/healthz"); w.Code != status || w.Body.String() != want+"\n" {
			t.Errorf("got %d %s, want %d %s", w.Code, w.Body, status, want)
		}
	}
	check(200, `{"ok":true,"scanning":true,"state":"idle","faults":[]}`)
	s.stalled.Store(true)
	check(503, `{"ok":false,"scanning":false,"state":"idle","faults":[]}`)
	s.stalled.Store(false)
	s.view.Store(&overview.View{State: situation.StateFaulty, Faults: []hw.Fault{{Area: hw.HallArea, Part: "adc", Message: "no answer"}}})
	check(503, `{"ok":false,"scanning":true,"state":"fault","faults":[{"part":"adc","message":"the small board does not work: please tell its owner"}]}`)
}

func TestOnlookersGetNoneOfAFaultsOwnWords(t *testing.T) {
	const private = "/etc/parlour/parlour.toml has a mistake: sudo systemctl reload parlour"
	synctest.Test(t, func(t *testing.T) {
		var v overview.View
		for area := range hw.SettingsArea + 1 {
			v.Faults = append(v.Faults, hw.Fault{Area: area, Part: "part", Message: private})
		}
		v.Faults[hw.SensorArea].Device = hw.Sensor
		h := Onlookers(newStill(t, v).Source)
		shown := watch(t, servePipes(t, h)).news(time.Second)["view"]
		if len(decode[view](t, shown).Faults) != len(v.Faults) || strings.Contains(shown, "parlour") {
			t.Error("the page is sent", shown)
		}
		for _, c := range []struct {
			from, proxying string
			told           bool
		}{{"192.0.2.1:1", "", false}, {"127.0.0.1:1", "192.0.2.1", false}, {"127.0.0.1:1", "", true}, {"[::1]:1", "", true}} {
			r, w := httptest.NewRequest("GET", "http://localhost/healthz", nil), httptest.NewRecorder()
			r.RemoteAddr = c.from
			r.Header.Set("X-Forwarded-For", c.proxying)
			if h.ServeHTTP(w, r); strings.Contains(w.Body.String(), private) != c.told {
				t.Errorf("/healthz tells %s: %s", c.from, w.Body)
			}
		}
	})
}

func TestNothingComesFromOutside(t *testing.T) {
	address := regexp.MustCompile(`https?://[^"' )]*`)
	for _, name := range append(must(fs.Glob(static, "static/*")), must(fs.Glob(pageFiles, "*"))...) {
		for _, found := range address.FindAllString(string(must(os.ReadFile(name))), -1) {
			if found != "http://www.w3.org/2000/svg" {
				t.Errorf("%s names %s", name, found)
			}
		}
	}
}
