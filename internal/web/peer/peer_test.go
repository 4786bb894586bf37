package peer

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
)

func TestAProxyIsNotTakenForThisMachine(t *testing.T) {
	const here, away = "127.0.0.1:1", "192.0.2.1:1"
	for _, c := range []struct {
		name, from, request string
		local, encrypted    bool
	}{
		{"a browser here", here, "HTTP/1.1\nHost: localhost:8080", true, false},
		{"a script here", "[::1]:1", "HTTP/1.1\nHost: [::1]:8080", true, false},
		{"a phone that claims to be here", away, "HTTP/1.1\nHost: localhost", false, false},
		{"a phone that claims to be encrypted", away, "HTTP/1.1\nHost: den\nX-Forwarded-Proto: https", false, false},
		{"nginx with no settings", here, "HTTP/1.0\nHost: 127.0.0.1:8080", false, false},
		{"a tunnel that adds nothing", here, "HTTP/1.1\nHost: den.example.org", false, false},
		{"a proxy that rewrites the name", here, "HTTP/1.1\nHost: localhost\nX-Forwarded-For: 192.0.2.1", false, false},
		{"a proxy in clear", here, "HTTP/1.1\nHost: den.example.org\nX-Forwarded-Proto: http", false, false},
		{"a proxy that ends TLS", here, "HTTP/1.1\nHost: den.example.org\nX-Forwarded-Proto: https", false, true},
	} {
		r, err := http.ReadRequest(bufio.NewReader(strings.NewReader("GET / " + c.request + "\n\n")))
		if err != nil {
			t.Fatal(err)
		}
		r.RemoteAddr = c.from
		if IsLocal(r) != c.local || IsEncrypted(r) != c.encrypted {
			t.Errorf("%s: local is %t, and encrypted is %t", c.name, IsLocal(r), IsEncrypted(r))
		}
	}
}
