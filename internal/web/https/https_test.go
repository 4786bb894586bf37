package https

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var quiet = slog.New(slog.DiscardHandler)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestOnePortSpeaksBothAndASilentClientDelaysNeither(t *testing.T) {
	dir := t.TempDir()
	certificate := NewCertificate(dir, quiet)
	l := Listener(must(net.Listen("tcp", "127.0.0.1:0")), certificate)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, Origin(r)) })}
	go server.Serve(l)
	defer server.Close()
	silent := must(net.Dial("tcp", l.Addr().String()))
	defer silent.Close()

	// A program can trust the stored certificate, as curl --cacert does.
	must(certificate.load())
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(must(os.ReadFile(filepath.Join(dir, fileName))))
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: "localhost"}}}
	for _, origin := range []string{"http://" + l.Addr().String(), "https://" + l.Addr().String()} {
		answer := must(client.Get(origin))
		if got := string(must(io.ReadAll(answer.Body))); got != origin {
			t.Errorf("%s is taken for %s", origin, got)
		}
		answer.Body.Close()
	}
}

func TestOnlyPrivateRequestsAreServed(t *testing.T) {
	for _, c := range []struct {
		method, target, from string
		status               int
		says                 string
	}{
		{"GET", "http://pi.local:8080/owner?done=saved", "192.0.2.1:1", 307, "https://pi.local:8080/owner?done=saved"},
		{"GET", "http://10.42.0.1/owner", "10.42.0.7:1", 307, "https://10.42.0.1:80/owner"},
		{"GET", "http://[fd00::1]/owner", "[fd00::2]:1", 307, "https://[fd00::1]:80/owner"},
		{"POST", "http://pi.local:8080/owner", "192.0.2.1:1", 403, "Use https://pi.local:8080/owner"},
		{"POST", "https://pi.local:8080/owner", "192.0.2.1:1", 200, "served"},
		{"POST", "http://localhost:8080/owner", "127.0.0.1:1", 200, "served"},
		{"POST", "http://den.example.org/owner", "127.0.0.1:1", 403, "not encrypted"},
	} {
		r, w := httptest.NewRequest(c.method, c.target, nil), httptest.NewRecorder()
		r.RemoteAddr = c.from
		Only(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "served") })).ServeHTTP(w, r)
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.says) {
			t.Errorf("%s %s gives %d: %s", c.method, c.target, w.Code, w.Body)
		}
	}
}

func TestAProxyMustKeepTheOwnersPageEncrypted(t *testing.T) {
	for _, c := range []struct {
		from, reachedBy string
		status          int
	}{{"127.0.0.1:1", "https", 200}, {"127.0.0.1:1", "http", 403}, {"192.0.2.1:1", "https", 403}} {
		r, w := httptest.NewRequest("GET", "http://localhost/owner", nil), httptest.NewRecorder()
		r.RemoteAddr = c.from
		r.Header.Set("X-Forwarded-Proto", c.reachedBy)
		if Only(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(w, r); w.Code != c.status {
			t.Errorf("a proxy at %s that is reached by %s gets %d: %s", c.from, c.reachedBy, w.Code, w.Body)
		}
	}
}

func TestEachTableKeepsACertificateOfItsOwn(t *testing.T) {
	of := func(dir string) []byte { return must(NewCertificate(dir, quiet).load()).Certificate[0] }
	dir := t.TempDir()
	path := filepath.Join(dir, fileName)
	first := of(dir)
	if !bytes.Equal(first, of(dir)) || bytes.Equal(first, of(t.TempDir())) {
		t.Error("a restart changes the certificate, or two tables share one")
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 {
		t.Error("the key's file has mode", mode)
	}
	if !bytes.HasPrefix(must(os.ReadFile(path)), []byte("parlour certificate 1\n-----BEGIN CERTIFICATE-----")) {
		t.Error("the file does not begin with its version")
	}

	os.WriteFile(path, []byte("damaged"), 0o600)
	if bytes.Equal(first, of(dir)) || string(must(os.ReadFile(path))) != "damaged" {
		t.Error("a damaged file is used, or replaced")
	}
	of(filepath.Join(os.DevNull, "no folder")) // a failed disk must not lock the owner out
}
